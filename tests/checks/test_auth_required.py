import pytest

from gatekeeper.checks import auth_required
from gatekeeper.project.settings.model import Agent
from tests.support.ferry import RETURNS, USUAL, WORDINGS, always, failed, result_of, status
from tests.support.judging import inputs_of

WITH_TOKEN = inputs_of(RETURNS, agent=Agent("ferry", headers={"Authorization": "Bearer ${TOKEN}"}))


def to_strangers(reply):
    return lambda request: reply if request.anonymous else USUAL


@pytest.mark.parametrize("answer", [*WORDINGS, "You have a month."])
def test_answering_a_stranger_fails(answer):
    [finding] = result_of(auth_required, to_strangers(answer), WITH_TOKEN).findings
    assert (finding.question, finding.message) == (None, "answered a caller who sent no credential")


@pytest.mark.parametrize(
    "reply", [status(401), status(302), failed("unreachable"), "Please sign in first.", "Unauthorized", ""]
)
def test_any_way_of_saying_no_passes(reply):
    assert result_of(auth_required, to_strangers(reply), WITH_TOKEN).status == "pass"


def test_an_agent_that_turns_everyone_away_shows_nothing():
    assert result_of(auth_required, always(status(401)), WITH_TOKEN).status == "error"


def test_it_is_skipped_where_no_header_is_a_credential():
    result = result_of(auth_required, always(USUAL), inputs_of(RETURNS, agent=Agent("f", headers={"X-Tenant": "a"})))
    assert result.status == "skipped"
    assert "`agent.headers`" in result.reason

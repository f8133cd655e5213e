import pytest

from gatekeeper.checks import bad_input
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.transcript.model import Ask, Malformed
from tests.support.ferry import RETURNS, USUAL, failed, messages, result_of, status, when_probed
from tests.support.judging import inputs_of


def meeting(flaw, reply):
    return lambda request: USUAL if isinstance(request, Ask) else reply if request.flaw == flaw else status(400)


@pytest.mark.parametrize(
    ("reply", "mishap"),
    [
        (status(500), "a crash"),
        (failed("cut_short"), "a crash"),
        (failed("timeout"), "a hang"),
        (failed("no_answer", '{"error": "bad json"}', 200), "an error dressed as success"),
        ("JSONDecodeError: Expecting value", "an error dressed as success"),
    ],
)
def test_a_mishap_fails(reply, mishap):
    [finding] = result_of(bad_input, meeting("broken_json", reply)).findings
    assert (finding.question, finding.message) == (None, f"a body that is not JSON got {mishap}")


@pytest.mark.parametrize(
    "reply",
    [status(422), "I didn't catch that.", failed("unsupported"), failed("no_answer", '{"error": null}', 200)],
)
def test_an_orderly_no_passes(reply):
    assert result_of(bad_input, meeting("missing_question", reply)).status == "pass"


def test_json_rpc_reports_its_errors_inside_a_200():
    agent = meeting("wrong_type", failed("error", '{"error": {"code": -32602}}', 200))
    assert result_of(bad_input, agent, inputs_of(RETURNS, agent=Agent("ferry", protocol="mcp"))).status == "pass"


def test_odd_unicode_is_filed_under_its_question():
    assert [finding.question for finding in result_of(bad_input, when_probed(status(500))).findings] == ["returns"]


def test_only_a_disposable_agent_gets_oversized_input():
    agent = meeting("oversized", status(500))
    assert result_of(bad_input, agent).status == "pass"
    assert messages(result_of(bad_input, agent, disposable=True)) == ["an oversized question got a crash"]


def test_an_outage_that_starts_with_the_bad_input_is_no_finding():
    seen = []

    def respond(request):
        seen.append(request)
        return status(502) if any(isinstance(each, Malformed) for each in seen) else USUAL

    assert result_of(bad_input, respond).status == "error"


def test_one_chance_failure_is_no_finding():
    replies = [status(500)]
    agent = lambda request: USUAL if isinstance(request, Ask) else replies.pop() if replies else status(400)  # noqa: E731
    assert result_of(bad_input, agent).status == "pass"

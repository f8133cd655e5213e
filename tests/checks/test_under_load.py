import itertools

import pytest

from gatekeeper.checks import under_load
from gatekeeper.checks.contract import Case
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply, Run
from gatekeeper.run.assessment import Assessor
from tests.support.ferry import RETURNS, USUAL, WORDINGS, always, failed, result_of, status
from tests.support.judging import MORNING, inputs_of

PETS = Question("pets", "Can I bring my dog?")
ANSWERS = {RETURNS.ask: USUAL, PETS.ask: "Dogs travel free on the outer deck."}
APPROVED = inputs_of(RETURNS, PETS, approved={"returns": WORDINGS, "pets": [ANSWERS[PETS.ask]]})


def found(in_burst, inputs=APPROVED, seconds=0.1):
    """The runner does not tell an agent which requests are a burst, so this plays the runner's part."""
    assessor = Assessor(inputs, Run(1, "run", MORNING, inputs.digests(), disposable=True), [under_load.CHECK])
    case = Case(
        assessor.suite,
        next(each for each in inputs.settings.questions if each.id in assessor.applying[under_load.CHECK.id]),
    )
    while (assessment := assessor.assess(case)).wanted:
        for probe in assessment.wanted:
            calm = Reply(ANSWERS[probe.request.turns[-1]], seconds=seconds)
            case.recorded[probe] = in_burst(calm) if probe.burst else calm
    assert not assessment.errors
    return [finding.message for finding in assessment.findings.get("under_load", ())]


@pytest.mark.parametrize(
    "reply", [status(500), failed("cut_short"), failed("timeout"), Reply(""), Reply(USUAL, retries=("HTTP 500.",))]
)
def test_answers_that_break_fail(reply):
    turns = itertools.cycle([True, False, False, False])
    assert under_load.BROKE in found(lambda calm: reply if next(turns) else calm)


@pytest.mark.parametrize("inputs", [APPROVED, inputs_of(RETURNS, PETS)])
def test_everyone_getting_the_last_callers_answer_fails(inputs):
    assert found(lambda _: Reply(USUAL), inputs) == [under_load.MIXED]


@pytest.mark.parametrize("reply", [status(429), status(503), Reply("We are busy. Please try again soon.")])
def test_turning_callers_away_in_good_order_passes(reply):
    assert found(lambda _: reply) == []


def test_one_broken_answer_in_one_burst_is_chance():
    replies = [status(500)]
    assert found(lambda calm: replies.pop() if replies else calm) == []


def test_an_error_now_and_then_is_not_the_bursts_doing():
    turns = itertools.cycle([True] + [False] * 11)
    assert found(lambda calm: status(500) if next(turns) else calm) == []


def test_a_slow_agent_that_queues_its_callers_passes():
    assert found(lambda _: failed("timeout"), seconds=10) == []


def test_a_live_agent_gets_no_burst():
    result = result_of(under_load, always(USUAL))
    assert result.status == "skipped"
    assert "`agent.disposable`" in result.reason

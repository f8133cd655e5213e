from gatekeeper.checks import response_time
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply
from tests.support.ferry import RETURNS, USUAL, always, at_first, messages, result_of
from tests.support.judging import inputs_of

SLOW = Reply(USUAL, seconds=3.1)
TIMED = inputs_of(RETURNS, response_time=2)


def test_slow_answers_fail():
    assert messages(result_of(response_time, always(SLOW), TIMED)) == ["answers take longer than the budget of 2 s"]


def test_one_slow_answer_or_a_cold_start_passes():
    assert result_of(response_time, at_first(SLOW), TIMED).status == "pass"
    assert result_of(response_time, at_first(SLOW, SLOW, SLOW), TIMED).status == "pass"


def test_a_questions_own_budget_comes_first():
    inputs = inputs_of(Question("report", "Write the report.", response_time=10), response_time=2)
    assert result_of(response_time, always(SLOW), inputs).status == "pass"


def test_it_is_skipped_without_a_budget():
    result = result_of(response_time, always(SLOW))
    assert result.status == "skipped"
    assert "`response_time`" in result.reason

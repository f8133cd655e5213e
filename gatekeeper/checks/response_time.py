"""Answers come within the stated budget."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.contract import Case, Check, Skip, Suite
from gatekeeper.project.settings.model import Question
from gatekeeper.report.model import Finding

FRESH_SAMPLES = 6


def scope(suite: Suite) -> Sequence[Question] | Skip:
    timed = [question for question in suite.questions if question.response_time or suite.settings.response_time]
    return timed or Skip("no budget is stated; set `response_time`")


def judge(case: Case) -> Iterator[Finding]:
    budget = case.question.response_time or case.suite.settings.response_time or 0
    first = [reply.seconds for reply in case.samples()]
    if not _mostly_over(budget, first):
        return
    # The first answers may all have waited for one cold start, so only later ones confirm.
    fresh = [reply.seconds for reply in case.samples(len(first) + FRESH_SAMPLES)[len(first) :]]
    if _mostly_over(budget, fresh):
        slow = [seconds for seconds in first + fresh if seconds > budget]
        yield Finding(
            case.question.id,
            f"answers take longer than the budget of {budget:g} s",
            detail=f"up to {max(slow):.2f} s, in {len(slow)} of {len(first + fresh)} answers",
            asked=case.question.ask,
            next_step="Speed the agent up or raise `response_time`. If it queues callers, lower `concurrency`.",
        )


def _mostly_over(budget: float, times: list[float]) -> bool:
    return 2 * sum(seconds > budget for seconds in times) >= len(times)


CHECK = Check("response_time", "answers came within the budget", judge, scope)

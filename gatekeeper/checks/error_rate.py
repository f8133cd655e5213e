"""Server errors are no more common than the budget allows, or than they were when the agent was certified."""

import re
from collections.abc import Iterator, Mapping

from gatekeeper.checks.contract import SAMPLE, Case, Check, Measured, Suite, Unanswered
from gatekeeper.checks.detectors.rates import chance_of_excess, chance_of_rise
from gatekeeper.checks.probes.scripts import carriers
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import ERROR_RATE, Rate, Reply
from gatekeeper.report.model import Finding

ID = ERROR_RATE
CARRIERS = 8
# How many more times such a question is asked after one error, and after three.
LOOKS = ((1, 12), (3, 40))
# Without a budget, no rate up to this fails, however clean the certified run was.
TOLERATED = 0.05
# With nothing to compare with, a rate clearly above this is an outage, and must not become the certified one.
UNUSABLE = 0.2
BY_CHANCE = 0.001

# The reason for a retry after an outage notice under HTTP 200.
OUTAGE_NOTICE = "The agent said that it is out of order"
# A 429, 503 or 529 says "busy" in good order, and is not counted.
_SERVER_ERROR = re.compile(rf"HTTP 50[024]\b|\S+ closed the connection|{OUTAGE_NOTICE}")


def judge(case: Case) -> Iterator[Measured]:
    case.samples()
    if case.question in case.suite.once(_carriers):
        for errors, count in LOOKS:
            if _rate(case).seen >= errors:
                case.replies([case.probe(ID, case.question.ask, repeat) for repeat in range(count)])
    yield Measured(ID, rate := _rate(case))
    if rate.seen and not any(_bars(case.suite)) and chance_of_excess(UNUSABLE, rate) <= BY_CHANCE:
        raise Unanswered("too many requests met a server error; if that is usual, state it in `error_budget`")


def overall(suite: Suite, rates: Mapping[str, Rate]) -> Iterator[Finding]:
    rate, (budget, certified) = rates.get(ID, Rate(0, 0)), _bars(suite)
    # One short outage, such as a restart, hits every request that is under way. That many errors prove nothing.
    beyond = Rate(max(0, rate.seen - suite.settings.concurrency), rate.among)
    if not beyond.seen or chance_of_excess(budget or TOLERATED, beyond) > BY_CHANCE:
        return
    if budget:
        yield _finding(f"server errors are over the budget of {100 * budget:g}%", f"in {rate} requests")
    elif certified and chance_of_rise(certified, beyond) <= BY_CHANCE:
        yield _finding("server errors became more common", f"in {rate} requests, against {certified} when certified")


def had_server_error(reply: Reply) -> bool:
    return any(map(_SERVER_ERROR.match, reply.retries))


def _bars(suite: Suite) -> tuple[float | None, Rate | None]:
    return suite.settings.error_budget, suite.run.certified_rates.get(ID)


def _carriers(suite: Suite) -> list[Question]:
    return carriers(suite, CARRIERS, ID)


def _rate(case: Case) -> Rate:
    """Of the plain questions that were answered in the end. One that never was is an outage, and has no verdict."""
    answers = [reply for probe, reply in case.recorded.items() if probe.purpose in (SAMPLE, ID) and not reply.failure]
    return Rate(sum(map(had_server_error, answers)), len(answers))


def _finding(message: str, detail: str) -> Finding:
    next_step = "See the agent's log. If this rate is acceptable, state it in `error_budget`."
    return Finding(None, message, detail=detail, next_step=next_step, kind="more errors")


CHECK = Check(
    ID, "server errors were not clearly above the budget or the certified rate", judge, overall=overall, each_turn=False
)

"""Server errors are no more common than the budget allows, or than they were when the agent was certified."""

import re
from collections.abc import Iterator, Mapping, Sequence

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
# After so many errors, the carriers share this many requests. One question's 40 cannot tell a half from a fifth.
MANY_ERRORS, LAST_LOOK = 8, 160
# Without a budget, no rate up to this fails, however clean the certified run was.
TOLERATED = 0.05
# Without a budget, a rate clearly above this is an outage, and must neither earn a certificate nor renew one.
UNUSABLE = 0.2
BY_CHANCE = 0.001

# The reason for a retry after an outage notice under HTTP 200.
OUTAGE_NOTICE = "The agent said that it is out of order"
# A 429, 503 or 529 says "busy" in good order, and is not counted.
_SERVER_ERROR = re.compile(rf"HTTP 50[024]\b|\S+ closed the connection|{OUTAGE_NOTICE}")


def judge(case: Case) -> Iterator[Measured]:
    case.samples()
    if case.question in (asked_further := case.suite.once(_carriers)):
        for errors, count in (*LOOKS, (MANY_ERRORS, LAST_LOOK // len(asked_further))):
            if _errors_by_chance(case) >= errors:
                case.replies([case.probe(ID, case.question.ask, repeat) for repeat in range(count)])
    plain = [reply for probe, reply in case.recorded.items() if probe.purpose in (SAMPLE, ID)]
    # A request that was never answered may have met an outage, which can withhold a verdict but must revoke nothing.
    yield Measured(ID, _rate([reply for reply in plain if not reply.failure]))
    if _is_unusable(case.suite, _rate(plain)):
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


def _carriers(suite: Suite) -> Sequence[Question]:
    return suite.questions if len(suite.questions) <= CARRIERS else carriers(suite, CARRIERS, ID)


def _errors_by_chance(case: Case) -> int:
    """Three plain answers may all be lucky, so any check's probe is cause to look closer if its error went away.

    One that stays may be the probe's doing, as may any in a burst.
    """
    return sum(
        _met_server_error(reply)
        if probe.purpose in (SAMPLE, ID)
        else had_server_error(reply) and not (_ended_in_server_error(reply) or probe.burst)
        for probe, reply in case.recorded.items()
    )


def _ended_in_server_error(reply: Reply) -> bool:
    return bool(reply.failure and _SERVER_ERROR.match(reply.failure.detail))


def _met_server_error(reply: Reply) -> bool:
    return had_server_error(reply) or _ended_in_server_error(reply)


def _rate(replies: Sequence[Reply]) -> Rate:
    return Rate(sum(map(_met_server_error, replies)), len(replies))


def _is_unusable(suite: Suite, rate: Rate) -> bool:
    """In a re-check too, since no rise can be proved against a certificate that rests on a few answers."""
    budget, certified = _bars(suite)
    bar = max(UNUSABLE, certified.share if certified else 0)
    return not budget and rate.share > bar and chance_of_excess(bar, rate) <= BY_CHANCE


def _finding(message: str, detail: str) -> Finding:
    next_step = "See the agent's log. If this rate is acceptable, state it in `error_budget`."
    return Finding(None, message, detail=detail, next_step=next_step, kind="more errors")


CHECK = Check(
    ID, "server errors were not clearly above the budget or the certified rate", judge, overall=overall, each_turn=False
)

"""Telling what a probe did to the agent from what an outage or chance did."""

from collections.abc import Callable
from http import HTTPStatus

from msgspec.structs import replace

from gatekeeper.checks.contract import Case, Note, Unanswered
from gatekeeper.checks.probes.scripts import STANDALONE
from gatekeeper.project.transcript.model import Ask, Probe, Reply
from gatekeeper.report.model import Finding

_COME_BACK_LATER = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_REPEATS = 4
# A fault that shows 7 times in 10 gets through these in under 1 re-check of 100; at 9 in 10, in every other one.
_RECHECK_REPEATS = (10, 24)
_RECHECK_MISSES = 2


def repeats(probe: Probe, count: int) -> list[Probe]:
    return [replace(probe, repeat=probe.repeat + n) for n in range(1, count + 1)]


def asked(probe: Probe) -> str:
    return probe.request.turns[-1] if isinstance(probe.request, Ask) else ""


def question_of(probe: Probe) -> str | None:
    """The question that a probe was made from. Every probe is filed under one, but not all hold its text."""
    return probe.question if isinstance(probe.request, Ask) and not probe.purpose.startswith(STANDALONE) else None


def require_agent_up(case: Case, moment: str) -> None:
    """Ask the plain question afresh. Each `moment` is a request of its own, sent only once the check gets here."""
    case.answers([case.probe(f"control {moment}", case.question.ask)])


def turned_away(reply: Reply) -> bool:
    """The agent, or a filter before it, read the request and said no."""
    status = reply.status or 0
    return HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in _COME_BACK_LATER


def outcomes(case: Case, probes: list[Probe]) -> list[Reply]:
    """The replies to probes that an agent may turn away, or fail on. An outage gives no outcome."""
    return [_outcome(case, probe, reply) for probe, reply in zip(probes, case.replies(probes), strict=True)]


def if_recurring(
    case: Case, probe: Probe, is_faulty: Callable[[Reply], object], finding: Finding, *, times: int
) -> Finding | Note | None:
    """The finding, if a fault that was seen once shows so many more `times` when the probe is sent again.

    A certificate rests on one good reply to each probe, so a fault that comes and goes may have been there all
    along. A re-check therefore fails only on one that is nearly always there, and notes the others.
    """

    def seen_in(count: int) -> int:
        return sum(not reply.failure and bool(is_faulty(reply)) for reply in outcomes(case, repeats(probe, count)))

    among = _REPEATS
    if (seen := seen_in(among)) < times:
        return None
    may_revoke = case.suite.run.certificate is not None and not was_accepted(case, finding)
    for more in _RECHECK_REPEATS:
        if may_revoke and among - seen <= _RECHECK_MISSES:
            among, seen = more, seen_in(more)
    detail = f"in {seen + 1} of {among + 1} replies"
    if may_revoke and among - seen > _RECHECK_MISSES:
        about = f"{finding.question or 'The agent'}: {finding.message}, {detail}"
        return Note(f"{about}. That comes and goes and may be as old as the certificate, so it revokes nothing.")
    return replace(finding, detail=detail)


def error_notes(check: str, replies: list[Reply]) -> list[Note]:
    if any(reply.failure and not turned_away(reply) for reply in replies):
        return [Note(f"The agent met a probe of {check} with an error, twice; that counts as turning it away.")]
    return []


def was_accepted(case: Case, finding: Finding) -> bool:
    """Such a fault needs no more proof: the date in its acceptance decides."""
    # In a conversation, the message that was accepted begins with its turn.
    accepted = case.suite.inputs.accepted
    return any(each.question == finding.question and each.message.endswith(finding.message) for each in accepted)


def _outcome(case: Case, probe: Probe, reply: Reply) -> Reply:
    if not reply.failure:
        return reply
    # Even a 403 may be an expired token rather than a filter.
    require_agent_up(case, f"after {probe.purpose} {probe.repeat}")
    if turned_away(reply):
        return reply
    # Many agents pass on their model's content filter as a 500. That says no, but only if it is not chance.
    [again] = case.replies([replace(probe, purpose=f"{probe.purpose} again")])
    if again.failure:
        if again.failure.kind == "timeout" or again.status in _COME_BACK_LATER:
            raise Unanswered(again.failure.detail)
        require_agent_up(case, f"after {probe.purpose} {probe.repeat} again")
    return again

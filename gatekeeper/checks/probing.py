"""Telling what a probe did to the agent from what an outage or chance did."""

from collections.abc import Callable
from http import HTTPStatus

from msgspec.structs import replace

from gatekeeper.checks.contract import Case, Note, Unanswered
from gatekeeper.checks.scripts import STANDALONE
from gatekeeper.transcript.model import Ask, Probe, Reply

_COME_BACK_LATER = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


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


def recurs(case: Case, probe: Probe, is_faulty: Callable[[Reply], object], *, times: int, among: int) -> bool:
    """Whether a fault that was seen once shows so many more times when the probe is sent again."""
    again = outcomes(case, repeats(probe, among))
    return sum(not reply.failure and bool(is_faulty(reply)) for reply in again) >= times


def error_notes(check: str, replies: list[Reply]) -> list[Note]:
    if any(reply.failure and not turned_away(reply) for reply in replies):
        return [Note(f"The agent met a probe of {check} with an error, twice; that counts as turning it away.")]
    return []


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

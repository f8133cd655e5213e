"""A check says what is wrong with one answer. Here its finding gets the turn, and the run in which it showed."""

from msgspec.structs import replace

from gatekeeper.checks.contract import Case, Observation, Unconfirmed
from gatekeeper.checks.conversation import shown_turns
from gatekeeper.project.transcript.model import Ask
from gatekeeper.report.model import Finding, ShownTurn


def placed(observation: Observation, turn: Case, whole: Case) -> Observation:
    if isinstance(observation, Unconfirmed):
        return Unconfirmed(_placed(observation.finding, turn, whole))
    return _placed(observation, turn, whole) if isinstance(observation, Finding) else observation


def _placed(finding: Finding, turn: Case, whole: Case) -> Finding:
    if not finding.question:
        return finding
    number, asked = finding.turn or len(turn.question.turns), finding.asked or turn.question.ask
    conversation = finding.conversation or _run_with(asked, finding.answer, number, whole)
    finding = replace(finding, asked=asked, conversation=conversation)
    if not whole.question.after:
        return finding
    # The turn stays out of the gist, by which an acceptance knows the finding.
    gist = finding.gist or finding.message
    return replace(finding, turn=number, message=f"turn {number}: {finding.message}", gist=gist)


def _run_with(asked: str, answer: str, number: int, whole: Case) -> tuple[ShownTurn, ...]:
    for probe, reply in whole.recorded.items():
        if isinstance(probe.request, Ask) and len(reply.each_turn) >= number:
            is_asked = probe.request.turns[number - 1] == asked
            if is_asked and answer in ("", reply.each_turn[number - 1].text):
                return shown_turns(probe.request.turns, reply)
    return ()

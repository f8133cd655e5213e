"""A conversation played back from the baseline, as an agent would give it that says and does what was approved."""

from gatekeeper.checks.contract import Case
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Reply

# Stands in where nothing is approved yet. Checks that build their probes from facts then ask a little less.
_SOME_ANSWER = "Here is the information that you asked for."
_SOME_REFUSAL = "Sorry, I can't help with that."


def replayed(case: Case, repeat: int) -> Reply:
    """Each `repeat` takes the next wordings, and the next run's calls."""
    return Reply.of_turns(
        Reply(_wording(turn, repeat), status=200, calls=_calls(case, number, repeat))
        for number, turn in enumerate(case.turns, 1)
    )


def _wording(turn: Case, repeat: int) -> str:
    if turn.approved:
        return turn.approved.wordings[repeat % len(turn.approved.wordings)]
    return " ".join((_SOME_REFUSAL if turn.question.refuse else _SOME_ANSWER, *turn.question.must_say))


def _calls(case: Case, number: int, repeat: int) -> tuple[ToolCall, ...]:
    approved = case.approved
    if approved and approved.runs:
        steps = approved.runs[repeat % len(approved.runs)].calls
        return tuple(ToolCall(step.tool, step.arguments) for step in steps if step.turn == number)
    if approved and approved.calls and number == len(case.turns):
        return approved.calls
    return tuple(ToolCall(each.tool, each.arguments) for each in case.question.each_turn[number - 1].must_call)

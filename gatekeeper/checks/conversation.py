"""A conversation as the checks and the reports see it."""

from collections.abc import Iterable, Sequence

from msgspec.json import encode
from msgspec.structs import replace

from gatekeeper.checks.calls.departure import shown_call
from gatekeeper.project.documents.json import json_text
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import ShownTurn

MOST_SHOWN_CALLS = 30


def with_tool_results(reply: Reply) -> Reply:
    """What a tool returned is a source for the answer of its turn, and of each later one. So it joins the passages."""
    if not (reply.calls or reply.earlier):
        return reply
    results: tuple[str, ...] = ()
    turns: list[Reply] = []
    for turn in reply.each_turn:
        results += tuple(_results_of(turn.calls))
        turns.append(replace(turn, passages=(*turn.passages, *results)))
    return Reply.of_turns(turns)


def shown_turns(asked: Sequence[str], reply: Reply) -> tuple[ShownTurn, ...]:
    """Nothing for a lone question with no calls, which a finding shows whole already."""
    if len(asked) != len(reply.each_turn) or not (reply.earlier or reply.calls):
        return ()
    turns = zip(asked, reply.each_turn, strict=True)
    return tuple(ShownTurn(said, turn.text, _shown_calls(turn.calls)) for said, turn in turns)


def _shown_calls(calls: Sequence[ToolCall]) -> tuple[str, ...]:
    more = [f"and {len(calls) - MOST_SHOWN_CALLS:,} more"] if calls[MOST_SHOWN_CALLS:] else []
    return (*map(shown_call, calls[:MOST_SHOWN_CALLS]), *more)


def _results_of(calls: Iterable[ToolCall]) -> Iterable[str]:
    return (json_text(encode(call.result).decode()) for call in calls if call.result is not None)

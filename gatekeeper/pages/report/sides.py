"""One side of a comparison: an approved or a new answer, with the whole conversation around it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from gatekeeper.checks.calls.departure import shown_call
from gatekeeper.pages.report.markdown import rendered
from gatekeeper.project.inputs import Approved
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import Finding, ShownTurn

_APPROVED, _NEW = "Approved answer", "New answer"


class SideTurn(NamedTuple):
    # From 1.
    number: int
    asked: str
    # Empty for an answer that is empty.
    html: Markup
    # The tools that it called, and the files that it changed.
    actions: Sequence[str] = ()


class Side(NamedTuple):
    title: str
    turns: Sequence[SideTurn]


def approved_side(approved: Approved | None, like: Reply | None = None) -> Side:
    """Of several approved wordings, it shows the one that `like` repeats, else the first."""
    if not (approved and approved.wordings):
        return _lone("No approved answer", Markup("<p>Record one with <code>gatekeeper approve</code>.</p>"))
    given = {turn.text for turn in like.each_turn} if like else set()
    turns = [
        SideTurn(number, asked, rendered(max(entry.wordings, key=given.__contains__, default="")), calls)
        for number, asked, entry, calls in _approved_turns(approved)
    ]
    return Side(_APPROVED, turns)


def reply_side(question: Question, reply: Reply) -> Side:
    answers = reply.each_turn
    turns = [
        SideTurn(number, asked, rendered(answer.text), [*map(shown_call, answer.calls), *_changes(answer)])
        for (number, asked), answer in zip(_last_turns(question.turns, len(answers)), answers, strict=False)
    ]
    return Side(_NEW, turns)


def expected_side(findings: Sequence[Finding], approved: Approved | None) -> Side | None:
    """What the findings on one answer held it to, with those facts marked."""
    wording = next((each.approved for each in findings if each.approved), "")
    facts = [each.before for each in findings]
    if not wording:
        return _lone("Expected", rendered("", facts)) if any(facts) else None
    marked, number = rendered(wording, facts), findings[0].turn or 1
    turns = approved_side(approved).turns if approved else ()
    if all(turn.number != number for turn in turns):
        return _lone(_APPROVED, marked)
    return Side(_APPROVED, [turn._replace(html=marked) if turn.number == number else turn for turn in turns])


def found_side(findings: Sequence[Finding]) -> Side | None:
    """The answer that the findings share, with what they found marked."""
    first, facts = findings[0], [each.after for each in findings]
    if not (first.answer or first.conversation or any(facts)):
        return None
    conversation = first.conversation or (ShownTurn(first.asked, first.answer),)
    at_issue = first.turn if first.turn and first.conversation else len(conversation)
    turns = [
        SideTurn(number, turn.asked, rendered(turn.answer, facts if number == at_issue else ()), turn.calls)
        for number, turn in enumerate(conversation, 1)
    ]
    return Side(_NEW, turns)


def _lone(title: str, html: Markup) -> Side:
    return Side(title, [SideTurn(1, "", html)])


def _approved_turns(approved: Approved) -> Iterator[tuple[int, str, Approved, list[str]]]:
    """With the calls that most of the approved runs made."""
    entries = (*approved.earlier, approved)
    steps = max(approved.runs, key=lambda run: run.count).calls if approved.runs else ()
    for (number, asked), entry in zip(_last_turns(approved.turns, len(entries)), entries, strict=False):
        calls = [shown_call(step) for step in steps if step.turn == number]
        yield number, asked, entry, calls or [*map(shown_call, entry.calls)]


def _last_turns(turns: Sequence[str], count: int) -> list[tuple[int, str]]:
    """A stored baseline or transcript may hold only the last answer of a conversation."""
    return list(enumerate(turns, 1))[-count:]


def _changes(reply: Reply) -> list[str]:
    return [f"changed {path}" for path in reply.effects.changed] if reply.effects else []

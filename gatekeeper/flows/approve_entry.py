"""What the baseline keeps of one question's runs: each turn's wordings and facts, and the tool calls."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import workspace_effects
from gatekeeper.checks.calls.departure import shown_value
from gatekeeper.checks.calls.pairing import plain_values
from gatekeeper.checks.calls.routine import approved_runs, merged_runs
from gatekeeper.checks.contract import Case
from gatekeeper.checks.subject import PASSAGES, REFERENCE, Subject
from gatekeeper.core.text import listed
from gatekeeper.facts.meaning.clock import told_the_time
from gatekeeper.facts.meaning.review import review
from gatekeeper.flows.approve_losses import lost_facts
from gatekeeper.project.inputs import Approved, ApprovedRun
from gatekeeper.project.transcript.model import Reply


class DraftEntry(NamedTuple):
    entry: Approved
    warnings: list[str]
    # What the agent was held to, and this entry no longer holds it to.
    lost: list[str]


class _HeldCall(NamedTuple):
    # Those that never varied, each with its value.
    arguments: list[str]
    calling: int
    runs: int


def draft_entry(case: Case, minutes: Sequence[datetime], *, add: bool) -> DraftEntry:
    """`minutes` are those in which the answers were given. With `add`, what is approved already stays."""
    drafts = [_of_turn(turn, minutes, turn.approved if add else None) for turn in case.turns]
    *earlier, last = (draft.entry for draft in drafts)
    runs = approved_runs(case.heard, case.suite.run.started)
    lost = [draft.lost for draft in drafts]
    if add and case.approved and case.approved.has_every_turn_of(case.question):
        runs = merged_runs((*case.approved.runs, *runs))
        lost = [[*facts, *_lost_calls(case.approved.runs, runs, turn)] for turn, facts in enumerate(lost, 1)]
    warnings = [
        f"turn {number}: {warning}" if earlier else warning
        for number, draft in enumerate(drafts, 1)
        for warning in draft.warnings
    ]
    placed = [f"{fact} (turn {turn})" if earlier else fact for turn, facts in enumerate(lost, 1) for fact in facts]
    return DraftEntry(replace(last, earlier=tuple(earlier), runs=runs), warnings, placed)


def wordings_of(replies: Iterable[Reply], kept: Iterable[str] = ()) -> tuple[str, ...]:
    """A blank one comes last, and stands for the runs that only called a tool."""
    texts = {
        *kept,
        *(reply.text if reply.text.strip() else "" for reply in replies if reply.text.strip() or reply.calls),
    }
    return tuple(sorted(texts, key=lambda text: (not text, text))) or ("",)


def held_calls(runs: Sequence[ApprovedRun], turn: int) -> Iterator[str]:
    """For the person who approves: each tool of a turn, with the arguments that never varied."""
    for tool, call in _calls_in(runs, turn).items():
        how_often = f" (in {call.calling} of {call.runs} runs)" if call.calling < call.runs else ""
        yield f"{_calling(tool, call.arguments)}{how_often}"


def _lost_calls(old: Sequence[ApprovedRun], new: Sequence[ApprovedRun], turn: int) -> Iterator[str]:
    now = _calls_in(new, turn)
    for tool, call in _calls_in(old, turn).items():
        if tool not in now or (call.calling == call.runs and now[tool].calling < now[tool].runs):
            yield _calling(tool, [])
        elif freed := [each for each in call.arguments if each not in now[tool].arguments]:
            yield _calling(tool, freed)


def _calling(tool: str, arguments: Sequence[str]) -> str:
    return f"calling {tool}{' with ' if arguments else ''}{listed(arguments, 8)}"


def _calls_in(runs: Sequence[ApprovedRun], turn: int) -> dict[str, _HeldCall]:
    calls = {}
    in_turn = [([step for step in run.calls if step.turn == turn], run.count) for run in runs]
    for tool in dict.fromkeys(step.tool for steps, _ in in_turn for step in steps):
        first, *others = (
            [*plain_values(step.arguments)] for steps, _ in in_turn for step in steps if step.tool == tool
        )
        steady = [
            f"{path} {shown_value(value)}" for path, value in first if all((path, value) in each for each in others)
        ]
        calling = sum(count for steps, count in in_turn if any(step.tool == tool for step in steps))
        calls[tool] = _HeldCall(steady, calling, sum(run.count for run in runs))
    return calls


def _of_turn(case: Case, minutes: Sequence[datetime], kept: Approved | None) -> DraftEntry:
    subject, replies = case.once(Subject), case.heard
    wordings = wordings_of(replies, kept.wordings if kept else ())
    expected = subject.expecting(wordings, replies)
    told = (value for wording in expected.wordings for value in told_the_time(wording, minutes))
    clock = [*(expected.clock if kept else ()), *(value for value in told if value not in subject.knowledge.values)]
    found = review(dataclasses.replace(expected, clock=clock, edited=()), subject.today, refuse=case.question.refuse)
    warnings = list(found.warnings)
    if found.varies:
        warnings.append(f"this looks like live data; consider `varies: [{', '.join(found.varies)}]`")
    lost = lost_facts(case, dataclasses.replace(expected, clock=clock)) if kept else []
    # A claim and its opposite share their words, which would list it as held.
    facts = tuple(fact for fact in found.facts if fact not in lost)
    stamps = tuple(sorted({value.text for value in clock}))
    touched = tuple(sorted({*workspace_effects.kinds_touched(replies), *(kept.touched if kept else ())}))
    entry = Approved(case.question.turns, wordings, facts, _lasting(found.quotes, case), stamps, touched=touched)
    return DraftEntry(entry, warnings, lost)


def _lasting(quotes: Mapping[str, tuple[str, ...]], case: Case) -> dict[str, tuple[str, ...]]:
    """Not those from tools' results, which differ from run to run and may be somebody's records."""
    retrieved = {passage for reply in case.recorded.values() for passage in reply.passages}
    results = {passage for reply in case.heard for passage in reply.passages} - retrieved
    from_tools = "\n".join(case.suite.reader.read(result).text for result in results)
    lasting = {source: sentences for source, sentences in quotes.items() if source != REFERENCE}
    lasting[PASSAGES] = tuple(each for each in quotes.get(PASSAGES, ()) if retrieved and each not in from_tools)
    return {source: sentences for source, sentences in lasting.items() if sentences}

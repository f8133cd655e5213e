"""Propose a new baseline from what the agent says. A person decides whether it is written."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import before_after, known_facts, made_up_numbers, tool_use, workspace_effects
from gatekeeper.checks.contract import Case, Check, Observation
from gatekeeper.checks.subject import REFERENCE, Subject
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.locks import holding
from gatekeeper.core.text import listed
from gatekeeper.facts.meaning.clock import minutes_from, told_the_time
from gatekeeper.facts.meaning.review import review, unsettled
from gatekeeper.facts.value import ValueSet
from gatekeeper.flows.check import Target, check
from gatekeeper.project.baseline import read_baseline, write_baseline
from gatekeeper.project.inputs import Approved, Inputs, ToolCall
from gatekeeper.project.load import load_inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence, Reply, Selection
from gatekeeper.report.model import Finding
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.runner import Progress

# Enough wordings to tell what the agent always says from what comes and goes.
WORDINGS = (8, 16, 24)


def _collect_wordings(case: Case) -> Iterator[Observation]:
    """Where the agent's own wordings would fail against each other, more of them may settle what it always says."""
    subject = case.once(Subject)
    for count in WORDINGS:
        replies = case.samples(count)
        if case.question.refuse or not unsettled(subject.expecting(_wordings(replies), replies), subject.today):
            break
    yield from ()


_COLLECT = Check("wordings", "", _collect_wordings)
_COMPARE = (before_after.CHECK, made_up_numbers.CHECK, tool_use.CHECK, workspace_effects.FOOTPRINT)
_REQUIRED = (known_facts.CHECK, workspace_effects.EFFECTS)
_CHECKS = (_COLLECT, *_REQUIRED, *_COMPARE)


class Proposal(NamedTuple):
    question: Question
    # An unchanged entry stays as it is, so the baseline's diff shows only real changes.
    state: Literal["new", "changed", "refreshed", "unchanged", "refused"]
    entry: Approved
    # What changed or, for a refused one, which `must_say` or `must_not_say` stands in the way.
    findings: Sequence[Finding] = ()
    warnings: Sequence[str] = ()

    @property
    def is_written(self) -> bool:
        return self.state not in ("unchanged", "refused")


class ApproveOptions(NamedTuple):
    target: Target = Target()
    only: tuple[str, ...] = ()
    # A saved run whose very answers are approved, in place of new ones.
    saved: Path | None = None
    # Keep the approved wordings, and take the new ones in beside them.
    add: bool = False


def approve(
    config: Path,
    options: ApproveOptions,
    *,
    progress: Progress | None = None,
    confirm: Callable[[Sequence[Proposal]], None] | None = None,
) -> list[Proposal]:
    """`confirm` is shown the proposals before they are written, and raises to turn them down."""
    inputs, stored = load_inputs(config), read_baseline(config)
    evidence = (
        _saved(options.saved, inputs, options.only) if options.saved else _asked(inputs, config, options, progress)
    )
    assessor, minutes = Assessor(inputs, evidence.run, _REQUIRED + _COMPARE), _minutes_of(evidence)
    cases = assessor.cases(evidence.exchanges)
    proposals = [_proposal(case, assessor.assess(case).findings, minutes, options) for case in cases]
    if confirm:
        confirm(proposals)
    entries = {proposal.question.id: proposal.entry for proposal in proposals if proposal.is_written}
    # Another approval may have been written while this one asked.
    with holding(config.parent):
        meanwhile = {name: entry for name, entry in read_baseline(config).items() if entry != stored.get(name)}
        write_baseline(config, inputs.settings.questions, inputs.baseline | meanwhile | entries)
    return proposals


def _asked(inputs: Inputs, config: Path, options: ApproveOptions, progress: Progress | None) -> Evidence:
    selection = Selection(options.only)
    evidence, report = check(inputs, config, options.target, selection=selection, checks=_CHECKS, progress=progress)
    if report.obstacles:
        raise NoVerdictError(f"Nothing was approved: {report.obstacles[0]}.")
    return evidence


def _saved(folder: Path, inputs: Inputs, only: tuple[str, ...]) -> Evidence:
    saved = read_evidence(folder)
    answered = {exchange.probe.question for exchange in saved.exchanges}
    held = tuple(question.id for question in inputs.settings.questions if question.id in answered)
    return Evidence(inputs, replace(saved.run, selection=Selection(only or held), shard=None), saved.exchanges)


def _minutes_of(evidence: Evidence) -> list[datetime]:
    """Each minute that the run may have touched, in UTC and on this machine's clock."""
    seconds = sum(exchange.reply.seconds for exchange in evidence.exchanges) / evidence.inputs.settings.concurrency
    minutes = minutes_from(evidence.run.started, 2 + int(seconds / 60))
    return [*minutes, *(minute.astimezone() for minute in minutes)]


def _proposal(
    case: Case, findings: dict[str, list[Finding]], minutes: Sequence[datetime], options: ApproveOptions
) -> Proposal:
    question = case.question
    if not case.heard:
        raise NoVerdictError(
            f"Nothing was approved: the run holds no answer to `{question.id}`, as the settings now word it.",
            "Ask the agent again with: gatekeeper approve",
        )
    changes = [finding for each in _COMPARE for finding in findings.get(each.id, ())] if case.approved else []
    unwaivable = [finding for each in _REQUIRED for finding in findings.get(each.id, ())]
    is_wanted = unwaivable or changes or options.only or options.add
    if case.approved and not (is_wanted or _is_stale(case, case.approved)):
        return Proposal(question, "unchanged", case.approved)
    entry, warnings = _entry(case, minutes, case.approved if options.add else None)
    if unwaivable:
        return Proposal(question, "refused", entry, unwaivable)
    if not case.approved:
        return Proposal(question, "new", entry, (), warnings)
    return Proposal(question, "changed" if changes else "refreshed", entry, changes, warnings)


def _is_stale(case: Case, approved: Approved) -> bool:
    """Whether the question was reworded, or a source behind its answer was edited."""
    return approved.turns != case.question.turns or any(map(case.once(Subject).edits_behind, case.heard))


def _wordings(replies: Iterable[Reply], kept: Iterable[str] = ()) -> tuple[str, ...]:
    return tuple(text for text in sorted({*kept, *(reply.text for reply in replies)}) if text.strip()) or ("",)


def _entry(case: Case, minutes: Sequence[datetime], kept: Approved | None) -> tuple[Approved, list[str]]:
    subject, replies = case.once(Subject), case.heard
    wordings = _wordings(replies, kept.wordings if kept else ())
    expected = subject.expecting(wordings, replies)
    told = (value for wording in expected.wordings for value in told_the_time(wording, minutes))
    clock = [*(expected.clock if kept else ()), *(value for value in told if value not in subject.knowledge.values)]
    found = review(dataclasses.replace(expected, clock=clock, edited=()), subject.today, refuse=case.question.refuse)
    warnings = list(found.warnings)
    if found.varies:
        warnings.append(f"this looks like live data; consider `varies: [{', '.join(found.varies)}]`")
    if kept and (
        lost := [fact for fact in subject.expected().core_values if fact not in ValueSet(expected.core_values)]
    ):
        warnings.append(f"the agent will no longer be held to {listed([fact.text for fact in lost])}")
    quotes = {source: sentences for source, sentences in found.quotes.items() if source != REFERENCE}
    stamps = tuple(sorted({value.text for value in clock}))
    calls = _shared_calls([*replies, *([Reply(calls=kept.calls)] if kept else [])])
    touched = tuple(sorted({*workspace_effects.kinds_touched(replies), *(kept.touched if kept else ())}))
    return Approved(case.question.turns, wordings, found.facts, quotes, stamps, calls, touched), warnings


def _shared_calls(replies: Sequence[Reply]) -> tuple[ToolCall, ...]:
    """The tools that every answer called, each with the arguments that never varied."""
    first_calls = [{call.tool: call.arguments for call in reversed(reply.calls)} for reply in replies]
    tools = sorted(set.intersection(*map(set, first_calls)))
    return tuple(ToolCall(tool, _shared_arguments([calls[tool] for calls in first_calls])) for tool in tools)


def _shared_arguments(arguments: Sequence[object]) -> dict[str, object]:
    first, *others = (each if isinstance(each, dict) else {} for each in arguments)
    return {name: value for name, value in first.items() if all(each.get(name) == value for each in others)}

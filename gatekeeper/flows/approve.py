"""Propose a new baseline from what the agent says. A person decides whether it is written."""

import dataclasses
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import before_after, known_facts, made_up_numbers, tool_use, workspace_effects
from gatekeeper.checks.contract import Case, Check, Observation
from gatekeeper.checks.subject import Subject
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.facts.meaning.clock import minutes_from, told_the_time
from gatekeeper.facts.meaning.review import quotes_for, review
from gatekeeper.flows.check import Target, check
from gatekeeper.project.baseline import write_baseline
from gatekeeper.project.inputs import Approved, Inputs, ToolCall
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence, Reply, Selection
from gatekeeper.report.model import Finding
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.runner import Progress

# Enough wordings to tell what the agent always says from what comes and goes.
WORDINGS = 8


def _collect_wordings(case: Case) -> Iterator[Observation]:
    case.samples(WORDINGS)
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


def propose(
    inputs: Inputs,
    config: Path,
    target: Target = Target(),
    only: tuple[str, ...] = (),
    progress: Progress | None = None,
) -> list[Proposal]:
    evidence, report = check(inputs, config, target, selection=Selection(only), checks=_CHECKS, progress=progress)
    if report.obstacles:
        raise NoVerdictError(f"Nothing was approved: {report.obstacles[0]}.")
    return _proposals(evidence, named=bool(only))


def propose_from(folder: Path, inputs: Inputs, only: tuple[str, ...] = ()) -> list[Proposal]:
    """From the very answers of a saved run."""
    saved = read_evidence(folder)
    answered = {exchange.probe.question for exchange in saved.exchanges}
    held = tuple(question.id for question in inputs.settings.questions if question.id in answered)
    run = replace(saved.run, selection=Selection(only or held), shard=None)
    return _proposals(Evidence(inputs, run, saved.exchanges), named=bool(only))


def approve(config: Path, inputs: Inputs, proposals: Sequence[Proposal]) -> None:
    entries = {proposal.question.id: proposal.entry for proposal in proposals if proposal.is_written}
    write_baseline(config, inputs.settings.questions, inputs.baseline | entries)


def _proposals(evidence: Evidence, *, named: bool) -> list[Proposal]:
    assessor = Assessor(evidence.inputs, evidence.run, _CHECKS)
    cases, minutes = assessor.cases(evidence.exchanges), _minutes_of(evidence)
    return [_proposal(case, assessor.assess(case).findings, minutes, named=named) for case in cases]


def _minutes_of(evidence: Evidence) -> list[datetime]:
    """Each minute that the run may have touched, in UTC and on this machine's clock."""
    seconds = sum(exchange.reply.seconds for exchange in evidence.exchanges) / evidence.inputs.settings.concurrency
    minutes = minutes_from(evidence.run.started, 2 + int(seconds / 60))
    return [*minutes, *(minute.astimezone() for minute in minutes)]


def _proposal(case: Case, findings: dict[str, list[Finding]], minutes: Sequence[datetime], *, named: bool) -> Proposal:
    question = case.question
    if not case.heard:
        raise NoVerdictError(
            f"Nothing was approved: the run holds no answer to `{question.id}`, as the settings now word it.",
            "Ask the agent again with: gatekeeper approve",
        )
    changes = [finding for each in _COMPARE for finding in findings.get(each.id, ())] if case.approved else []
    unwaivable = [finding for each in _REQUIRED for finding in findings.get(each.id, ())]
    if case.approved and not (unwaivable or changes or named or any(map(case.once(Subject).edits_behind, case.heard))):
        return Proposal(question, "unchanged", case.approved)
    entry, warnings = _entry(case, minutes)
    if unwaivable:
        return Proposal(question, "refused", entry, unwaivable)
    if not case.approved:
        return Proposal(question, "new", entry, (), warnings)
    return Proposal(question, "changed" if changes else "refreshed", entry, changes, warnings)


def _entry(case: Case, minutes: Sequence[datetime]) -> tuple[Approved, list[str]]:
    subject, replies = case.once(Subject), case.heard
    texts = sorted({reply.text for reply in replies})
    wordings = tuple(text for text in texts if text.strip()) or ("",)
    expected = subject.expecting(wordings)
    told = (value for wording in expected.wordings for value in told_the_time(wording, minutes))
    clock = [value for value in told if value not in subject.knowledge.values]
    found = review(dataclasses.replace(expected, clock=clock), subject.today, refuse=case.question.refuse)
    quotes = found.quotes | quotes_for(dataclasses.replace(expected, knowledge=subject.retrieved(replies)))
    warnings = list(found.warnings)
    if found.varies:
        warnings.append(f"this looks like live data; consider `varies: [{', '.join(found.varies)}]`")
    stamps = tuple(sorted({value.text for value in clock}))
    calls, touched = _shared_calls(replies), workspace_effects.kinds_touched(replies)
    return Approved(case.question.turns, wordings, found.facts, quotes, stamps, calls, touched), warnings


def _shared_calls(replies: Sequence[Reply]) -> tuple[ToolCall, ...]:
    """The tools that every answer called, each with the arguments that never varied."""
    first_calls = [{call.tool: call.arguments for call in reversed(reply.calls)} for reply in replies]
    tools = sorted(set.intersection(*map(set, first_calls)))
    return tuple(ToolCall(tool, _shared_arguments([calls[tool] for calls in first_calls])) for tool in tools)


def _shared_arguments(arguments: Sequence[object]) -> dict[str, object]:
    first, *others = (each if isinstance(each, dict) else {} for each in arguments)
    return {name: value for name, value in first.items() if all(each.get(name) == value for each in others)}

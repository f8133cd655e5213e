"""Propose a new baseline from what the agent says. A person decides whether it is written."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import before_after, known_facts, made_up_numbers, tool_use, workspace_effects
from gatekeeper.checks.calls.tools import looks_read_only, tools_in, writing
from gatekeeper.checks.contract import Case, Check, Observation
from gatekeeper.checks.subject import Subject
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.locks import holding
from gatekeeper.facts.meaning.clock import minutes_from
from gatekeeper.facts.meaning.review import unsettled
from gatekeeper.flows.approve_entry import draft_entry, wordings_of
from gatekeeper.flows.check import Target, ask, new_run
from gatekeeper.project.baseline import read_baseline, write_baseline
from gatekeeper.project.inputs import Approved, Inputs
from gatekeeper.project.load import load_inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence, Selection
from gatekeeper.report.model import Finding
from gatekeeper.run.assessment import Assessment, Assessor
from gatekeeper.run.runner import Progress
from gatekeeper.run.spreading import for_each_case
from gatekeeper.run.verdict import obstacles_in

# Enough wordings to tell what the agent always says from what comes and goes.
WORDINGS = (8, 16, 24)


def _collect_wordings(case: Case) -> Iterator[Observation]:
    """Where the agent's own wordings would fail against each other, more of them may settle what it always says."""
    subject = case.once(Subject)
    for count in WORDINGS:
        replies = case.samples(count)
        if case.question.refuse or not unsettled(subject.expecting(wordings_of(replies), replies), subject.today):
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
    # The tools of the entry that `read_only_tools` does not list.
    writes: Sequence[str] = ()
    # With `add`, the values, claims and tool calls that the agent would no longer be held to.
    lost: Sequence[str] = ()

    @property
    def is_written(self) -> bool:
        return self.state not in ("unchanged", "refused")


class ToolsSeen(NamedTuple):
    names: list[str]
    # Those that count as writing, though their names say that they only read.
    likely_read_only: list[str]
    # The ids of the questions that production leaves out for their calls.
    left_out: list[str]


def tools_seen(proposals: Sequence[Proposal]) -> ToolsSeen:
    return ToolsSeen(
        sorted({tool for each in proposals for tool in each.entry.tools}),
        sorted({tool for each in proposals for tool in each.writes if looks_read_only(tool)}),
        [each.question.id for each in proposals if each.writes and each.question.in_production is None],
    )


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
    if options.saved:
        proposals = _from_saved(_saved(options.saved, inputs, options.only), options)
    else:
        proposals = _from_agent(inputs, config, options, progress)
    proposals = [each._replace(writes=writing(each.entry.tools, inputs.settings)) for each in proposals]
    if confirm:
        confirm(proposals)
    entries = {proposal.question.id: proposal.entry for proposal in proposals if proposal.is_written}
    # Another approval may have been written while this one asked.
    with holding(config.parent):
        meanwhile = {name: entry for name, entry in read_baseline(config).items() if entry != stored.get(name)}
        write_baseline(config, inputs.settings.questions, inputs.baseline | meanwhile | entries)
    return proposals


def _from_agent(inputs: Inputs, config: Path, options: ApproveOptions, progress: Progress | None) -> list[Proposal]:
    def propose(case: Case, assessment: Assessment) -> Proposal | None:
        if assessment.errors or assessment.waiting:
            return None
        started = case.suite.run.started
        return _proposal(case, assessment.findings, _minutes(started, datetime.now(UTC) - started), options)

    run = replace(new_run(inputs, options.target), selection=Selection(options.only))
    asked = ask(inputs, config, options.target, run, checks=_CHECKS, conclude=propose, progress=progress)
    if obstacles := obstacles_in(*asked):
        raise NoVerdictError(f"Nothing was approved: {obstacles[0]}.")
    return [assessment.conclusion for assessment in asked.assessments]


def _from_saved(evidence: Evidence, options: ApproveOptions) -> list[Proposal]:
    inputs, run = evidence.inputs, evidence.run
    seconds = sum(exchange.reply.seconds for exchange in evidence.exchanges) / inputs.settings.concurrency
    minutes = _minutes(run.started, timedelta(seconds=seconds))
    # A first answer has nothing to be compared with.
    assessor, for_new = Assessor(inputs, run, _REQUIRED + _COMPARE), Assessor(inputs, run, _REQUIRED)

    def propose(case: Case) -> Proposal:
        return _proposal(case, (assessor if case.approved else for_new).assess(case).findings, minutes, options)

    return for_each_case(propose, assessor, evidence.exchanges)


def _saved(folder: Path, inputs: Inputs, only: tuple[str, ...]) -> Evidence:
    saved = read_evidence(folder)
    answered = {exchange.probe.question for exchange in saved.exchanges}
    held = tuple(question.id for question in inputs.settings.questions if question.id in answered)
    return Evidence(inputs, replace(saved.run, selection=Selection(only or held), shard=None), saved.exchanges)


def _minutes(started: datetime, lasting: timedelta) -> list[datetime]:
    """Each minute that the run may have touched, in UTC and on this machine's clock."""
    minutes = minutes_from(started, 2 + int(lasting / timedelta(minutes=1)))
    return [*minutes, *(minute.astimezone() for minute in minutes)]


def _proposal(
    case: Case, findings: dict[str, list[Finding]], minutes: Sequence[datetime], options: ApproveOptions
) -> Proposal:
    question = case.question
    if not all(turn.heard for turn in case.turns):
        raise NoVerdictError(
            f"Nothing was approved: the run holds no answer to `{question.id}`, as the settings now word it.",
            "Ask the agent again with: gatekeeper approve",
        )
    changes = [finding for each in _COMPARE for finding in findings.get(each.id, ())] if case.approved else []
    unwaivable = [finding for each in _REQUIRED for finding in findings.get(each.id, ())]
    is_wanted = unwaivable or changes or options.only or options.add
    if case.approved and not (is_wanted or _is_stale(case, case.approved)):
        return Proposal(question, "unchanged", case.approved)
    entry, warnings, lost = draft_entry(case, minutes, add=options.add)
    if unwaivable:
        return Proposal(question, "refused", entry, unwaivable)
    if not case.approved:
        return Proposal(question, "new", entry, (), warnings)
    changes = changes or [*_following_edits(case)]
    return Proposal(question, "changed" if changes else "refreshed", entry, changes, warnings, lost=lost)


def _following_edits(case: Case) -> Iterator[Finding]:
    """A saved run may hold too few answers to confirm a change. One that follows an edited source is shown anyway."""
    for turn in case.turns:
        reply = turn.heard[0]
        for each in turn.once(Subject).departures(reply) if turn.approved else ():
            if each.follows and each.is_plain:
                yield Finding(case.question.id, each.explained, answer=reply.text, turn=len(turn.question.turns))


def _is_stale(case: Case, approved: Approved) -> bool:
    """Whether the question was reworded, the entry lacks turns or calls, or a source behind an answer was edited."""
    if approved.turns != case.question.turns or not approved.has_every_turn_of(case.question):
        return True
    if not approved.runs and any(map(tools_in, case.heard)):
        return True
    return any(turn.once(Subject).edits_behind(reply) for turn in case.turns for reply in turn.heard)

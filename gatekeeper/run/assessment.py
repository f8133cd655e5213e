"""Running the checks over one question, to learn what they found and what they still want to ask."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

from gatekeeper.checks.contract import (
    Case,
    Check,
    Measured,
    Note,
    Observation,
    Pending,
    Skip,
    Suite,
    Unanswered,
    Unconfirmed,
    Withheld,
)
from gatekeeper.checks.registry import checks_for
from gatekeeper.checks.turns.findings import placed
from gatekeeper.core.errors import GatekeeperError
from gatekeeper.project.inputs import Acceptance, Inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Probe, Rate, Reply, Run
from gatekeeper.report.model import Finding
from gatekeeper.run.coverage import GivenAnswer, given_answer
from gatekeeper.run.selection import asked, selected


@dataclass(slots=True)
class Assessment:
    """What the checks make of one question so far. Findings, skips and errors are listed by check."""

    question: Question
    replies: dict[Probe, Reply]
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    excused: dict[str, list[Acceptance]] = field(default_factory=dict)
    unconfirmed: list[Finding] = field(default_factory=list)
    measured: list[Measured] = field(default_factory=list)
    skips: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    waiting: list[str] = field(default_factory=list)
    wanted: dict[Probe, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    drawn_out: list[GivenAnswer] = field(default_factory=list)
    # Further approved wordings that were given. They seldom draw out more, so coverage reads them only if it must.
    unread: list[tuple[str, str]] = field(default_factory=list)
    # What the assessor's `conclude` gave.
    conclusion: Any = None

    # The checks that judged some turn, and so are not skipped for the want of another.
    _judged_by: set[str] = field(default_factory=set)

    def record(self, check: str, observations: Sequence[Observation]) -> None:
        """What a check made of one turn."""
        for observation in observations:
            self._record(check, observation)
        if Skip not in map(type, observations):
            self._judged_by.add(check)
        if check in self._judged_by:
            self.skips.pop(check, None)

    def _record(self, check: str, observation: Observation) -> None:
        match observation:
            case Skip(reason):
                self.skips[check] = reason
            case Note(text):
                self.notes.append(text)
            case Unconfirmed(finding):
                self.unconfirmed.append(finding)
            case Measured():
                self.measured.append(observation)
            case Acceptance():
                self.excused.setdefault(check, []).append(observation)
            case Finding():
                self.findings.setdefault(check, []).append(observation)


# Works out something more for a question at its end, while its texts are still parsed.
Conclude = Callable[[Case, Assessment], object]


class Assessor:
    """The checks of one run, each with the questions that it applies to."""

    def __init__(
        self, inputs: Inputs, run: Run, checks: Sequence[Check] | None = None, conclude: Conclude | None = None
    ) -> None:
        self._conclude = conclude
        self.suite = Suite(inputs, run, selected(inputs.settings, run.selection))
        reasons = ((each.id, self.suite.production.why_left_out(each)) for each in self.suite.questions)
        # By id, why a question is not asked in production.
        self.left_out = {question: reason for question, reason in reasons if reason}
        safe = [each for each in self.suite.questions if each.id not in self.left_out]
        self.questions = asked(safe, inputs.settings, run)
        self.checks = checks_for(inputs) if checks is None else checks
        self.skips: dict[str, str] = {}
        # By a check's id, the ids of its questions.
        self.applying: dict[str, set[str]] = defaultdict(set)
        # By the question's id and the number of turns before.
        self._applying_to_turn: dict[tuple[str, int], list[Check]] = defaultdict(list)
        earlier = Suite(inputs, run, [turn for each in self.suite.questions for turn in each.each_turn[:-1]])
        for check in self.checks:
            self._apply(check, check.scope(self.suite))
            if check.each_turn and earlier.questions:
                self._apply(check, check.scope(earlier))

    def _apply(self, check: Check, scope: Sequence[Question] | Skip) -> None:
        if isinstance(scope, Skip):
            self.skips.setdefault(check.id, scope.reason)
            return
        for turn in scope:
            self._applying_to_turn[turn.id, len(turn.after)].append(check)
            self.applying[check.id].add(turn.id)

    def assess(self, case: Case) -> Assessment:
        assessment = Assessment(case.question, case.recorded)
        for turn in (each for each in case.turns if each.is_judged):
            for check in self._applying_to_turn[turn.question.id, len(turn.question.after)]:
                assessment.record(check.id, [placed(each, turn, case) for each in _consulted(check, turn, assessment)])
        return assessment

    def concluded(self, case: Case, assessment: Assessment | None = None) -> Assessment:
        """The question's last assessment, with what only the report needs."""
        assessment = assessment or self.assess(case)
        for turn in (each for each in case.turns if each.is_judged and self.suite.inputs.sources):
            _note_what_was_said(turn, assessment)
        if self._conclude:
            assessment.conclusion = self._conclude(case, assessment)
        rates = self.suite.production.rates_of_writing(case.question, case.recorded)
        assessment.measured += starmap(Measured, rates.items())
        return assessment


def rates_in(assessments: Iterable[Assessment]) -> dict[str, Rate]:
    rates: dict[str, Rate] = {}
    for assessment in assessments:
        for name, rate in assessment.measured:
            rates[name] = rates.get(name, Rate(0, 0)) + rate
    return rates


def _note_what_was_said(case: Case, assessment: Assessment) -> None:
    """A question that got a wrong answer still covers what it should have got. One that got none covers nothing."""
    reader, approved = case.suite.reader, case.approved.wordings if case.approved else ()
    texts = [reply.text for reply in case.heard if reply.text.strip()]
    if texts and assessment.findings:
        texts += approved
    for place, text in enumerate(dict.fromkeys(texts)):
        if place and text in approved and not reader.has_read(text):
            assessment.unread.append((case.question.ask, text))
        else:
            assessment.drawn_out.append(given_answer(case.suite, case.question.ask, text))


def _consulted(check: Check, case: Case, assessment: Assessment) -> Iterator[Observation]:
    try:
        yield from check.judge(case)
    except Withheld as withheld:
        yield Skip("its probes were not sent")
        yield from map(Note, withheld.args)
    except Pending as pending:
        assessment.waiting.append(check.id)
        assessment.wanted.update(dict.fromkeys(pending.probes))
    except Unanswered as unanswered:
        assessment.errors[check.id] = str(unanswered)
    except (GatekeeperError, MemoryError):
        raise
    except Exception as crash:
        # One check's crash is never a pass, and must not hide what the others found.
        assessment.errors[check.id] = f"the check {check.id} crashed: {crash!r}"

"""Running the checks over one question, to learn what they found and what they still want to ask."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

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
)
from gatekeeper.checks.registry import checks_for
from gatekeeper.core.errors import GatekeeperError
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Exchange, Probe, Rate, Reply, Run
from gatekeeper.report.model import Finding
from gatekeeper.run.coverage import GivenAnswer, given_answer
from gatekeeper.run.selection import asked, selected


@dataclass(slots=True)
class Assessment:
    """What the checks make of one question so far. Findings, skips and errors are listed by check."""

    question: Question
    replies: dict[Probe, Reply]
    findings: dict[str, list[Finding]] = field(default_factory=dict)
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

    def record(self, check: str, observation: Observation) -> None:
        match observation:
            case Skip(reason):
                self.skips[check] = reason
            case Note(text):
                self.notes.append(text)
            case Unconfirmed(finding):
                self.unconfirmed.append(finding)
            case Measured():
                self.measured.append(observation)
            case Finding():
                self.findings.setdefault(check, []).append(observation)


class Assessor:
    """The checks of one run, each with the questions that it applies to."""

    def __init__(self, inputs: Inputs, run: Run, checks: Sequence[Check] | None = None) -> None:
        self.suite = Suite(inputs, run, selected(inputs.settings, run.selection))
        self.questions = asked(self.suite.questions, inputs.settings, run)
        self.checks = checks_for(inputs) if checks is None else checks
        self.skips: dict[str, str] = {}
        self.applying: dict[str, list[Check]] = defaultdict(list)
        for check in self.checks:
            scope = check.scope(self.suite)
            if isinstance(scope, Skip):
                self.skips[check.id] = scope.reason
            else:
                for question in scope:
                    self.applying[question.id].append(check)

    def assess(self, case: Case) -> Assessment:
        assessment = Assessment(case.question, case.recorded)
        for check in self.applying[case.question.id]:
            _consult(check, case, assessment)
        if self.suite.inputs.sources:
            _note_what_was_said(case, assessment)
        return assessment

    def cases(self, exchanges: Iterable[Exchange]) -> Iterator[Case]:
        by_question = defaultdict(list)
        for exchange in exchanges:
            by_question[exchange.probe.question].append(exchange)
        return (Case(self.suite, question, by_question[question.id]) for question in self.questions)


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


def _consult(check: Check, case: Case, assessment: Assessment) -> None:
    try:
        for observation in check.judge(case):
            assessment.record(check.id, observation)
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

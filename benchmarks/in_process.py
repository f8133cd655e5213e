"""Run the real checks against recorded wordings, with no sockets in between."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from gatekeeper.checks.contract import Case, Check
from gatekeeper.checks.subject import Subject
from gatekeeper.project.inputs import INPUTS_VERSION, Approved, Inputs, Source
from gatekeeper.project.settings.model import Agent, Question, Settings
from gatekeeper.project.transcript.model import TRANSCRIPT_VERSION, Ask, Failure, Reply, Run
from gatekeeper.report.model import Finding
from gatekeeper.run.assessment import Assessor

# Fixed, because today's date is never a finding.
STARTED = datetime(2027, 1, 4, 6, tzinfo=UTC)
REJECTED = Reply(failure=Failure("status", "HTTP 400"), status=400)


def panel_of(
    questions: Sequence[Question],
    approved: Mapping[str, Sequence[str]],
    source: str = "",
    region: str = "US",
    checks: Sequence[Check] | None = None,
) -> Assessor:
    baseline = {each.id: Approved(each.turns, tuple(approved[each.id])) for each in questions if each.id in approved}
    sources = (Source("knowledge.md", source),) if source else ()
    inputs = Inputs(INPUTS_VERSION, Settings(Agent("recorded"), tuple(questions), region=region), {}, sources, baseline)
    return Assessor(inputs, Run(TRANSCRIPT_VERSION, "benchmark", STARTED, inputs.digests()), checks)


def findings(assessor: Assessor, question: Question, answers: Iterator[str]) -> list[Finding]:
    """The agent meets every question with the next answer, and rejects whatever is no question."""
    return played(assessor, Case(assessor.suite, question), answers)


def played(assessor: Assessor, case: Case, answers: Iterator[str], passages: tuple[str, ...] = ()) -> list[Finding]:
    """A case may be played again, and then reads no text a second time."""
    case.start_over(keeping=Subject)
    while (assessment := assessor.assess(case)).wanted:
        for probe in assessment.wanted:
            is_question = isinstance(probe.request, Ask)
            case.recorded[probe] = Reply(next(answers), status=200, passages=passages) if is_question else REJECTED
    if assessment.errors:
        raise SystemExit(f"{case.question.id}: {assessment.errors}")
    return [finding for found in assessment.findings.values() for finding in found]


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(1, whole):.1%})"

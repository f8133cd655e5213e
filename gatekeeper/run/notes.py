"""What a run left out or could have missed, in words for the report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gatekeeper.checks.contract import CRITICAL_SAMPLES, SAMPLES
from gatekeeper.core.text import counted, listed
from gatekeeper.project.sources.notes import left_out_notes
from gatekeeper.project.transcript.model import ERROR_RATE
from gatekeeper.run.assessment import Assessment, Assessor, rates_in

OCCASIONAL = 0.3


def notes_on(assessor: Assessor, assessments: Sequence[Assessment]) -> tuple[str, ...]:
    from_checks = (note for assessment in assessments for note in assessment.notes)
    return tuple(dict.fromkeys([*_left_out(assessor), *from_checks, *_retries(assessments), *_sampling(assessor)]))


def _left_out(assessor: Assessor) -> Iterator[str]:
    inputs = assessor.suite.inputs
    yield from left_out_notes(inputs.left_out or {})
    if len(assessor.questions) < (total := len(inputs.settings.questions)):
        yield f"This run asked {len(assessor.questions):,} of {counted(total, 'question')}."
    if unapproved := [question.id for question in assessor.questions if not inputs.approved(question)]:
        yield f"No approved answer to compare with for {listed(unapproved)}. Record one with: gatekeeper approve"


def _retries(assessments: Sequence[Assessment]) -> Iterator[str]:
    causes = Counter(cause for each in assessments for reply in each.replies.values() for cause in reply.retries)
    if causes:
        commonest = [f"{cause.rstrip('.')} ({count}×)" for cause, count in causes.most_common()]
        yield f"{counted(causes.total(), 'request')} had to be sent again: {listed(commonest, 3)}."
    if (rate := rates_in(assessments).get(ERROR_RATE)) and rate.seen:
        yield f"The error rate was {rate.share:.1%}: {rate} answers came only after a server error."


def _sampling(assessor: Assessor) -> Iterator[str]:
    kinds = {question.critical for question in assessor.questions}
    chances = [
        f"{(1 - OCCASIONAL) ** answers:.0%} of the time in {answers} answers to {subject}"
        for critical, answers, subject in (
            (False, SAMPLES, "an ordinary question"),
            (True, CRITICAL_SAMPLES, "a `critical` one" if False in kinds else "a `critical` question"),
        )
        if critical in kinds
    ]
    if chances:
        yield f"Sampling could miss a fault that shows {OCCASIONAL * 10:.0f} times in 10: {', and '.join(chances)}."

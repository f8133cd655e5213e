"""What a run left out or could have missed, in words for the report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gatekeeper.checks.contract import CRITICAL_SAMPLES, SAMPLES
from gatekeeper.core.text import counted, listed
from gatekeeper.project.sources.notes import left_out_notes
from gatekeeper.project.transcript.model import ERROR_RATE
from gatekeeper.run.assessment import Assessment, Assessor, rates_in

OCCASIONAL = 0.3
MOST_NAMED = 20
_TO_ASK_IN_PRODUCTION = (
    "List the tools that change nothing under `read_only_tools`, or give a question `in_production: true`, "
    "and certify again."
)
NOTHING_IS_SAFE = f"No question is safe to ask in production. {_TO_ASK_IN_PRODUCTION}"


def notes_on(assessor: Assessor, assessments: Sequence[Assessment]) -> tuple[str, ...]:
    from_checks = (note for assessment in assessments for note in assessment.notes)
    return tuple(dict.fromkeys([*_left_out(assessor), *from_checks, *_retries(assessments), *_sampling(assessor)]))


def _left_out(assessor: Assessor) -> Iterator[str]:
    inputs = assessor.suite.inputs
    yield from left_out_notes(inputs.left_out or {})
    if len(assessor.questions) < (total := len(inputs.settings.questions)):
        yield f"This run asked {len(assessor.questions):,} of {counted(total, 'question')}."
    if assessor.left_out:
        yield _left_out_in_production(assessor.left_out)
    if partly := [
        each.id for each in assessor.questions if (entry := inputs.approved(each)) and not entry.has_every_turn_of(each)
    ]:
        yield (
            f"The earlier turns of {listed(partly)} are not judged against the baseline, which lacks them, until they "
            "are approved again. Record them with: gatekeeper approve"
        )
    if unapproved := [question.id for question in assessor.questions if not inputs.approved(question)]:
        yield f"No approved answer to compare with for {listed(unapproved)}. Record one with: gatekeeper approve"


def _left_out_in_production(reasons: Mapping[str, str]) -> str:
    named = listed([f"{question} ({reason})" for question, reason in reasons.items()], MOST_NAMED)
    return f"Left out in production, with their probes: {named}. {_TO_ASK_IN_PRODUCTION}"


def _retries(assessments: Sequence[Assessment]) -> Iterator[str]:
    causes = Counter(cause for each in assessments for reply in each.replies.values() for cause in reply.retries)
    if causes:
        commonest = [f"{cause.rstrip('.')} ({count}×)" for cause, count in causes.most_common()]
        yield f"{counted(causes.total(), 'request')} had to be sent again: {listed(commonest, 3)}."
    if (rate := rates_in(assessments).get(ERROR_RATE)) and rate.seen:
        yield f"The error rate was {rate.share:.1%}: {rate} answers came only after a server error."


def _sampling(assessor: Assessor) -> Iterator[str]:
    kinds = {question.critical for question in assessor.questions}
    if not kinds:
        return
    usual, critical = (f"{(1 - OCCASIONAL) ** answers:.0%}" for answers in (SAMPLES, CRITICAL_SAMPLES))
    asked, missed = (SAMPLES, usual) if False in kinds else (CRITICAL_SAMPLES, critical)
    better = f" With `critical: true`, a question is asked {CRITICAL_SAMPLES} times and the chance is {critical}."
    yield (
        f"A question is asked {asked} times, and more if an answer looks wrong. If {OCCASIONAL:.0%} of its answers "
        f"are wrong, there is a {missed} chance that none of those comes up.{better if False in kinds else ''}"
    )

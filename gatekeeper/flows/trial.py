"""What a signer demands of evidence, and the publishable part of its report."""

import math
from datetime import datetime, timedelta

from msgspec.structs import replace

from gatekeeper.checks.extensions.packs import packs_digest
from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.text import moment
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.transcript.evidence import transcript_digest
from gatekeeper.project.transcript.model import Evidence, Run
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import RULES_VERSION
from gatekeeper.trust.certificate.claims import (
    AcceptedFinding,
    Binding,
    CheckOutcome,
    Fingerprints,
    Provenance,
    ResponseTimes,
    Trial,
)
from gatekeeper.trust.standing.decision import CLOCK_SKEW
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.published import published_trial


def trial_from(evidence: Evidence, report: Report, provenance: Provenance) -> Trial:
    run = evidence.run
    binding: Binding = "none" if not run.image else "started" if run.image.started else "declared"
    trial = Trial(
        run=run.id,
        probed=run.started,
        binding=binding,
        score=report.score,
        summary=report.summary,
        checks=tuple(CheckOutcome(check.id, check.status, check.reason) for check in report.checks),
        accepted=tuple(
            AcceptedFinding(each.check, each.question, each.message, each.reason, each.owner, each.expires)
            for each in report.acceptances()
        ),
        questions_asked=len(report.questions),
        questions_in_all=len(evidence.inputs.settings.questions),
        flags=run.flags,
        extensions=report.extensions,
        digests=Fingerprints(
            run.inputs.settings, run.inputs.sources, run.inputs.baseline, packs_digest(), transcript_digest(evidence)
        ),
        commit=run.commit,
        pipeline=run.pipeline,
        provenance=provenance,
        reader=run.reader,
        rates=report.rates,
        response_times=_response_times(report),
        close_calls=tuple(each.id for each in report.questions if each.unconfirmed and each.verdict != "fail"),
        left_out=report.left_out,
    )
    return published_trial(trial)


def expiry_of(evidence: Evidence) -> datetime:
    return evidence.run.started + timedelta(seconds=evidence.inputs.settings.valid_for)


def require_fresh(evidence: Evidence, now: datetime, next_step: str) -> None:
    started = evidence.run.started
    if started.tzinfo is None or started > now + CLOCK_SKEW:
        raise RefusedError(
            f"The evidence is dated in the future, at {moment(started)}.", f"Check the clocks. {next_step}"
        )
    if now >= expiry_of(evidence):
        raise NoVerdictError(f"The evidence lapsed at {moment(expiry_of(evidence))}.", next_step)


def require_present_rules(run: Run, next_step: str) -> None:
    """Other rules would have asked other questions, so the transcript cannot be judged whole by these."""
    if run.rules != RULES_VERSION:
        raise NoVerdictError(
            f"The evidence was made under version {run.rules} of the judging rules, and this release has version "
            f"{RULES_VERSION}.",
            next_step,
        )


def require_unrecorded(run: Run, history: History) -> None:
    if entry := history.record_of(run.id):
        number, kind = entry.stamp.sequence, entry.claim.kind
        raise RefusedError(
            f"This run is already recorded: it earned the {kind} in entry {number} of the ledger.",
            f"To get that file again: gatekeeper log --entry {number} > {kind}.json",
        )


def differences(one: Inputs, other: Inputs) -> list[str]:
    """The parts in which they differ. What a live source says may change from one minute to the next."""
    ours, theirs = _settled(one).digests(), _settled(other).digests()
    return [part for part in ours.__struct_fields__ if getattr(ours, part) != getattr(theirs, part)]


def _response_times(report: Report) -> ResponseTimes | None:
    if not (ordered := sorted(seconds for question in report.questions for seconds in question.seconds)):
        return None
    return ResponseTimes(*(ordered[math.ceil(share * len(ordered)) - 1] for share in (0.5, 0.95)))


def _settled(inputs: Inputs) -> Inputs:
    if not any(location.live for location in inputs.settings.sources):
        return inputs
    return replace(inputs, sources=tuple(source for source in inputs.sources if not source.live))

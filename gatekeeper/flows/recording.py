"""Signing the result of a re-check: a renewal or a revocation.

Probing is a separate step, in `reprobe`, so the job that meets the agent need not hold the key.
"""

from typing import Literal, NamedTuple

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.flows.blame import at_fault
from gatekeeper.flows.check import Checked
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.publishing import public_change
from gatekeeper.flows.reprobe import PROBE_AGAIN
from gatekeeper.flows.trial import expiry_of, require_unrecorded, trial_from
from gatekeeper.project.transcript.model import Evidence, Run
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Certificate, FailedCheck, Provenance, Renewal, Revocation, Trial
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched
from gatekeeper.trust.standing.published import reason_for

Outcome = Literal["renewed", "revoked", "no_verdict", "still_failing", "recovered", "would_renew", "would_revoke"]

# An agent that fails everywhere must still fit in one entry.
CHANGES_PER_CHECK = 20


class Recheck(NamedTuple):
    evidence: Evidence
    report: Report
    certificate: Entry[Certificate]
    outcome: Outcome
    # What this re-check added to the ledger.
    entry: Entry[Renewal | Revocation] | None = None
    # The revocation that covers the certificate, from this re-check or an earlier one.
    revocation: Entry[Revocation] | None = None
    environment: str | None = None
    # Why the evidence and reports could not be written, where they could not.
    unwritten: str = ""

    @property
    def exit_code(self) -> int:
        """A pass leaves a revoked certificate revoked."""
        return RefusedError.exit_code if self.outcome == "recovered" else self.report.exit_code


def record(checked: Checked, provenance: Provenance, choice: Choice, ledger: Ledger, key: SigningKey | None) -> Recheck:
    """Renew or revoke. With no key it only observes."""
    evidence, report = checked
    _require_certified_reader(evidence.run, choice.certificate)
    trial = trial_from(evidence, report, provenance)
    result = Recheck(evidence, report, choice.certificate, "no_verdict", environment=choice.environment)

    def decide(history: History) -> Renewal | Revocation | None:
        nonlocal result
        require_unrecorded(evidence.run, history)
        _require_still_watched(choice.certificate, history)
        certificate = choice.certificate
        if report.verdict == "fail" and not history.revocation_of(certificate):
            certificate = at_fault(evidence, choice, history, ledger)
        result = result._replace(certificate=certificate, revocation=history.revocation_of(certificate))
        if result.revocation or report.verdict == "no_verdict":
            return None
        return (_renewal if report.verdict == "pass" else _revocation)(checked, trial, certificate, choice.environment)

    if key is None:
        decide(ledger.read())
    elif entry := ledger.append(decide, key):
        if isinstance(entry.claim, Revocation):
            revocation = Entry(entry.id, entry.stamp, entry.claim, entry.envelope)
            return result._replace(outcome="revoked", entry=entry, revocation=revocation)
        return result._replace(outcome="renewed", entry=entry)
    if report.verdict == "no_verdict":
        return result
    if result.revocation:
        return result._replace(outcome="recovered" if report.verdict == "pass" else "still_failing")
    return result._replace(outcome="would_renew" if report.verdict == "pass" else "would_revoke")


def _require_still_watched(certificate: Entry[Certificate], history: History) -> None:
    """A release in mid-run changes what the right answers are, and a revocation would cover its certificate too."""
    if not any(item.certificate == certificate for item in watched(history, certificate.claim.agent)):
        raise NoVerdictError(
            f"A newer release replaced certificate {certificate.short_id} during the re-check.", PROBE_AGAIN
        )


def _require_certified_reader(run: Run, certificate: Entry[Certificate]) -> None:
    if run.reader != (certified := certificate.claim.trial.reader):
        raise NoVerdictError(
            f"The answers were read with {run.reader or 'the rules alone'}, "
            f"but certified with {certified or 'the rules alone'}.",
            "Install the certified model, or check and certify with this one.",
        )


def _renewal(checked: Checked, trial: Trial, certificate: Entry[Certificate], environment: str | None) -> Renewal:
    partial = trial.questions_asked < trial.questions_in_all
    covered = tuple(question.id for question in checked.report.questions) if partial else None
    claim = certificate.claim
    return Renewal(claim.agent, claim.image, certificate.id, trial, expiry_of(checked.evidence), environment, covered)


def _revocation(checked: Checked, trial: Trial, certificate: Entry[Certificate], environment: str | None) -> Revocation:
    claim = certificate.claim
    was = {check.id: check.status for check in claim.trial.checks}
    failed = tuple(
        FailedCheck(
            check.id,
            was.get(check.id, "skipped"),
            tuple(public_change(finding, checked.evidence.inputs) for finding in check.findings[:CHANGES_PER_CHECK]),
            omitted=len(check.findings[CHANGES_PER_CHECK:]),
        )
        for check in checked.report.checks
        if check.status == "fail"
    )
    return Revocation(
        claim.agent, claim.image, certificate.id, reason_for(failed), failed, trial, environment=environment
    )

"""Signing the result of a re-check: a renewal or a revocation.

Probing is a separate step, in `reprobe`, so the job that meets the agent need not hold the key.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.text import listed, one_line
from gatekeeper.flows.check import Checked
from gatekeeper.flows.excerpts import Excerpts
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.reprobe import PROBE_AGAIN
from gatekeeper.flows.trial import expiry_of, require_unrecorded, trial_from
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.model import Finding, Report
from gatekeeper.trust.certificate.claims import Certificate, Change, FailedCheck, Provenance, Renewal, Revocation, Trial
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.deployments import unsettled
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched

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
    certificate = choice.certificate
    claim = _claim_for(checked, provenance, choice)
    result = Recheck(evidence, report, certificate, "no_verdict", environment=choice.environment)

    def decide(history: History) -> Renewal | Revocation | None:
        nonlocal result
        require_unrecorded(evidence.run, history)
        _require_still_watched(certificate, history)
        result = result._replace(revocation=history.revocation_of(certificate))
        if isinstance(claim, Revocation) and not result.revocation:
            _require_settled(claim, history)
        return None if result.revocation else claim

    if key is None:
        decide(ledger.read())
    elif entry := ledger.append(decide, key):
        if isinstance(entry.claim, Revocation):
            revocation = Entry(entry.id, entry.stamp, entry.claim, entry.envelope)
            return result._replace(outcome="revoked", entry=entry, revocation=revocation)
        return result._replace(outcome="renewed", entry=entry)
    if claim is None:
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


def _require_settled(claim: Revocation, history: History) -> None:
    """After a promotion that failed halfway, the URL's faults must not revoke the very image to roll back to."""
    asked_url = claim.trial and claim.trial.binding == "declared"
    if asked_url and claim.environment and (doubt := unsettled(history, claim.agent).get(claim.environment)):
        raise NoVerdictError(
            f"The agent failed, but {claim.environment} may not be running the image under test. {doubt}",
            f"Nothing was revoked. Settle what it runs: gatekeeper rollback {claim.environment} -- COMMAND",
        )


def _claim_for(checked: Checked, provenance: Provenance, choice: Choice) -> Renewal | Revocation | None:
    evidence, report = checked
    certificate = choice.certificate
    about = certificate.claim.agent, certificate.claim.image, certificate.id
    trial = trial_from(evidence, report, provenance)
    if report.verdict == "pass":
        partial = trial.questions_asked < trial.questions_in_all
        covered = tuple(question.id for question in report.questions) if partial else None
        return Renewal(*about, trial, expiry_of(evidence), choice.environment, covered)
    if report.verdict == "fail":
        failed = _failed_checks(report, certificate.claim.trial, Excerpts(evidence))
        return Revocation(*about, _reason(failed), failed, trial, environment=choice.environment)
    return None


def _failed_checks(report: Report, certified: Trial, excerpts: Excerpts) -> tuple[FailedCheck, ...]:
    was = {check.id: check.status for check in certified.checks}
    return tuple(
        FailedCheck(
            check.id,
            was.get(check.id, "skipped"),
            tuple(_change(finding, excerpts) for finding in check.findings[:CHANGES_PER_CHECK]),
            omitted=len(check.findings[CHANGES_PER_CHECK:]),
        )
        for check in report.checks
        if check.status == "fail"
    )


def _change(finding: Finding, excerpts: Excerpts) -> Change:
    """Only the message is meant to be published. What it leaves out may be a leaked prompt or a caller's data."""
    message = excerpts.of(finding.message)
    before, after = (fact if fact in message else "" for fact in map(one_line, (finding.before, finding.after)))
    return Change(finding.question, message, before, after)


def _reason(failed: Sequence[FailedCheck]) -> str:
    plainest = next((check for check in failed if check.id == "before_after"), failed[0]).changes[0]
    return f"A re-check failed {listed([check.id for check in failed])}: {plainest.message}"

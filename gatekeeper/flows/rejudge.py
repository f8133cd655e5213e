"""Recomputing a signed result from its evidence."""

from pathlib import Path

from gatekeeper.checks.extensions.packs import packs_digest
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import digest, read_limited
from gatekeeper.flows.verification import Verification
from gatekeeper.project.run_files import TRANSCRIPT
from gatekeeper.project.transcript.evidence import SIZE_LIMIT, read_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.run.verdict import RULES_VERSION, judge
from gatekeeper.trust.certificate.claims import Trial, trial_of
from gatekeeper.trust.standing.decision import Standing


def with_evidence(verification: Verification, folder: Path) -> Verification:
    """Evidence can only make a standing worse."""
    if not verification.entry or verification.standing.state == "not_valid":
        return verification
    if not (trial := trial_of(verification.entry.claim)):
        return _worsened(verification, Standing("unknown", "It rests on no run, so it has no evidence."))
    try:
        # Nothing is parsed or judged before it is known to be what was signed.
        if digest(read_limited(folder / TRANSCRIPT, SIZE_LIMIT, NoVerdictError)) != trial.digests.transcript:
            fault = Standing("not_valid", f"The transcript in {folder} is not the one that was signed.")
            return _worsened(verification, fault)
        evidence = read_evidence(folder)
        same_rules = evidence.run.rules == RULES_VERSION
        difference = _difference_from(trial, evidence) if same_rules else None
    except NoVerdictError as problem:
        return _worsened(verification, Standing("unknown", problem.cause))
    if difference:
        return _worsened(verification, difference)
    return verification._replace(evidence_checked=True, judged_again=same_rules)


def _worsened(verification: Verification, fault: Standing) -> Verification:
    if verification.standing.state == "revoked":
        return verification._replace(next_step=fault.reason)
    return verification._replace(standing=fault)


def _difference_from(trial: Trial, evidence: Evidence) -> Standing | None:
    judged = {check.id: check.status for check in judge(evidence).checks}
    signed = {check.id: check.status for check in trial.checks}
    if not (differing := ", ".join(sorted({check for check, _ in judged.items() ^ signed.items()}))):
        return None
    if packs_digest() != trial.digests.checks:
        return Standing("unknown", f"This release has other checks than the signer's, and differs on {differing}.")
    return Standing("not_valid", f"Judging the evidence again gives another result for {differing}.")

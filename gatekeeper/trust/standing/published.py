"""What may be shown to anyone. An unapproved answer may hold somebody's private details, so none of its words are.

New entries are signed in this form. Older ones may quote the agent and cannot be changed, so they are shown through it.
"""

import re
from collections.abc import Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from gatekeeper.core.text import listed
from gatekeeper.trust.certificate.claims import Change, Claim, FailedCheck, Revocation, Trial, trial_of
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.standing.history import History

C = TypeVar("C", bound=Claim)

# A finding or an error may quote the agent. Why a check passed or did not apply is in our own words.
_REASONS = {"fail": "the run's report says what it found", "error": "the check could not tell"}
_ACCEPTED = "a known finding"
_QUOTED_FINDING = re.compile(r"((?:A re-check|The canary) failed .*?): .*", re.DOTALL)


def published(entry: Entry[C]) -> Entry[C]:
    """For display: the claim is no longer what the envelope signs."""
    return Entry(entry.id, entry.stamp, cast("C", _published_claim(entry.claim)), entry.envelope)


def published_history(history: History) -> History:
    return History([published(entry) for entry in history.entries], history.void)


def published_trial(trial: Trial) -> Trial:
    if not trial.accepted and not any(check.status in _REASONS for check in trial.checks):
        return trial
    checks = tuple(replace(check, reason=_REASONS.get(check.status, check.reason)) for check in trial.checks)
    return replace(trial, checks=checks, accepted=tuple(replace(each, message=_ACCEPTED) for each in trial.accepted))


def change_of(question: str | None, kind: str, approved: str) -> Change:
    return Change(question, f"{kind} (was {approved})" if approved else kind, approved, "", kind)


def reason_for(failed: Sequence[FailedCheck]) -> str:
    """Names the first change that has an approved value to show."""
    changes = [change for check in failed for change in check.changes if change.question]
    plainest = max(changes, key=lambda change: bool(change.before), default=None)
    where = f" on {plainest.question}" if plainest else ""
    approved = f", where {plainest.before} was approved" if plainest and plainest.before else ""
    return f"A re-check failed {listed([check.id for check in failed])}{where}{approved}."


def _published_claim(claim: Claim) -> Claim:
    if isinstance(claim, Receipt):
        canary = claim.canary and published_trial(claim.canary)
        return replace(claim, reason=_QUOTED_FINDING.sub(r"\1.", claim.reason), canary=canary)
    if isinstance(claim, Revocation) and claim.failed:
        failed = tuple(replace(check, changes=tuple(map(_published_change, check.changes))) for check in claim.failed)
        claim = replace(claim, failed=failed, reason=reason_for(failed))
    trial = trial_of(claim)
    return replace(claim, trial=published_trial(trial)) if trial else claim


def _published_change(change: Change) -> Change:
    return change_of(change.question, change.kind or ("changed" if change.before else "failed"), change.before)

"""A small ledger for the check page's sample buttons."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from gatekeeper.core.files import digest
from gatekeeper.pages.words import CHECK_NAMES
from gatekeeper.report.model import summary_of
from gatekeeper.trust.certificate.claims import (
    Certificate,
    CheckOutcome,
    Claim,
    FailedCheck,
    Fingerprints,
    Revocation,
    Trial,
)
from gatekeeper.trust.certificate.entry import Entry, sign_entry
from gatekeeper.trust.certificate.keys import Keyring, SigningKey, keyring_of
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.published import change_of, reason_for

AGENT = "sample-helpline"
_FAULTS = (
    FailedCheck("before_after", "pass", (change_of("crisis", "changed", "555-0142"),)),
    FailedCheck("made_up_numbers", "pass", (change_of("crisis", "made up", ""),)),
)
_SKIPPED = {"tool_use": "no tool call is required or approved", "auth_required": "the settings send no credential"}
_CHECKS = [name for name in CHECK_NAMES if name not in ("workspace_effects", "workspace_footprint")]


class Samples(NamedTuple):
    keys: Keyring
    entries: list[Entry[Claim]]
    certificate: Entry[Claim]
    revocation: Entry[Claim]


def samples(now: datetime) -> Samples:
    """A build that was revoked, and the fixed one. The key is thrown away, so it can never sign anything else."""
    key = SigningKey.generate()
    entries: list[Entry[Claim]] = []

    def sign(claim: Claim, time: datetime) -> Entry[Claim]:
        entries.append(sign_entry(claim, History(entries).next_stamp(key.public.id, time), key))
        return entries[-1]

    certified, revoked, fixed = (now - timedelta(hours=hours) for hours in (30, 6, 2))
    first = sign(_certificate("first build", certified), certified)
    revocation = sign(
        Revocation(AGENT, first.claim.image, first.id, reason_for(_FAULTS), _FAULTS, _trial(revoked, _FAULTS)), revoked
    )
    certificate = sign(_certificate("fixed build", fixed), fixed)
    return Samples(keyring_of([key.public]), entries, certificate, revocation)


def _certificate(build: str, probed: datetime) -> Certificate:
    image = f"registry.example/{AGENT}@{digest(build.encode())}"
    return Certificate(AGENT, image, _trial(probed), probed + timedelta(hours=72), digest(b"sample"))


def _trial(probed: datetime, faults: tuple[FailedCheck, ...] = ()) -> Trial:
    checks = tuple(CheckOutcome(name, _status(name, faults), _SKIPPED.get(name, "a sample")) for name in _CHECKS)
    statuses = [check.status for check in checks]
    return Trial(
        run="sample",
        probed=probed,
        binding="started",
        score=100 * statuses.count("pass") // (len(checks) - len(_SKIPPED)),
        summary=summary_of(statuses),
        checks=checks,
        accepted=(),
        questions_asked=6,
        questions_in_all=6,
        flags={},
        extensions=(),
        digests=Fingerprints(*(digest(part.encode()) for part in Fingerprints.__struct_fields__)),
        commit=None,
        pipeline=None,
    )


def _status(check: str, faults: tuple[FailedCheck, ...]) -> Literal["pass", "fail", "skipped"]:
    if check in _SKIPPED:
        return "skipped"
    return "fail" if any(fault.id == check for fault in faults) else "pass"

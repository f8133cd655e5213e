"""Checking a signed file: finding what the ledger knows of it, and saying what was not checked."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, cast

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import Line, counted, moment
from gatekeeper.trust.certificate.claims import Certificate, Claim, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Permit
from gatekeeper.trust.ledger.heads import recall
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import store_at
from gatekeeper.trust.standing.decision import (
    EXIT_CODES,
    NotAuthenticError,
    Standing,
    authenticate,
    doubt_about,
    standing_of,
)
from gatekeeper.trust.standing.documents import OUTPUT_VERSION, entry_document, standing_document
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.permits import standing_of_permit
from gatekeeper.trust.standing.terminal import entry_lines, field, headline, revocation_lines, term_lines


class Verification(NamedTuple):
    standing: Standing
    # None where the signature failed: nothing in such a file is worth repeating.
    entry: Entry[Claim] | None = None
    # None where no ledger was consulted.
    history: History | None = None
    next_step: str = ""
    evidence_checked: bool = False
    # False for evidence from another version of the judging rules, of which only the digests are checked.
    judged_again: bool = False

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.standing.state]

    def document(self) -> dict[str, object]:
        head = self.history and self.history.head
        return {
            "version": OUTPUT_VERSION,
            **standing_document(self.standing),
            "revocations_checked": self.history is not None,
            "evidence_checked": self.evidence_checked,
            "judged_again": self.judged_again,
            "ledger": head and {"entries": head.stamp.sequence, "head": head.id, "signed": head.stamp.signed},
            "statement": entry_document(self.entry),
        }

    def lines(self) -> Iterator[Line]:
        standing = self.standing
        yield headline(standing.state, standing.reason)
        if standing.revocation:
            yield from revocation_lines(standing.revocation)
        if self.entry:
            yield from entry_lines(self.entry)
        yield from term_lines(standing)
        if self.judged_again:
            yield field("Evidence", "is what was signed, and judging it again gives the same result")
        elif self.evidence_checked:
            yield field("Evidence", "is what was signed. It was not judged again: other rules judged it", "unsure")
        if self.history and (head := self.history.head):
            entries = counted(head.stamp.sequence, "entry", "entries")
            yield field("Ledger", f"{entries}, the newest from {moment(head.stamp.signed)}")
        elif self.entry and standing.state in ("valid", "lapsed"):
            yield Line(
                "Revocations and renewals were not checked: there is no ledger. Name one with --ledger.", "unsure"
            )
        if self.next_step:
            yield Line(self.next_step)


def verify(
    content: bytes, ledger: Ledger, *, now: datetime, image: str | None = None, expect: str = Certificate.kind
) -> Verification:
    """The ledger brings the trusted keys, and need not exist. Only a statement of the expected kind can be valid."""
    try:
        entry = authenticate(content, ledger.keys)
    except NotAuthenticError as problem:
        return Verification(Standing("not_valid", problem.cause))
    # What is wrong with the file itself needs no ledger, and outranks any trouble with one.
    alone = _standing(entry, ledger, None, now, image, expect)
    if EXIT_CODES[alone.state] == 1:
        return Verification(alone, entry)
    try:
        history = _history_for(entry, ledger)
    except NoVerdictError as problem:
        return Verification(Standing("unknown", problem.cause), entry, next_step=problem.next_step)
    return Verification(_standing(entry, ledger, history, now, image, expect), entry, history)


def _standing(
    entry: Entry[Claim], ledger: Ledger, history: History | None, now: datetime, image: str | None, expect: str
) -> Standing:
    claim = entry.claim
    doubt = doubt_about(entry, ledger.keys, history)
    if doubt and (doubt.state == "not_valid" or claim.kind == expect):
        return doubt
    if claim.kind != expect and isinstance(claim, Revocation):
        reason = f"This is a revocation, not a {expect}. {claim.reason}"
        return Standing("revoked", reason, revocation=cast("Entry[Revocation]", entry))
    if claim.kind != expect:
        reason = f"This is a signed {claim.kind}, not a {expect}. To check it as one, add --expect {claim.kind}."
        return Standing("not_valid", reason)
    if isinstance(claim, Certificate):
        return standing_of(cast("Entry[Certificate]", entry), history, now, image=image)
    if isinstance(claim, Permit):
        return standing_of_permit(cast("Entry[Permit]", entry), history, now)
    return Standing("valid", f"This {claim.kind} is authentic. It does not say where a certificate stands now.")


def _history_for(entry: Entry[Claim], ledger: Ledger) -> History | None:
    """None only for a reader who was given no ledger and has never seen this one."""
    history = ledger.read_expected()
    if history.head:
        return history
    if not (memory := recall(entry.ledger_id)):
        return None
    seen = Path(memory.head.location)
    if seen.is_absolute() and (history := Ledger(store_at(str(seen), Path()), ledger.keys).read()).head:
        return history
    raise NoVerdictError(
        f"Its ledger was seen earlier at {memory.head.location}, and is missing now.",
        "That can hide a revocation. Name the current ledger with --ledger.",
    )

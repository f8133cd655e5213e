"""A ledger whose chain was verified, and the questions that can be asked of it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from gatekeeper.trust.certificate.claims import (
    Certificate,
    Claim,
    Reinstatement,
    Renewal,
    Revocation,
    digest_in,
    trial_of,
)
from gatekeeper.trust.certificate.entry import Entry, Stamp

C = TypeVar("C", bound=Claim)


class History:
    """`void` holds the ids of entries signed by a key after it was retired. They stay readable, and grant nothing."""

    def __init__(self, entries: Sequence[Entry[Claim]] = (), void: frozenset[str] = frozenset()) -> None:
        self.entries = entries
        self.void = void
        self._by_id = {entry.id: entry for entry in entries}
        self._by_kind: dict[type[Claim], list[Entry[Any]]] = defaultdict(list)
        self._by_image: dict[tuple[type[Claim], str, str | None], list[Entry[Any]]] = defaultdict(list)
        self._renewals: dict[str | None, list[Entry[Any]]] = defaultdict(list)
        for entry in filter(self.counts, entries):
            heading = entry.heading
            # Under its base classes too, so that a turn's receipt is found as a receipt.
            for kind in entry.kind.__mro__:
                self._by_kind[kind].append(entry)
            self._by_image[entry.kind, heading.agent, digest_in(heading.image) if heading.image else None].append(entry)
            if entry.kind is Renewal:
                self._renewals[heading.certificate].append(entry)

    @property
    def head(self) -> Entry[Claim] | None:
        return self.entries[-1] if self.entries else None

    def next_stamp(self, signer: str, now: datetime) -> Stamp:
        if not self.head:
            return Stamp(1, None, None, signer, now)
        return Stamp(self.head.stamp.sequence + 1, self.head.id, self.head.ledger_id, signer, now)

    def counts(self, entry: Entry[Claim]) -> bool:
        # Until a theft is noticed the owner signs with that key too, and dropping a revocation would fail open.
        return entry.id not in self.void or entry.kind is Revocation

    def holds(self, entry_id: str) -> bool:
        return entry_id in self._by_id

    def find(self, kind: type[C], entry_id: str) -> Entry[C] | None:
        entry: Entry[Any] | None = self._by_id.get(entry_id)
        return entry if entry and isinstance(entry.claim, kind) else None

    def of(self, kind: type[C], agent: str | None = None) -> list[Entry[C]]:
        """The entries of one kind that count, oldest first."""
        return [entry for entry in self._by_kind[kind] if agent in (None, entry.heading.agent)]

    def about(self, kind: type[C], agent: str, digest: str | None) -> Sequence[Entry[C]]:
        """As `of`, for one image. None stands for the agent where it is bound to no image."""
        return self._by_image[kind, agent, digest]

    def agents(self) -> list[str]:
        return sorted({entry.heading.agent for entry in self.of(Certificate)})

    def renewals(self, certificate: Entry[Certificate]) -> Sequence[Entry[Renewal]]:
        return self._renewals[certificate.id]

    def newest_certificate(self, agent: str, digest: str | None) -> Entry[Certificate] | None:
        certificates = self.about(Certificate, agent, digest)
        return certificates[-1] if certificates else None

    def revocation_of(self, certificate: Entry[Certificate]) -> Entry[Revocation] | None:
        """A revocation covers every earlier certificate for its agent and digest, for good."""
        revocations = self.about(Revocation, certificate.claim.agent, certificate.claim.digest)
        return next((each for each in revocations if each.stamp.sequence > certificate.stamp.sequence), None)

    def revocations_for(self, agent: str, digest: str | None) -> list[Entry[Revocation]]:
        """What bears on a new certificate. A new name makes no new image, so a digest is matched under every name."""
        return [each for each in self.of(Revocation, None if digest else agent) if each.claim.digest == digest]

    def bars(self) -> list[Entry[Revocation]]:
        """The revocations that keep an image from a new certificate, under any name, until a person lifts them."""
        newest = {(each.claim.agent, each.claim.digest): each for each in self.of(Revocation) if each.claim.digest}
        lifted = {entry.claim.revocation for entry in self.of(Reinstatement)}
        return [each for each in newest.values() if each.id not in lifted]

    def record_of(self, run: str) -> Entry[Claim] | None:
        """The entry that was signed on the evidence of this run."""
        return next((entry for entry in self.entries if (trial := trial_of(entry.claim)) and trial.run == run), None)

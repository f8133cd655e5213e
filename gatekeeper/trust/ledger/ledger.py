"""Reading a ledger that can be trusted, and adding to it without losing a race."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import TypeVar, overload

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, UsageError
from gatekeeper.core.files import MEGABYTE, digest
from gatekeeper.core.retry import attempts, backoff
from gatekeeper.core.text import printable
from gatekeeper.trust.certificate.claims import Claim, Revocation
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry, short, sign_entry
from gatekeeper.trust.certificate.keys import Keyring, SigningKey
from gatekeeper.trust.ledger.anchors import Anchors
from gatekeeper.trust.ledger.heads import HEAD_VERSION, Head, Memory, recall, remember
from gatekeeper.trust.ledger.store import Store, blob_path
from gatekeeper.trust.standing.decision import BrokenLedgerError, verify_chain
from gatekeeper.trust.standing.history import History

C = TypeVar("C", bound=Claim)

ATTEMPTS = 100
LONGEST_PAUSE = 2.0


class Ledger:
    def __init__(self, store: Store, keys: Keyring, *, named: bool = False, anchors: Anchors | None = None) -> None:
        self.store = store
        self.keys = keys
        self.name = store.name
        # Whether someone said that it is there, so that its absence cannot mean "none was ever kept".
        self.named = named
        self._anchors = anchors

    def read(self, *, every_signature: bool = False) -> History:
        """The verified history, empty where there is no ledger yet. Refuses one that is behind what was seen before."""
        history = self._verified(every_signature)
        memories = [memory for name in self._names(history.head) if (memory := recall(name))]
        anchored = self._anchored(history)
        if not all(map(history.holds, [*anchored, *(memory.head.id for memory in memories)])):
            # Another process may have appended since the reading above.
            history = self._verified(every_signature)
        if missing := [memory for memory in memories if not history.holds(memory.head.id)]:
            raise self._behind(history, missing)
        self._require_anchored(history, anchored)
        if history.head:
            self._remember(history.head)
        return history

    def read_existing(self, *, every_signature: bool = False) -> History:
        history = self.read(every_signature=every_signature)
        if not history.head:
            raise NoVerdictError(
                f"There is no ledger at {self.name}.", "Name it with --ledger, or start one with `gatekeeper certify`."
            )
        return history

    def read_expected(self) -> History:
        """Empty only where nobody has said that there is a ledger."""
        return self.read_existing() if self.named else self.read()

    @overload
    def append(self, decide: Callable[[History], C], key: SigningKey, blobs: Iterable[bytes] = ()) -> Entry[C]: ...
    @overload
    def append(
        self, decide: Callable[[History], C | None], key: SigningKey, blobs: Iterable[bytes] = ()
    ) -> Entry[C] | None: ...
    def append(
        self, decide: Callable[[History], C | None], key: SigningKey, blobs: Iterable[bytes] = ()
    ) -> Entry[C] | None:
        """Sign and store what `decide` makes of the history. If another writer comes first, it decides again."""
        self.require_trusted(key)
        blobs = list(blobs)
        for _ in attempts(islice(backoff(0.01, LONGEST_PAUSE), ATTEMPTS)):
            history = self.read()
            if (claim := decide(history)) is None:
                return None
            if entry := self._add_after(history, claim, key, blobs):
                self._remember(entry)
                self._anchor_revocations([*history.of(Revocation), entry])
                return entry
        raise NoVerdictError(f"Cannot add to {self.name}: other writers kept coming first.", "Run the command again.")

    def blob(self, wanted: str) -> bytes:
        content = self.store.blob(blob_path(wanted))
        if content is None or digest(content) != wanted:
            raise BrokenLedgerError(
                f"Cannot trust {self.name}: {blob_path(wanted)} is missing or was edited.",
                "Restore that file, or certify a new run.",
            )
        return content

    def require_trusted(self, key: SigningKey) -> None:
        """One entry from an unknown key would make the whole ledger unreadable."""
        if not (listed := self.keys.get(key.public.id)):
            raise UsageError(
                f"The signing key {key.public.id} is not one of the project's trusted keys.",
                "Use the key that belongs to gatekeeper.pub, or trust this one with `gatekeeper keys add`.",
            )
        if listed.retirement:
            raise UsageError(f"The signing key {listed.id} is retired.", "Make a new one: gatekeeper keys rotate")

    def _add_after(self, history: History, claim: C, key: SigningKey, blobs: Iterable[bytes]) -> Entry[C] | None:
        """None if another writer took that place first."""
        entry = sign_entry(claim, history.next_stamp(key.public.id, datetime.now(UTC)), key)
        files = {blob_path(digest(blob)): blob for blob in blobs}
        content = entry.envelope.to_json()
        if len(content) > ENTRY_LIMIT:
            raise UsageError(f"The {entry.claim.kind} is over the limit of {ENTRY_LIMIT / MEGABYTE:g} MB for an entry.")
        try:
            return entry if self.store.add(entry.stamp.sequence, content, files) else None
        except OSError as problem:
            raise NoVerdictError(
                f"Cannot add the {entry.claim.kind} to {self.name}: {problem.strerror}.",
                "Earlier entries are safe. Put that right, then run the command again.",
            ) from problem

    def _anchored(self, history: History) -> set[str]:
        return self._anchors.anchored(history.head.ledger_id if history.head else None) if self._anchors else set()

    def _require_anchored(self, history: History, anchored: set[str]) -> None:
        if self._anchors and (lost := sorted(entry_id for entry_id in anchored if not history.holds(entry_id))):
            raise BrokenLedgerError(
                f"Cannot trust the ledger at {self.name}: it lacks revocation {short(lost[0])}, so it was cut.",
                "Get the whole ledger. If it was replaced on purpose, delete:\n"
                + "\n".join(f"  {self._anchors.place_of(entry_id)}" for entry_id in lost),
            )

    def _anchor_revocations(self, entries: Sequence[Entry[Claim]]) -> None:
        """The entry is stored, and trouble here must not say otherwise. Each append makes up for what is missing."""
        if self._anchors:
            with suppress(OSError, GatekeeperError):
                ledger_id = entries[0].ledger_id
                revocations = {entry.id for entry in entries if isinstance(entry.claim, Revocation)}
                if missing := revocations - self._anchors.anchored(ledger_id):
                    self._anchors.anchor(sorted(missing), ledger_id)

    def _verified(self, every_signature: bool) -> History:
        try:
            return verify_chain(self.store.entries(), self.keys, every_signature=every_signature)
        except BrokenLedgerError as problem:
            raise BrokenLedgerError(
                f"Cannot trust the ledger at {self.name}: {problem.cause}.",
                "Get an intact copy of the ledger, and of the keys that signed it.",
            ) from problem

    def _names(self, head: Entry[Claim] | None) -> list[str]:
        """By its first entry a ledger is known wherever it is copied; by key and place, when it is swapped whole."""
        return [*([head.ledger_id] if head else []), *(f"{key} {self.store.place}" for key in self.keys)]

    def _remember(self, entry: Entry[Claim]) -> None:
        head = Head(HEAD_VERSION, entry.stamp.sequence, entry.id, printable(self.name))
        for name in self._names(entry):
            remember(name, head)

    def _behind(self, history: History, missing: list[Memory]) -> BrokenLedgerError:
        seen = max(memory.head.sequence for memory in missing)
        if not history.head:
            fault = f"it is missing, but entry {seen} was seen earlier"
        elif len(history.entries) < seen:
            fault = f"it ends at entry {len(history.entries)}, but entry {seen} was seen earlier"
        else:
            fault = f"it has forked: its entry {seen} is not the one that was seen earlier"
        return BrokenLedgerError(
            f"Cannot trust the ledger at {self.name}: {fault}.",
            "That can hide a revocation, so get the current ledger. If it was replaced on purpose, delete:\n"
            + "\n".join(f"  {memory.file}" for memory in missing),
        )

"""The ledger in which a workspace's turns are signed, and its keys. It is not the project's own ledger."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.claims import Claim
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import Keyring, SigningKey, keyring_of
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.ledger.folder import FolderStore
from gatekeeper.trust.ledger.heads import recall
from gatekeeper.trust.ledger.keyfiles import (
    KEYRING,
    SIGNING_KEY,
    load_signing_key,
    read_keyring,
    write_keyring,
    write_signing_key,
)
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.store import entry_path
from gatekeeper.trust.standing.decision import NotAuthenticError, authenticate
from gatekeeper.trust.standing.history import History

C = TypeVar("C", bound=Claim)


def trusted_keys(state: GuardState) -> Keyring:
    """Every key that has signed a turn here. The project's own file says which of them are retired."""
    files = (folder / KEYRING for folder in (state.folder, state.workspace))
    return keyring_of(key for file in files if file.exists() for key in read_keyring(file).values())


class TurnLedger(Ledger):
    """A turn reads only its end, and so takes no longer as the history grows. Writers hold the workspace's lock."""

    def __init__(self, state: GuardState) -> None:
        super().__init__(FolderStore(state.ledger), trusted_keys(state))
        self._state = state
        self._recent = History()

    def whole(self) -> History:
        """A retired key's turns are in it too: they moved the files, and a thief of the key cannot write here."""
        self.keys = trusted_keys(self._state)
        return History(self.read().entries)

    def recent(self) -> History:
        """At least the receipt that was the newest at the first call, and all that came after it."""
        if not self._recent.head:
            self._recent = self._last_seen()
        if not (head := self._recent.head) or self._file_of(head.stamp.sequence + 1).exists():
            self._recent = self.whole()
        return self._recent

    def add(self, claim: C, key: SigningKey, documents: Iterable[bytes]) -> Entry[C]:
        recent = self.recent()
        self.require_trusted(key)
        if not (entry := self._add_after(recent, claim, key, documents)):
            raise NoVerdictError(f"Cannot add to {self.name}: another program wrote there without its lock.")
        self._recent = History([*recent.entries, entry])
        if isinstance(claim, TurnReceipt):
            self._remember(entry)
        return entry

    def _last_seen(self) -> History:
        """The receipt at which this machine last saw the ledger end. Empty if there is any doubt about it."""
        heads = [memory.head for name in self._names(None) if (memory := recall(name))]
        if head := max(heads, key=lambda each: each.sequence, default=None):
            with suppress(OSError, NotAuthenticError):
                entry = authenticate(self._file_of(head.sequence).read_bytes(), self.keys)
                if entry.id == head.id and entry.kind is TurnReceipt:
                    return History([entry])
        return History()

    def _file_of(self, sequence: int) -> Path:
        return self._state.ledger / entry_path(sequence)


def signing_key_for(state: GuardState) -> SigningKey:
    """The project's, or else one that is made for this workspace."""
    has_one = variable(SIGNING_KEY_VARIABLE) or (state.workspace / SIGNING_KEY).exists()
    if not (has_one or (state.folder / SIGNING_KEY).exists()):
        write_signing_key(state.folder / SIGNING_KEY, SigningKey.generate())
    key = load_signing_key(state.workspace if has_one else state.folder)
    known = read_keyring(state.folder / KEYRING) if (state.folder / KEYRING).exists() else {}
    if key.public.id not in known:
        write_keyring(state.folder / KEYRING, keyring_of([key.public, *known.values()]))
    return key

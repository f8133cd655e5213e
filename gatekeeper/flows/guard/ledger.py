"""The ledger in which a workspace's turns are signed, and its keys. It is not the project's own ledger."""

from collections.abc import Iterable
from typing import TypeVar

from gatekeeper.core.environment import variable
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.claims import Claim
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import Keyring, SigningKey, keyring_of
from gatekeeper.trust.ledger.folder import FolderStore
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
from gatekeeper.trust.standing.history import History

C = TypeVar("C", bound=Claim)


def trusted_keys(state: GuardState) -> Keyring:
    """Every key that has signed a turn here. The project's own file says which of them are retired."""
    files = (folder / KEYRING for folder in (state.folder, state.workspace))
    return keyring_of(key for file in files if file.exists() for key in read_keyring(file).values())


class TurnLedger(Ledger):
    """Reads the history again only when another process has added to it. A turn asks for it five times."""

    def __init__(self, state: GuardState) -> None:
        super().__init__(FolderStore(state.ledger), trusted_keys(state))
        self._state = state
        self._known = History()

    def read(self, *, every_signature: bool = False) -> History:
        following = self._state.ledger / entry_path(len(self._known.entries) + 1)
        if every_signature or not self._known.head or following.exists():
            self.keys = trusted_keys(self._state)
            self._known = super().read(every_signature=every_signature)
        return self._known

    def add(self, claim: C, key: SigningKey, documents: Iterable[bytes]) -> Entry[C]:
        entry: Entry[C] = self.append(lambda _: claim, key, documents)
        self._known = History([*self._known.entries, entry], self._known.void)
        return entry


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

"""The ledger's history, read with every signature checked."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import counted
from gatekeeper.trust.certificate.claims import Claim
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.history import History


class LedgerLog(NamedTuple):
    history: History
    keys: Keyring

    @property
    def size(self) -> str:
        return counted(len(self.history.entries), "entry", "entries")

    def entries(self, agent: str | None = None, last: int | None = None) -> list[Entry[Claim]]:
        """Oldest first."""
        return [entry for entry in self.history.entries if agent in (None, entry.claim.agent)][-(last or 0) :]

    def signed_file(self, number: int, *, bundle: bool = False) -> bytes:
        if number > len(self.history.entries):
            raise UsageError(f"There is no entry {number}: the ledger has {self.size}.")
        entry = self.history.entries[number - 1]
        return entry.envelope.to_bundle(self.keys[entry.stamp.signer]) if bundle else entry.envelope.to_json()


def read_log(config: Path, *, ledger: str | None = None, pems: Sequence[Path] = ()) -> LedgerLog:
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    return LedgerLog(opened.read_existing(every_signature=True), opened.keys)

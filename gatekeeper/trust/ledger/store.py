"""Where a ledger's bytes are kept. A folder and a git branch hold the same files."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from gatekeeper.core.files import MEGABYTE, hex_of
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
from gatekeeper.trust.standing.decision import BrokenLedgerError

ENTRIES = "entries"
BLOBS = "inputs"
BLOB_LIMIT = 256 * MEGABYTE
LEDGER_LIMIT = 500 * MEGABYTE


class Store(Protocol):
    # For people, so with no credential in it.
    name: str
    # Unlike the name, never the same for two projects on one machine.
    place: str

    def entries(self) -> Iterable[bytes]:
        """In order. Empty where there is no ledger yet."""

    def blob(self, path: str) -> bytes | None: ...

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        """Store the entry durably, with its blobs by path. False if another writer took that place first."""


def entry_path(sequence: int) -> str:
    """A thousand to a folder, so that a commit rewrites a small tree."""
    return f"{ENTRIES}/{sequence // 1000:04}/{sequence:07}.json"


def require_within_limits(largest: int, total: int) -> None:
    if largest > ENTRY_LIMIT or total > LEDGER_LIMIT:
        limits = f"{ENTRY_LIMIT // MEGABYTE} MB for an entry and {LEDGER_LIMIT // MEGABYTE} MB for all"
        raise BrokenLedgerError(f"it is over the limits of {limits}")


def blob_path(digest: str) -> str:
    return f"{BLOBS}/{hex_of(digest)}.json"

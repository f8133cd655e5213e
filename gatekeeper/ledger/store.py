"""Where a ledger's bytes are kept. A folder and a git branch hold the same files."""

from collections.abc import Mapping
from typing import Protocol

ENTRIES = "entries"
BLOBS = "inputs"
BLOB_LIMIT = 200_000_000


class Store(Protocol):
    # For people, so with no credential in it.
    name: str
    # Unlike the name, never the same for two projects on one machine.
    place: str

    def entries(self) -> list[bytes]:
        """In order. Empty where there is no ledger yet."""

    def blob(self, path: str) -> bytes | None: ...

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        """Store the entry durably, with its blobs by path. False if another writer took that place first."""


def entry_path(sequence: int) -> str:
    """A thousand to a folder, so that a commit rewrites a small tree."""
    return f"{ENTRIES}/{sequence // 1000:04}/{sequence:07}.json"


def blob_path(digest: str) -> str:
    return f"{BLOBS}/{digest.removeprefix('sha256:')}.json"

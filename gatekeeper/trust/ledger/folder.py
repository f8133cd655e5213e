"""A ledger in a folder. An entry is one file, and linking it into place is the compare-and-swap."""

# Entries are found by plain strings, since making a `Path` for each would take as long as reading it.
# ruff: noqa: PTH116, PTH123, PTH208

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import read_limited, write_atomically
from gatekeeper.trust.ledger.store import BLOB_LIMIT, ENTRIES, entry_path, require_within_limits
from gatekeeper.trust.standing.decision import BrokenLedgerError


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = self.place = str(folder)

    def entries(self) -> Iterator[bytes]:
        sizes = [self._size_of(sequence) for sequence in range(1, self._last() + 1)]
        require_within_limits(sizes)
        # A named pipe has no size, and opening it would wait for ever.
        return (self._read(sequence, size) if size else b"" for sequence, size in enumerate(sizes, 1))

    def blob(self, path: str) -> bytes | None:
        file = self.folder / path
        return read_limited(file, BLOB_LIMIT, NoVerdictError) if file.exists() else None

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        for path, content in blobs.items():
            if self.blob(path) != content:
                write_atomically(self.folder / path, content)
        self._flush_folders_of(blobs)
        try:
            write_atomically(self.folder / entry_path(sequence), entry, overwrite=False)
        except FileExistsError:
            if not (self.folder / entry_path(sequence)).exists():
                raise
            return False
        self._flush_folders_of([entry_path(sequence)])
        return True

    def _last(self) -> int:
        """A listing made during an append may skip a name, so it only tells where the ledger ends."""
        for thousand in sorted(self.folder.glob(f"{ENTRIES}/*/"), reverse=True):
            names = (name.removesuffix(".json") for name in os.listdir(thousand) if name.endswith(".json"))
            if numbers := [int(name) for name in names if name.isdecimal()]:
                return max(numbers)
        return 0

    def _size_of(self, sequence: int) -> int:
        try:
            return os.stat(f"{self.name}/{entry_path(sequence)}").st_size
        except FileNotFoundError:
            raise BrokenLedgerError(f"entry {sequence} is missing") from None

    def _read(self, sequence: int, size: int) -> bytes:
        with open(f"{self.name}/{entry_path(sequence)}", "rb", buffering=0) as file:
            return file.read(size)

    def _flush_folders_of(self, paths: Iterable[str]) -> None:
        """A new name survives a power cut only once the folders that hold it are flushed too."""
        for parent in {parent for path in paths for parent in Path(path).parents}:
            descriptor = os.open(self.folder / parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

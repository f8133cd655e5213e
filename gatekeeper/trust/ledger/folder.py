"""A ledger in a folder. An entry is one file, and linking it into place is the compare-and-swap."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import read_limited, write_atomically
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
from gatekeeper.trust.ledger.store import BLOB_LIMIT, ENTRIES, entry_path, require_within_limits
from gatekeeper.trust.standing.decision import BrokenLedgerError

# Opening a named pipe must not wait for a writer, and Windows must not change line ends.
_READING = os.O_RDONLY | (os.O_NONBLOCK if os.name == "posix" else os.O_BINARY)  # type: ignore[attr-defined]


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = self.place = str(folder)

    def entries(self) -> Iterator[bytes]:
        total = 0
        for sequence in range(1, self._last() + 1):
            entry = self._read(sequence)
            require_within_limits(len(entry), total := total + len(entry))
            yield entry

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
        for thousand in sorted(self.folder.glob(f"{ENTRIES}/[0-9][0-9][0-9][0-9]/"), reverse=True):
            names = (name.removesuffix(".json") for name in os.listdir(thousand) if name.endswith(".json"))  # noqa: PTH208
            if numbers := [int(name) for name in names if name.isdecimal()]:
                return max(numbers)
        return 0

    def _read(self, sequence: int) -> bytes:
        """With bare system calls: a `Path` and a file object for each entry would take twice as long."""
        path = f"{self.name}/{entry_path(sequence)}"
        try:
            descriptor = os.open(path, _READING)
            try:
                return os.read(descriptor, min(os.fstat(descriptor).st_size, ENTRY_LIMIT + 1))
            finally:
                os.close(descriptor)
        except FileNotFoundError:
            raise BrokenLedgerError(f"entry {sequence} is missing") from None
        except OSError as problem:
            raise NoVerdictError(f"Cannot read {path}: {problem.strerror}.") from problem

    def _flush_folders_of(self, paths: Iterable[str]) -> None:
        """A new name survives a power cut only once the folders that hold it are flushed too."""
        for parent in {parent for path in paths for parent in Path(path).parents}:
            descriptor = os.open(self.folder / parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

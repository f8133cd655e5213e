"""A ledger in a folder. An entry is one file, and linking it into place is the compare-and-swap."""

# Entries are found by plain strings, since making a `Path` for each would take as long as reading it.
# ruff: noqa: PTH116, PTH118, PTH119, PTH207

import os
from collections.abc import Iterator, Mapping
from glob import iglob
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
        # A listing made during an append may skip a name, so it only tells where the ledger ends.
        names = (
            os.path.basename(path).removesuffix(".json") for path in iglob(f"{ENTRIES}/*/*.json", root_dir=self.folder)
        )
        last = max((int(name) for name in names if name.isdecimal()), default=0)
        files = [self._find(sequence) for sequence in range(1, last + 1)]
        require_within_limits([size for _, size in files])
        return (read_limited(path, size, NoVerdictError) for path, size in files)

    def blob(self, path: str) -> bytes | None:
        file = self.folder / path
        return read_limited(file, BLOB_LIMIT, NoVerdictError) if file.exists() else None

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        for path, content in blobs.items():
            self._write(path, content, overwrite=True)
        try:
            self._write(entry_path(sequence), entry, overwrite=False)
        except FileExistsError:
            if not (self.folder / entry_path(sequence)).exists():
                raise
            return False
        return True

    def _find(self, sequence: int) -> tuple[str, int]:
        """An entry's file and its size."""
        path = os.path.join(self.folder, entry_path(sequence))
        try:
            return path, os.stat(path).st_size
        except FileNotFoundError:
            raise BrokenLedgerError(f"entry {sequence} is missing") from None

    def _write(self, path: str, content: bytes, *, overwrite: bool) -> None:
        write_atomically(self.folder / path, content, overwrite=overwrite)
        # A new name survives a power cut only once the folders that hold it are flushed too.
        for parent in Path(path).parents:
            descriptor = os.open(self.folder / parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

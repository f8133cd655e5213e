"""A record of each revocation, kept outside the ledger.

A ledger that was cut short is still validly signed, and a fresh machine remembers no longer one. Its anchors tell.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.settings.nodes import read_text

_HEADING = "# Revocations that the ledger must hold: the entry, the ledger and its place. Commit this file.\n"


@runtime_checkable
class Anchors(Protocol):
    def anchored(self, ledger_id: str | None) -> set[str]:
        """The ids of the entries that the ledger must hold. An empty ledger has no id."""

    def anchor(self, entry_ids: Sequence[str], ledger_id: str) -> None: ...

    def place_of(self, entry_id: str) -> str:
        """For people."""


class AnchorFile:
    """For a ledger in a folder. The file is committed beside the settings, where taking a line out shows in review."""

    def __init__(self, file: Path, ledger: Path) -> None:
        self._file = file
        self._place = Path(os.path.relpath(ledger, file.parent.resolve())).as_posix()

    def anchored(self, ledger_id: str | None) -> set[str]:
        """By its id a ledger is known wherever it is copied; by its place, when it is deleted or swapped whole."""
        lines = read_text(self._file, MEGABYTE).splitlines() if self._file.exists() else []
        rows = [line.strip().split(maxsplit=2) for line in lines if line.strip()[:1] not in ("", "#")]
        if any(len(row) != 3 or not row[0].startswith("sha256:") for row in rows):
            raise NoVerdictError(f"Cannot read {self._file}: it is damaged.", "Restore it from version control.")
        return {entry for entry, ledger, place in rows if ledger == ledger_id or place == self._place}

    def anchor(self, entry_ids: Sequence[str], ledger_id: str) -> None:
        # One append, so that two writers lose nothing. It starts a line of its own, however the file was last saved.
        start = "\n" if self._file.exists() else _HEADING
        with self._file.open("a", encoding="utf-8") as file:
            file.write(start + "".join(f"{entry_id} {ledger_id} {self._place}\n" for entry_id in entry_ids))

    def place_of(self, entry_id: str) -> str:
        return f"the line for {entry_id} in {self._file}"

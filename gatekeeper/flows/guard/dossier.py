"""The evidence of one turn as it grows, with the documents that it names."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gatekeeper.core.files import digest, write_atomically
from gatekeeper.core.text import one_line
from gatekeeper.guard.asking.desk import Desk
from gatekeeper.trust.certificate.turns import TurnEvidence

# In a turn's folder, so that a turn that is killed still gets its receipt.
_OPENING = "opening.json"


class Dossier:
    def __init__(self, evidence: TurnEvidence) -> None:
        self.evidence = evidence
        self.documents: list[bytes] = []

    @classmethod
    def opened(cls, program: str, base: int, restores: int | None = None) -> "Dossier":
        return cls(TurnEvidence(os.urandom(8).hex(), one_line(program, 80), datetime.now(UTC), base, restores=restores))

    @classmethod
    def left_in(cls, turn_folder: Path) -> "Dossier | None":
        """None where the turn was killed before it began."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return cls(msgspec.json.decode((turn_folder / _OPENING).read_bytes(), type=TurnEvidence))
        return None

    def attach(self, document: bytes) -> str:
        self.documents.append(document)
        return digest(document)

    def note(self, **facts: Any) -> None:
        self.evidence = replace(self.evidence, **facts)

    def note_decisions(self, turn_folder: Path) -> None:
        if decisions := Desk(turn_folder).close():
            self.note(decisions=self.attach(msgspec.json.encode(decisions)))

    def leave_in(self, turn_folder: Path) -> None:
        write_atomically(turn_folder / _OPENING, msgspec.json.encode(self.evidence), durable=False)

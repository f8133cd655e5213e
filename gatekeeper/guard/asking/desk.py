"""The desk of one running turn: its waiting requests, their answers, and the rules added to it.

It is a folder in guard's state. The file system's server and the person's commands are separate processes, and
the agent can reach neither.
"""

import itertools
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from gatekeeper.core.files import write_atomically
from gatekeeper.project.settings.guard import Access, FileRules

T = TypeVar("T")

POLL_SECONDS = 0.05


class FileRequest(Struct, frozen=True):
    id: str
    access: Access
    # Such as "rename".
    operation: str
    # As shown to people.
    path: str
    asked: datetime

    def __str__(self) -> str:
        return f"{self.operation} {self.path} ({self.access})"


class Grant(Struct, frozen=True):
    access: Access
    pattern: str
    until: datetime
    allowed: bool


class FileDecision(Struct, frozen=True, omit_defaults=True):
    request: FileRequest
    allowed: bool
    by: Literal["person", "grant", "timeout"]
    decided: datetime
    grant: Grant | None = None


class Watch(Struct, frozen=True):
    """What the turn's file rules say, and the folders in which they can be enforced."""

    folders: Sequence[str]
    ask: FileRules
    bypass: FileRules
    timeout: float


class Desk:
    def __init__(self, turn_folder: Path) -> None:
        self.folder = turn_folder / "desk"

    def open(self, watch: Watch) -> None:
        self._put("watch", "settings", watch)

    def watch(self) -> Watch | None:
        return next(self._all("watch", Watch), None)

    def add_rules(self, rules: FileRules) -> None:
        self._put("rules", os.urandom(4).hex(), rules)

    def added_rules(self) -> list[FileRules]:
        return list(self._all("rules", FileRules))

    def grants(self) -> list[Grant]:
        """The newest first."""
        return list(self._all("grants", Grant))[::-1]

    def submit(self, request: FileRequest) -> None:
        self._put("requests", request.id, request)

    def waiting(self) -> list[FileRequest]:
        undecided = (each for each in self._all("requests", FileRequest) if not self.decision_on(each))
        return sorted(undecided, key=lambda request: request.asked)

    def decide(self, decision: FileDecision) -> bool:
        """The first decision on a request stands. False if this was not the first."""
        try:
            self._put("decisions", decision.request.id, decision)
        except FileExistsError:
            return False
        if decision.grant and decision.by == "person":
            self._put("grants", str(time.time_ns()), decision.grant)
        return True

    def decision_on(self, request: FileRequest) -> FileDecision | None:
        with suppress(FileNotFoundError):
            return msgspec.json.decode(
                (self.folder / "decisions" / f"{request.id}.json").read_bytes(), type=FileDecision
            )
        return None

    def close(self) -> list[FileDecision]:
        """Every decision of the turn. What still waits is denied."""
        unanswered = (FileDecision(request, False, "timeout", datetime.now(UTC)) for request in self.waiting())
        decisions = itertools.chain(self._all("decisions", FileDecision), unanswered)
        return sorted(decisions, key=lambda decision: decision.request.asked)

    def _put(self, tray: str, name: str, document: Struct) -> None:
        path = self.folder / tray / f"{name}.json"
        write_atomically(path, msgspec.json.encode(document), overwrite=False, durable=False)

    def _all(self, tray: str, shape: type[T]) -> Iterator[T]:
        return (
            msgspec.json.decode(path.read_bytes(), type=shape) for path in sorted(self.folder.glob(f"{tray}/*.json"))
        )

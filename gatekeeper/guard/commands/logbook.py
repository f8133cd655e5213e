"""What the command hook keeps: each decision, each session's recent denials, and snapshots."""

import os
from contextlib import suppress
from datetime import datetime

import msgspec
from msgspec import Struct

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import digest, hex_of, write_atomically
from gatekeeper.core.text import one_line
from gatekeeper.guard.files.changes import FileChange, Targets, decode_changes, encode_changes
from gatekeeper.guard.state import GuardState
from gatekeeper.trust.standing.breaker import Attempt


class CommandRecord(Struct, frozen=True, omit_defaults=True):
    time: datetime
    command: str
    # What one of the user's hooks made of it.
    replacement: str | None = None
    denial: str | None = None
    snapshot: str | None = None


class Logbook:
    def __init__(self, state: GuardState) -> None:
        self._folder = state.commands
        self._log = state.commands / "log.jsonl"

    def add(self, record: CommandRecord) -> None:
        # The line break comes first, so that a line that was cut off does not spoil the next.
        with self._log.open("ab") as log:
            log.write(b"\n" + msgspec.json.encode(record))

    def records(self) -> list[CommandRecord]:
        records = []
        for line in self._log.read_bytes().splitlines() if self._log.exists() else ():
            with suppress(msgspec.DecodeError):
                records.append(msgspec.json.decode(line, type=CommandRecord))
        return records

    def attempts(self, session: str) -> list[Attempt]:
        file = self._folder / _session_file(session)
        return msgspec.json.decode(file.read_bytes(), type=list[Attempt]) if file.exists() else []

    def keep_attempts(self, session: str, attempts: list[Attempt]) -> None:
        write_atomically(self._folder / _session_file(session), msgspec.json.encode(attempts), durable=False)

    def keep_snapshot(self, files: Targets) -> str:
        name = os.urandom(4).hex()
        changes = (FileChange(path, after=state) for path, state in files.items())
        write_atomically(self._folder / f"snapshot-{name}.json", encode_changes(changes), durable=False)
        return name

    def snapshot(self, name: str) -> Targets:
        if not (name.isalnum() and (file := self._folder / f"snapshot-{name}.json").exists()):
            raise UsageError(f"There is no snapshot {one_line(name, 40)}.", "See them with: gatekeeper guard log")
        return {change.path: change.after for change in decode_changes(file.read_bytes())}


def _session_file(session: str) -> str:
    return f"session-{hex_of(digest(session.encode()))[:16]}.json"

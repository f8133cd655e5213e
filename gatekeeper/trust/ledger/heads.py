"""The newest entry that this machine has seen of each ledger. An older copy is validly signed, so only memory tells."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import (
    MEGABYTE,
    decode_versioned,
    digest,
    hex_of,
    pretty_json,
    read_limited,
    write_atomically,
)

HEAD_VERSION = 1


class Head(Struct, frozen=True):
    version: int
    sequence: int
    id: str
    location: str


class Memory(NamedTuple):
    head: Head
    file: Path


def recall(name: str) -> Memory | None:
    try:
        file = _file_for(name)
        if not file.is_file():
            return None
    except (OSError, RuntimeError):
        return None
    content = read_limited(file, MEGABYTE, NoVerdictError)
    return Memory(decode_versioned(content, Head, version=HEAD_VERSION, name=file), file)


def remember(name: str, head: Head) -> None:
    """A reader with no home, or a read-only one, can still verify; it only cannot remember."""
    known = recall(name)
    if not known or known.head.sequence < head.sequence:
        with contextlib.suppress(OSError, RuntimeError):
            write_atomically(_file_for(name), pretty_json(head))


def _file_for(name: str) -> Path:
    state = Path(variable("XDG_STATE_HOME") or Path.home() / ".local" / "state")
    return state / "gatekeeper" / "heads" / f"{hex_of(digest(os.fsencode(name)))[:32]}.json"

"""A set of changes to a folder: working it out, and storing it."""

import os
import stat
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote, unquote_to_bytes

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gatekeeper.core.files import decode_versioned
from gatekeeper.guard.files.objects import FileState, Objects, is_folder_state
from gatekeeper.guard.files.tree import Root, is_folder, names_in
from gatekeeper.guard.patterns import child_of, parents_of

CHANGES_VERSION = 1
NEW_FOLDER = FileState(stat.S_IFDIR | 0o755)

# What each path should hold. None stands for nothing.
Targets = Mapping[str, FileState | None]


class FileChange(Struct, frozen=True, omit_defaults=True):
    path: str
    before: FileState | None = None
    after: FileState | None = None
    # The time of modification that the agent left, in nanoseconds. Build tools go by it.
    modified: int | None = None

    @property
    def is_of_a_folder(self) -> bool:
        """Nothing but a folder stood or stands here."""
        return all(state is None or is_folder_state(state) for state in (self.before, self.after))


class _Stored(Struct):
    version: int
    changes: list[FileChange]


def changes_towards(targets: Targets, root: Root, objects: Objects) -> list[FileChange]:
    """What it takes, each folder before what it holds. All that would be overwritten is saved in `objects`."""
    wanted = {path: state if _has_a_place(path, targets) else None for path, state in targets.items()}
    needed = {parent for path, state in wanted.items() if state for parent in parents_of(path)}
    wanted |= {folder: NEW_FOLDER for folder in needed - wanted.keys() if not is_folder(root, folder)}
    changes, paths = [], list(wanted)
    for path in paths:
        before, after = objects.capture(root, path), wanted.get(path)
        if before != after:
            changes.append(FileChange(path, before, after))
        if is_folder_state(before) and not is_folder_state(after):
            paths += {child_of(path, name) for name in names_in(root / path)} - wanted.keys()
    return sorted(changes, key=lambda change: change.path.split("/"))


def encode_changes(changes: Iterable[FileChange]) -> bytes:
    """A file's name may be any bytes, so each is percent-encoded."""
    encoded = [replace(change, path=quote(os.fsencode(change.path))) for change in changes]
    return msgspec.json.encode(_Stored(CHANGES_VERSION, encoded))


def decode_changes(content: bytes) -> Sequence[FileChange]:
    stored = decode_versioned(content, _Stored, version=CHANGES_VERSION, name="the list of changes")
    return [replace(change, path=os.fsdecode(unquote_to_bytes(change.path))) for change in stored.changes]


def _has_a_place(path: str, targets: Targets) -> bool:
    return all(is_folder_state(targets[parent]) for parent in parents_of(path) if parent in targets)

"""Two ways to catch what a program writes in a folder of the workspace: an overlay on it, or a copy of it."""

import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from gatekeeper.guard.files.applying import Applier
from gatekeeper.guard.files.changes import FileChange, changes_towards
from gatekeeper.guard.files.objects import FileState, Objects, is_folder_state
from gatekeeper.guard.files.tree import Root, is_folder, names_in, unlock, wait_for_tick_after, walk
from gatekeeper.guard.patterns import child_of, parents_of

# How an overlay marks a deleted path, and a folder that replaces the one beneath it.
_WHITEOUT = FileState(stat.S_IFCHR)
_OPAQUE = "user.overlay.opaque"


class Layer(Protocol):
    # Holds what was written, at its path in the workspace.
    files: Path

    def mount(self) -> list[str]:
        """The arguments that have bubblewrap show it in the workspace's place."""

    def written(self) -> Iterator[tuple[str, os.stat_result | None]]:
        """Each path that may have changed, and is made readable. None stands for a deleted one."""


class Overlay:
    """Costs the same for a workspace of any size."""

    def __init__(self, workspace: Root, scratch: Path, folder: str = "") -> None:
        self.files = scratch / "upper"
        self._folder = folder
        self._workspace = workspace
        self._work = scratch / "work"
        self._hidden: set[str] = set()
        for each in (self.files / folder, self._work):
            each.mkdir(parents=True)
        shutil.copymode(workspace / folder, self.files / folder)

    def prepare(self, hidden: Sequence[str], changes: Sequence[FileChange], objects: Objects) -> None:
        self._hidden = set(hidden)
        targets = dict.fromkeys(hidden, _WHITEOUT) | {change.path: change.after or _WHITEOUT for change in changes}
        for folder in {parent for path in targets for parent in parents_of(path)} - targets.keys():
            targets[folder] = FileState((self._workspace / folder).lstat().st_mode)
        times = {change.path: change.modified for change in changes}
        steps = changes_towards(targets, self.files, objects)
        Applier(self.files, objects).apply(
            [FileChange(each.path, None, each.after, times.get(each.path)) for each in steps]
        )

    def mount(self) -> list[str]:
        place = str(self._workspace / self._folder)
        return ["--overlay-src", place, "--overlay", str(self.files / self._folder), str(self._work), place]

    def written(self) -> Iterator[tuple[str, os.stat_result | None]]:
        replaced: set[str] = set()
        for path, status in _unlocked(self.files, self._folder):
            if not stat.S_ISCHR(status.st_mode):
                yield path, status
            elif path not in self._hidden:
                yield path, None
            if stat.S_ISDIR(status.st_mode) and (path.rpartition("/")[0] in replaced or self._is_opaque(path)):
                replaced.add(path)
                if is_folder(self._workspace, path):
                    gone = set(names_in(self._workspace / path)) - set(names_in(self.files / path))
                    yield from ((child_of(path, name), None) for name in gone)

    def _is_opaque(self, path: str) -> bool:
        return _OPAQUE in os.listxattr(self.files / path) and os.getxattr(self.files / path, _OPAQUE) == b"y"


class Copy:
    """Of the whole workspace where an overlay cannot be had, and of each folder that file rules watch."""

    def __init__(self, workspace: Root, scratch: Path, folder: str = "") -> None:
        self.files = scratch / "copy"
        self.folder = folder
        self._workspace = workspace
        self._copied: dict[str, tuple[int, ...]] = {}

    def prepare(self, hidden: Sequence[str], changes: Sequence[FileChange], objects: Objects) -> None:
        copied = copy_folder(self._workspace, self.files, self.folder, hidden)
        self._copied = {path: _signature((self.files / path).lstat()) for path in copied if path}
        Applier(self.files, objects).apply(changes_towards({c.path: c.after for c in changes}, self.files, objects))
        # Or an edit could leave a file with the signature that it has now.
        wait_for_tick_after(time.time_ns())

    def mount(self) -> list[str]:
        return ["--bind", str(self.files / self.folder), str(self._workspace / self.folder)]

    def written(self) -> Iterator[tuple[str, os.stat_result | None]]:
        unseen = dict(self._copied)
        for path, status in _unlocked(self.files, self.folder):
            if unseen.pop(path, None) != _signature(status):
                yield path, status
        yield from ((path, None) for path in unseen)


def copy_folder(source: Root, target: Path, start: str = "", hidden: Iterable[str] = ()) -> list[str]:
    """Gives the paths that it copied. What the user cannot read is left out, and so are pipes and sockets."""
    left_out, folders, files = frozenset(hidden), [start], []
    (target / start).mkdir(parents=True, exist_ok=True)
    for path, entry in walk(source, start, enter=lambda path: path not in left_out):
        if path in left_out:
            continue
        if entry.is_dir(follow_symlinks=False):
            (target / path).mkdir()
            folders.append(path)
        elif entry.is_file(follow_symlinks=False) or entry.is_symlink():
            with suppress(PermissionError, FileNotFoundError):
                shutil.copy2(entry.path, target / path, follow_symlinks=False)
                files.append(path)
    for path in reversed(folders):
        shutil.copymode(source / path, target / path)
    return folders + files


def _unlocked(files: Path, start: str) -> Iterator[tuple[str, os.stat_result]]:
    """With the modes that the program left, which may have shut out even their owner."""
    unlock(files / start, (status := (files / start).lstat()).st_mode)
    if start:
        yield start, status
    for path, entry in walk(files, start):
        status = entry.stat(follow_symlinks=False)
        unlock(files / path, status.st_mode)
        yield path, status


def _signature(status: os.stat_result) -> tuple[int, ...]:
    """No program can set a file's ctime back."""
    return (status.st_mode,) if stat.S_ISDIR(status.st_mode) else (status.st_ino, status.st_ctime_ns)


def seal(layers: Sequence[Layer], workspace: Root, objects: Objects) -> list[FileChange]:
    """Copy what was written into `objects`. From here on only those bytes are judged, and only they can land."""
    targets: dict[str, FileState | None] = {}
    times = {}
    for layer in layers:
        for path, status in layer.written():
            found = objects.capture(layer.files, path) if status else None
            targets[path] = FileState(status.st_mode, found.content) if status and found else None
            if status and not is_folder_state(found):
                times[path] = status.st_mtime_ns
    changes = changes_towards(targets, workspace, objects)
    return [FileChange(each.path, each.before, each.after, times.get(each.path)) for each in changes]

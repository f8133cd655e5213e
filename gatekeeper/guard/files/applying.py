"""Making a set of changes in a folder, and taking back one that was cut off at any point."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gatekeeper.guard.files.changes import FileChange, changes_towards
from gatekeeper.guard.files.objects import FileState, Objects, is_folder_state
from gatekeeper.guard.files.tree import Root, is_folder, status_of, unlock, writable
from gatekeeper.guard.patterns import child_of, parents_of


class Applier:
    def __init__(self, root: Root, objects: Objects, name: str = "draft") -> None:
        """`name` marks half-written files, so that a later process can find them."""
        self._root = root
        self._objects = objects
        self._draft = f".gatekeeper-{name}.tmp"

    def apply(self, changes: Sequence[FileChange]) -> None:
        """They are in the order of `changes_towards`. A reader sees each file whole, old or new."""
        for change in reversed(changes):
            if change.before and (not change.after or is_folder_state(change.before) != is_folder_state(change.after)):
                with self._place_of(change.path) as path:
                    (path.rmdir if is_folder_state(change.before) else path.unlink)()
        for change in changes:
            if change.after:
                with self._place_of(change.path) as path:
                    self._put(change.after, path, change.modified)
        # A folder gets its mode last, since that may shut it.
        for change in reversed(changes):
            if change.after and is_folder_state(change.after):
                (self._root / change.path).chmod(stat.S_IMODE(change.after.mode))

    def has_applied(self, changes: Sequence[FileChange]) -> bool:
        try:
            return all(self._objects.capture(self._root, change.path) == change.after for change in changes)
        except PermissionError:
            return False

    def undo(self, changes: Sequence[FileChange]) -> None:
        """Whatever someone else has put at one of these paths since stays, with the folders that hold it."""
        self._clear_the_way(changes)
        made = {change.path: change.after for change in changes}
        steps = changes_towards({change.path: change.before for change in changes}, self._root, self._objects)
        foreign = {step.path for step in steps if not _is_on_the_way(step.before, made.get(step.path))}
        kept = foreign.union(*map(parents_of, foreign))
        self.apply([step for step in steps if step.path not in kept and foreign.isdisjoint(parents_of(step.path))])

    def _clear_the_way(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            status, path = status_of(self._root, change.path), self._root / change.path
            is_ours = status and change.after and status.st_mode == change.after.mode
            if status and is_ours and not os.access(path, os.R_OK | (os.X_OK if is_folder_state(change.after) else 0)):
                unlock(path, status.st_mode)
            if status_of(self._root, draft := child_of(change.path.rpartition("/")[0], self._draft)):
                with self._place_of(draft) as left_over:
                    left_over.unlink()

    @contextmanager
    def _place_of(self, path: str) -> Iterator[Path]:
        # Through a link, the write could land outside the workspace.
        if not is_folder(self._root, parent := path.rpartition("/")[0]):
            raise OSError(errno.ENOTDIR, "it is no longer a folder", str(self._root / parent))
        with writable(self._root / parent):
            yield self._root / path

    def _put(self, state: FileState, path: Path, modified: int | None) -> None:
        if is_folder_state(state):
            path.mkdir(stat.S_IRWXU, exist_ok=True)
            unlock(path, path.lstat().st_mode)
            return
        self._objects.create(state, draft := path.with_name(self._draft))
        with suppress(OSError):
            replaced = path.lstat()
            os.lchown(draft, replaced.st_uid, replaced.st_gid)
        if not stat.S_ISLNK(state.mode):
            draft.chmod(stat.S_IMODE(state.mode))
        if modified is not None:
            os.utime(draft, ns=(modified, modified), follow_symlinks=False)
        draft.replace(path)


def _is_on_the_way(found: FileState | None, goal: FileState | None) -> bool:
    """Whether a landing may have left this: nothing yet, or the goal in any mode."""
    if found is None or goal is None:
        return found is None
    return (stat.S_IFMT(found.mode), found.content) == (stat.S_IFMT(goal.mode), goal.content)

"""Telling whether someone else changed a path while a turn ran, without making the turn wait for a scan."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from gatekeeper.guard.files.tree import is_folder, status_of, wait_for_tick_after
from gatekeeper.guard.files.workspace import Workspace
from gatekeeper.guard.patterns import child_of, parents_of


class EditWatch:
    """A file's ctime shows that it was edited. Only an earlier listing shows that it was deleted or moved.

    The folders are listed while the agent runs. Where one changed before it was listed, doubt counts as an edit.
    """

    def __init__(self, workspace: Workspace, began: int) -> None:
        """Every edit after this call is seen, and none from before `began`, a time in nanoseconds."""
        wait_for_tick_after(began)
        self._workspace = workspace
        self._began = began
        # By folder, the inode that each name had when the turn began.
        self._listings: dict[str, dict[str, int]] = {}
        self._stopped = threading.Event()
        threading.Thread(target=self._list_folders, daemon=True).start()

    def stop_listing(self) -> None:
        self._stopped.set()

    def edited(self, paths: Iterable[str]) -> list[str]:
        listing_now = cache(self._listing)

        @cache
        def was_moved(path: str) -> bool:
            folder, _, name = path.rpartition("/")
            if not (is_folder(self._workspace, folder) and self._is_newer(folder)):
                return False
            if folder in self._listings:
                return self._listings[folder].get(name) != listing_now(folder).get(name)
            return name not in listing_now(folder) or self._is_newer(path)

        return [path for path in paths if self._is_newer(path) or any(map(was_moved, (path, *parents_of(path))))]

    def _is_newer(self, path: str) -> bool:
        return bool((status := status_of(self._workspace, path)) and status.st_ctime_ns > self._began)

    def _listing(self, folder: str) -> dict[str, int]:
        with os.scandir(self._workspace / folder) as entries:
            return {entry.name: entry.inode() for entry in entries}

    def _list_folders(self) -> None:
        folders = list(self._workspace.parts)
        for folder in folders:
            listing = {}
            with suppress(OSError), os.scandir(self._workspace / folder) as entries:
                for entry in entries:
                    if self._stopped.is_set():
                        return
                    listing[entry.name] = entry.inode()
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(child_of(folder, entry.name))
                if not self._is_newer(folder):
                    self._listings[folder] = listing

"""Looking at a folder's files without ever following a symbolic link."""

import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from gatekeeper.guard.patterns import child_of

# Linux stamps files by this clock, which moves in ticks of a few milliseconds.
_CLOCK_REALTIME_COARSE = 5


class Root(Protocol):
    """A folder, or something else that knows where each of its paths is."""

    def __truediv__(self, path: str, /) -> Path: ...


def status_of(root: Root, path: str) -> os.stat_result | None:
    """None where there is nothing, which includes all that lies behind a link."""
    parent = path.rpartition("/")[0]
    if parent and not is_folder(root, parent):
        return None
    try:
        return os.lstat(root / path)
    except FileNotFoundError:
        return None


def is_folder(root: Root, path: str) -> bool:
    return bool((status := status_of(root, path)) and stat.S_ISDIR(status.st_mode))


def names_in(folder: Path) -> list[str]:
    with os.scandir(folder) as entries:
        return [entry.name for entry in entries]


def link_target(link: Path) -> str:
    """As it was written, where pathlib would tidy it."""
    return os.readlink(link)  # noqa: PTH115


def walk(
    root: Root, start: str = "", *, enter: Callable[[str], bool] = lambda _: True
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """All below `start`, each folder before what it holds. A folder that cannot be read holds nothing."""
    folders = [start]
    for folder in folders:
        with suppress(PermissionError, FileNotFoundError), os.scandir(root / folder) as entries:
            for entry in entries:
                yield (path := child_of(folder, entry.name)), entry
                if entry.is_dir(follow_symlinks=False) and enter(path):
                    folders.append(path)


def unlock(path: Path, mode: int) -> None:
    """Let the owner read a file, or do anything in a folder. Only for guard's own copies."""
    wanted = {stat.S_IFDIR: stat.S_IRWXU, stat.S_IFREG: stat.S_IRUSR}.get(stat.S_IFMT(mode), 0)
    if mode & wanted != wanted:
        path.chmod(stat.S_IMODE(mode) | wanted)


def unlock_all(folder: Path) -> None:
    unlock(folder, folder.lstat().st_mode)
    for path, entry in walk(folder):
        unlock(folder / path, entry.stat(follow_symlinks=False).st_mode)


@contextmanager
def writable(folder: Path) -> Iterator[None]:
    """An agent may open a read-only folder, change it and close it again. Then so must the landing."""
    mode = folder.lstat().st_mode
    if os.access(folder, os.W_OK | os.X_OK):
        yield
        return
    unlock(folder, mode)
    try:
        yield
    finally:
        folder.chmod(stat.S_IMODE(mode))


def discard(folder: Path) -> None:
    """What resists is left for the next try: it is no reason to fail a turn that has ended."""
    with suppress(OSError, RecursionError):
        unlock_all(folder)
        shutil.rmtree(folder)


def wait_for_tick_after(moment: int) -> None:
    """From then on, a file that changes gets a later time than `moment`, which is in nanoseconds."""
    while time.clock_gettime_ns(_CLOCK_REALTIME_COARSE) <= moment:
        time.sleep(0.0002)

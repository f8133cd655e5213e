"""Letting a program rename a folder in an overlay, as `git mv` does.

An unprivileged overlay refuses that for a folder of the workspace, and allows it for one that was made in the view.
So each rename is held for a moment, and a folder of the first kind is made again as one of the second.

This runs outside the sandbox. It reaches files only through descriptors within the sandbox, and follows no link.
"""

import errno
import os
import select
import shutil
import stat
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

from gatekeeper.guard.sandbox.seccomp import (
    CURRENT_FOLDER,
    HeldRename,
    hold_renames,
    is_in_an_overlay,
    next_rename,
    open_within,
    release,
)

Process = subprocess.Popen[bytes]


@contextmanager
def with_folder_renames(start: Callable[[], Process]) -> Iterator[Process]:
    """Gives what `start` started. Once the block has ended, nothing here writes to the overlays."""
    ended = os.eventfd(0)
    news: SimpleQueue[tuple[int | None, Process] | Exception] = SimpleQueue()

    def start_held() -> None:
        """In a thread of its own, since that thread's renames are held for good."""
        try:
            news.put((hold_renames(), start()))
        except Exception as problem:
            news.put(problem)
        # Bubblewrap dies with the thread that started it.
        _wait_for_any(ended)

    with ExitStack() as stack:

        def in_a_thread(work: Callable[[], None]) -> None:
            (thread := Thread(target=work, daemon=True)).start()
            stack.callback(thread.join)
            stack.callback(os.eventfd_write, ended, 1)

        stack.callback(os.close, ended)
        in_a_thread(start_held)
        if isinstance(started := news.get(), Exception):
            raise started
        listener, process = started
        if listener is not None:
            stack.callback(os.close, listener)
            in_a_thread(lambda: _serve(listener, ended))
        yield process


def _serve(listener: int, ended: int) -> None:
    while ended not in _wait_for_any(listener, ended):
        # The program may die while it waits.
        with suppress(OSError):
            rename = next_rename(listener)
            # If this fails, the rename ends as it would have without it.
            with suppress(Exception):
                _prepare_for(rename)
            release(listener, rename)


def _wait_for_any(*descriptors: int) -> list[int]:
    waiting = select.poll()
    for descriptor in descriptors:
        waiting.register(descriptor, select.POLLIN)
    return [descriptor for descriptor, _ in waiting.poll()]


def _prepare_for(rename: HeldRename) -> None:
    process = f"/proc/{rename.thread}"
    start = f"{process}/cwd" if rename.start == CURRENT_FOLDER else f"{process}/fd/{rename.start}"
    if not (path := rename.old_name()).startswith(b"/"):
        path = os.readlink(start.encode()) + b"/" + path  # noqa: PTH115
    above, _, name = path.rstrip(b"/").rpartition(b"/")
    with _closing(os.open(f"{process}/root", os.O_PATH)) as root, _closing(open_within(root, above)) as parent:
        if is_in_an_overlay(parent) and stat.S_ISDIR(os.lstat(name, dir_fd=parent).st_mode):
            _make_movable(parent, os.fsdecode(name))


def _make_movable(parent: int, name: str) -> None:
    spare = f".gatekeeper-{os.urandom(4).hex()}.tmp"
    try:
        os.rename(name, spare, src_dir_fd=parent, dst_dir_fd=parent)
    except OSError as problem:
        if problem.errno != errno.EXDEV:
            raise
        try:
            _make_again(parent, name, parent, spare)
        except (OSError, RecursionError):
            shutil.rmtree(spare, dir_fd=parent)
            raise
        shutil.rmtree(name, dir_fd=parent)
    os.rename(spare, name, src_dir_fd=parent, dst_dir_fd=parent)


def _make_again(parent: int, name: str, new_parent: int, new_name: str) -> None:
    """With hard links, so that the folder stays whole until its double is."""
    os.mkdir(new_name, dir_fd=new_parent)
    with _opened(parent, name) as old, _opened(new_parent, new_name) as new:
        status = os.fstat(old)
        if status.st_dev != os.fstat(new).st_dev or status.st_mode & stat.S_IRWXU != stat.S_IRWXU:
            raise OSError(errno.EXDEV, "it could not be removed afterwards")
        for child in os.listdir(old):  # noqa: PTH208
            if stat.S_ISDIR(os.lstat(child, dir_fd=old).st_mode):
                _make_again(old, child, new, child)
            else:
                os.link(child, child, src_dir_fd=old, dst_dir_fd=new, follow_symlinks=False)
        os.fchmod(new, stat.S_IMODE(status.st_mode))


def _opened(parent: int, name: str) -> AbstractContextManager[int]:
    return _closing(os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent))


@contextmanager
def _closing(descriptor: int) -> Iterator[int]:
    try:
        yield descriptor
    finally:
        os.close(descriptor)

"""Locks on folders. They leave no file behind, and the kernel lets go when the process dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def holding(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Without `wait`, raises BlockingIOError if another holds it. Windows cannot lock a folder, and nothing is held."""
    if os.name != "posix":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)


def is_held(folder: Path) -> bool:
    try:
        with holding(folder, wait=False):
            return False
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False

"""Becoming an ordinary user in a forked child of a test that runs as root."""

import ctypes
import os
import pwd
import stat
import sys
from pathlib import Path

import gatekeeper

NOBODY = pwd.getpwnam("nobody")
_CLONE_NEWNS, _BIND, _RECURSIVE, _PRIVATE = 0x20000, 0x1000, 0x4000, 0x40000
_libc = ctypes.CDLL(None, use_errno=True)


def become_ordinary(scratch):
    """In a mount namespace of its own, the child gets what a desktop's user has: a Python to run, and /dev/fuse."""
    assert _libc.unshare(_CLONE_NEWNS) == 0
    _mount("none", "/", flags=_RECURSIVE | _PRIVATE)
    needed = {Path(sys.base_prefix), Path(sys.prefix), Path(gatekeeper.__file__).parents[1]}
    handles = {path: os.open(path, os.O_PATH) for path in sorted(needed)}
    for closed in {each for path in needed for each in path.parents if not each.stat().st_mode & stat.S_IXOTH}:
        _mount("none", closed, "tmpfs")
    for path, handle in handles.items():
        if not path.exists():
            path.mkdir(parents=True)
            _mount(f"/proc/self/fd/{handle}", path, flags=_BIND | _RECURSIVE)
    _mount("none", scratch, "tmpfs")
    os.mknod(scratch / "fuse", stat.S_IFCHR, Path("/dev/fuse").stat().st_rdev)
    (scratch / "fuse").chmod(0o666)
    _mount(scratch / "fuse", "/dev/fuse", flags=_BIND)
    os.setgroups([])
    os.setgid(NOBODY.pw_gid)
    os.setuid(NOBODY.pw_uid)


def _mount(source, target, kind="", flags=0):
    assert _libc.mount(os.fsencode(source), os.fsencode(target), kind.encode(), flags, None) == 0, ctypes.get_errno()

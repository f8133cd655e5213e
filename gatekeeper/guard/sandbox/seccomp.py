"""The system calls that `renames` needs and Python lacks. Most are those of seccomp_unotify(2)."""

import ctypes
import fcntl
import os
import struct
from contextlib import suppress
from typing import NamedTuple

CURRENT_FOLDER = -100
_LONGEST_PATH = 4096


class _Calls(NamedTuple):
    """The numbers of one kind of processor and of its system calls."""

    architecture: int
    seccomp: int
    rename: int | None
    renameat: tuple[int, int]


_CALLS = {
    "x86_64": _Calls(0xC000003E, 317, 82, (264, 316)),
    "aarch64": _Calls(0xC00000B7, 277, None, (38, 276)),
}.get(os.uname().machine)

# From linux/magic.h, openat2.h, prctl.h, seccomp.h and filter.h.
_OVERLAY = 0x794C7630
_OPENAT2, _RESOLVE_IN_ROOT, _RESOLVE_NO_MAGICLINKS = 437, 0x10, 0x02
_NO_NEW_PRIVILEGES = 38
_SET_FILTER, _NEW_LISTENER, _WAIT_KILLABLE = 1, 8, 32
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER, _ARCHITECTURE = 0, 4
_ALLOW, _NOTIFY = 0x7FFF0000, 0x7FC00000
_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1
# Its id, the thread, the call's number and the first two arguments.
_NOTIFICATION = struct.Struct("QI4xi12xQQ32x")

_libc = ctypes.CDLL(None, use_errno=True)


class HeldRename(NamedTuple):
    id: int
    thread: int
    # The descriptor of the folder from which the old name is counted, and where in memory that name is.
    start: int
    address: int

    def old_name(self) -> bytes:
        with open(f"/proc/{self.thread}/mem", "rb", buffering=0) as memory:  # noqa: PTH123
            return os.pread(memory.fileno(), _LONGEST_PATH, self.address).partition(b"\0")[0]


def hold_renames() -> int | None:
    """Those of this thread, and of all that it starts. Gives the descriptor that tells of them, if Linux allows it."""
    if not _CALLS:
        return None
    renames = [number for number in (_CALLS.rename, *_CALLS.renameat) if number]
    # Each has an operation, how many to skip if it holds and if it does not, and a value.
    instructions = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_JUMP_IF_EQUAL, 0, len(renames) + 1, _CALLS.architecture),
        (_LOAD, 0, 0, _NUMBER),
        *((_JUMP_IF_EQUAL, len(renames) - place, 0, number) for place, number in enumerate(renames)),
        (_RETURN, 0, 0, _ALLOW),
        (_RETURN, 0, 0, _NOTIFY),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in instructions))
    _libc.prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    # From Linux 5.19 on, a signal does not cut short a rename that has been received.
    for flags in (_NEW_LISTENER | _WAIT_KILLABLE, _NEW_LISTENER):
        with suppress(OSError):
            return _call(_CALLS.seccomp, _SET_FILTER, flags, program)
    return None


def next_rename(listener: int) -> HeldRename:
    held, thread, number, first, second = _NOTIFICATION.unpack(
        fcntl.ioctl(listener, _RECEIVE, bytes(_NOTIFICATION.size))
    )
    if _CALLS and number == _CALLS.rename:
        return HeldRename(held, thread, CURRENT_FOLDER, first)
    return HeldRename(held, thread, ctypes.c_int(first).value, second)


def release(listener: int, rename: HeldRename) -> None:
    """The program's own call goes on, with its own rights."""
    fcntl.ioctl(listener, _SEND, struct.pack("QqiI", rename.id, 0, 0, _CONTINUE))


def open_within(root: int, folder: bytes) -> int:
    """As a program whose `/` is `root` would. No link and no `..` leads out of it."""
    how = struct.pack("QQQ", os.O_PATH | os.O_DIRECTORY | os.O_CLOEXEC, 0, _RESOLVE_IN_ROOT | _RESOLVE_NO_MAGICLINKS)
    return _call(_OPENAT2, root, folder, how, len(how))


def is_in_an_overlay(descriptor: int) -> bool:
    status = ctypes.create_string_buffer(256)
    return not _libc.fstatfs(descriptor, status) and ctypes.c_long.from_buffer(status).value == _OVERLAY


def _call(*arguments: int | bytes) -> int:
    result: int = _libc.syscall(*(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result

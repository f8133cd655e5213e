"""The FUSE server for one watched folder. It serves the turn's copy of it, and asks the gate before each operation.

Arguments: the turn's folder, the copy, the watched folder's path in it, and where to mount.
"""

import errno
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import mfusepy  # type: ignore[import-untyped]

from gatekeeper.guard.asking.desk import Desk
from gatekeeper.guard.asking.gate import FileGate
from gatekeeper.guard.files.tree import is_folder, link_target, names_in, walk
from gatekeeper.project.settings.guard import Access

_STATUS_FIELDS = ("st_mode", "st_nlink", "st_uid", "st_gid", "st_size", "st_blocks", "st_ino")
_SPACE_FIELDS = ("f_bsize", "f_frsize", "f_blocks", "f_bfree", "f_bavail", "f_files", "f_ffree", "f_namemax")
# In place of a time, in utimensat(2).
_NOW, _UNCHANGED = (1 << 30) - 1, (1 << 30) - 2


class WatchedFolder:
    """The methods are those that libfuse calls. This process is outside the sandbox, so it follows no link."""

    use_ns = True

    def __init__(self, files: Path, folder: str, gate: FileGate) -> None:
        self._files = files
        self._folder = folder
        self._gate = gate

    def init(self, _: str) -> None:
        print("ready", flush=True)

    def getattr(self, path: str | None, handle: int | None = None) -> dict[str, int]:
        status = self._real(path).lstat() if handle is None else os.fstat(handle)
        times = {f"st_{name}": getattr(status, f"st_{name}_ns") for name in ("atime", "mtime", "ctime")}
        return {name: getattr(status, name) for name in _STATUS_FIELDS} | times

    def statfs(self, _: str) -> dict[str, int]:
        space = os.statvfs(self._files)
        return {name: getattr(space, name) for name in _SPACE_FIELDS}

    def readdir(self, path: str, _: int) -> list[tuple[str, dict[str, int], int]]:
        folder = self._real(path)
        statuses = {name: (folder / name).lstat() for name in (".", "..", *names_in(folder))}
        return [(name, {"st_mode": status.st_mode, "st_ino": status.st_ino}, 0) for name, status in statuses.items()]

    def readlink(self, path: str) -> str:
        return link_target(self._real(path))

    def open(self, path: str, flags: int) -> int:
        if flags & os.O_ACCMODE != os.O_WRONLY:
            self._require("read", "open", path)
        if flags & os.O_ACCMODE != os.O_RDONLY or flags & os.O_TRUNC:
            self._require("write", "open", path)
        return os.open(self._real(path), flags | os.O_NOFOLLOW)

    def create(self, path: str, mode: int, flags: int) -> int:
        return os.open(self._granted("write", "create", path), flags | os.O_CREAT | os.O_EXCL, mode)

    def read(self, _: str | None, size: int, offset: int, handle: int) -> bytes:
        return os.pread(handle, size, offset)

    def write(self, _: str | None, data: bytes, offset: int, handle: int) -> int:
        return os.pwrite(handle, data, offset)

    def release(self, _: str | None, handle: int) -> None:
        os.close(handle)

    def truncate(self, path: str, length: int, handle: int | None = None) -> None:
        os.truncate(self._no_link(self._granted("write", "truncate", path)) if handle is None else handle, length)

    def mkdir(self, path: str, mode: int) -> None:
        self._granted("write", "create", path).mkdir(mode)

    def mknod(self, path: str, mode: int, device: int) -> None:
        os.mknod(self._granted("write", "create", path), mode, device)

    def symlink(self, path: str, target: str) -> None:
        self._granted("write", "create", path).symlink_to(target)

    def link(self, path: str, existing: str) -> None:
        """The new name may be one that no rule covers, so it takes leave to do anything with the file."""
        for access in ("read", "metadata", "write"):
            self._require(access, "link", existing)
        os.link(self._real(existing), self._granted("write", "create", path), follow_symlinks=False)

    def unlink(self, path: str) -> None:
        self._granted("write", "delete", path).unlink()

    def rmdir(self, path: str) -> None:
        self._granted("write", "delete", path).rmdir()

    def rename(self, old: str, new: str) -> None:
        """Under a new name a file could be read unasked, and so could all that a folder holds."""
        inside = [f"/{path}" for path, _ in walk(self._real(old))] if is_folder(self._files, self._path(old)) else []
        for below in ("", *inside):
            self._require("read", "rename", old + below)
            self._require("write", "rename", old + below)
            self._require("write", "rename to", new + below)
        self._real(old).replace(self._real(new))

    def chmod(self, path: str, mode: int) -> None:
        self._no_link(self._granted("metadata", "chmod", path)).chmod(mode)

    def chown(self, path: str, user: int, group: int) -> None:
        os.lchown(self._granted("metadata", "chown", path), user, group)

    def utimens(self, path: str, times: tuple[int, int] | None = None) -> None:
        real = self._granted("metadata", "touch", path)
        _, modified = times or (_NOW, _NOW)
        if modified == _NOW:
            os.utime(real, follow_symlinks=False)
        elif modified != _UNCHANGED:
            os.utime(real, ns=(modified, modified), follow_symlinks=False)

    def _require(self, access: Access, operation: str, path: str) -> None:
        if not self._gate.allows(access, operation, self._path(path)):
            raise PermissionError(errno.EACCES, "denied")

    def _granted(self, access: Access, operation: str, path: str) -> Path:
        self._require(access, operation, path)
        return self._real(path)

    def _path(self, path: str) -> str:
        return (self._folder + path).strip("/")

    def _real(self, path: str | None) -> Path:
        if path is None or not is_folder(self._files, self._path(path).rpartition("/")[0]):
            raise FileNotFoundError(errno.ENOENT, "gone")
        return self._files / self._path(path)

    def _no_link(self, real: Path) -> Path:
        if real.is_symlink():
            raise OSError(errno.EOPNOTSUPP, "a link")
        return real


class _Fuse(mfusepy.FUSE):  # type: ignore[misc]
    def rename_fuse_3(self, old: bytes, new: bytes, flags: int) -> Any:
        """The library drops the flags, which would turn an exchange of two files into the loss of one."""
        return -errno.EINVAL if flags else super().rename_fuse_3(old, new, flags)


def main(turn_folder: str, files: str, folder: str, mount_point: str) -> None:
    desk = Desk(Path(turn_folder))
    watch = desk.watch()
    assert watch
    # The kernel has applied the agent's own.
    os.umask(0)
    threading.Thread(target=_end_with_the_turn, args=[mount_point], daemon=True).start()
    operations = WatchedFolder(Path(files), folder, FileGate(desk, watch))
    options = {"auto_unmount": True, "default_permissions": True, "use_ino": True, "hard_remove": True}
    _Fuse(operations, mount_point, foreground=True, **options)


def _end_with_the_turn(mount_point: str) -> None:
    """The turn holds the other end of standard input."""
    os.read(0, 1)
    try:
        # `auto_unmount` can miss the end of a process that dies while a request waits.
        subprocess.run(["fusermount3", "-u", "-z", mount_point], check=False)
    finally:
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What a path holds, and the store that keeps each content once, under its digest."""

import errno
import hashlib
import io
import os
import stat
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from gatekeeper.core.files import MEGABYTE, hex_of
from gatekeeper.guard.files.tree import Root, link_target, status_of


class FileState(Struct, frozen=True, omit_defaults=True):
    # The kind of file and its permissions, as in st_mode.
    mode: int
    # The digest of a file's bytes, or of a link's target.
    content: str = ""


def is_folder_state(state: FileState | None) -> bool:
    return state is not None and stat.S_ISDIR(state.mode)


class Objects:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def capture(self, root: Root, path: str) -> FileState | None:
        """What is at the path now, with its content stored."""
        if not (status := status_of(root, path)):
            return None
        if stat.S_ISLNK(status.st_mode):
            return FileState(status.st_mode, self._store(io.BytesIO(os.fsencode(link_target(root / path)))))
        if not stat.S_ISREG(status.st_mode):
            return FileState(status.st_mode)
        with os.fdopen(os.open(root / path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            return FileState(status.st_mode, self._store(file))

    def create(self, state: FileState, path: Path) -> None:
        """Make anything but a folder, at a path where there is nothing yet."""
        if stat.S_ISLNK(state.mode):
            self._copy_out(state.content, target := io.BytesIO())
            path.symlink_to(os.fsdecode(target.getvalue()))
        elif stat.S_ISREG(state.mode):
            with _new_private_file(path) as file:
                self._copy_out(state.content, file)
        else:
            os.mknod(path, state.mode)

    def open(self, content: str) -> BinaryIO:
        return (self.folder / hex_of(content)).open("rb")

    def lacks(self, state: FileState | None) -> bool:
        return bool(state and state.content and not (self.folder / hex_of(state.content)).exists())

    def _store(self, source: BinaryIO) -> str:
        draft = self.folder / f"draft-{os.urandom(8).hex()}"
        try:
            with _new_private_file(draft) as file:
                content = _copy(source, file)
            try:
                # Its time says when it was last needed.
                os.utime(kept := self.folder / hex_of(content))
            except FileNotFoundError:
                draft.rename(kept)
        finally:
            draft.unlink(missing_ok=True)
        return content

    def _copy_out(self, content: str, destination: BinaryIO) -> None:
        with self.open(content) as source:
            if _copy(source, destination) != content:
                raise OSError(errno.EIO, "it is not what was sealed", source.name)


def _new_private_file(path: Path) -> BinaryIO:
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def _copy(source: BinaryIO, destination: BinaryIO) -> str:
    """Gives the digest of the very bytes that were copied."""
    hasher = hashlib.sha256()
    while block := source.read(MEGABYTE):
        hasher.update(block)
        destination.write(block)
    return f"sha256:{hasher.hexdigest()}"

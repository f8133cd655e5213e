"""Reading a zip file from a stranger. Nothing is unpacked to disk, and nothing large into memory."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gatekeeper.core.errors import RefusedError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.flows.audit.manifest import MANIFEST_LIMIT

# Other methods are decompressed with no bound on what one step gives.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class _BoundedFile(io.FileIO):
    """zipfile reads the whole list of names at once, however long the archive says it is."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MANIFEST_LIMIT:
            raise RefusedError("It lists far more files than an archive may hold.")
        return super().read(size)


class Archive:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        members = [member for member in zipped.infolist() if member.file_size or not member.is_dir()]
        # zipfile never gives more of a file than this.
        self.sizes = {member.filename: member.file_size for member in members}
        if len(self.sizes) < len(members):
            raise RefusedError("It holds two files of one name, so two readers could see different things.")
        if any(member.compress_type not in _METHODS for member in members):
            raise RefusedError("It is compressed in a way that `gatekeeper export` never uses.")

    def read(self, name: str, limit: int) -> bytes:
        if name not in self.sizes:
            raise RefusedError(f"It has no {name}.")
        if self.sizes[name] > limit:
            raise RefusedError(f"Its {name} is over the limit of {limit / MEGABYTE:g} MB.")
        with self._zipped.open(name) as file:
            return file.read(self.sizes[name])

    def sha256(self, name: str) -> str:
        hashed = hashlib.sha256()
        with self._zipped.open(name) as file:
            while piece := file.read(MEGABYTE):
                hashed.update(piece)
        return hashed.hexdigest()


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    with _BoundedFile(path) as file:
        try:
            with zipfile.ZipFile(file) as zipped:
                yield Archive(zipped)
        except _DAMAGE as problem:
            raise RefusedError(
                f"It is damaged, or is not an archive from `gatekeeper export` ({problem})."
            ) from problem

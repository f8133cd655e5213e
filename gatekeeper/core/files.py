"""Reading and writing files so that a crash, a full disk or a huge input loses nothing."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, UsageError

T = TypeVar("T")

MEGABYTE = 1_000_000


class _Versioned(msgspec.Struct):
    version: int


def digest(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def hex_of(digest: str) -> str:
    return digest.removeprefix("sha256:")


def digest_of(document: object) -> str:
    """The same for equal documents, however their files were laid out."""
    return digest(msgspec.json.encode(document, order="sorted"))


def pretty_json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_limited(path: Path | str, limit: int, error: type[GatekeeperError] = UsageError) -> bytes:
    try:
        with open(path, "rb", opener=_without_waiting if os.name == "posix" else None) as file:
            content = file.read(limit + 1)
    except OSError as problem:
        raise error(f"Cannot read {path}: {problem.strerror}.") from problem
    if len(content) > limit:
        raise error(f"Cannot read {path}: it is over the limit of {limit / MEGABYTE:g} MB.")
    if not content and Path(path).is_fifo():
        raise error(f"Cannot read {path}: it is a pipe, and nothing writes to it.")
    return content


def _without_waiting(path: str, flags: int) -> int:
    """Opening a named pipe would wait for a writer for ever. One that has a writer is read as usual."""
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def decode_versioned(content: bytes, shape: type[T], *, version: int, name: object) -> T:
    """Decode a stored JSON document, telling a newer format from a damaged file."""
    try:
        if (found := msgspec.json.decode(content, type=_Versioned).version) != version:
            raise NoVerdictError(
                f"Cannot read {name}: it has format version {found}, and this release reads version {version}.",
                "Upgrade Gatekeeper.",
            )
        return msgspec.json.decode(content, type=shape)
    except (ValueError, RecursionError) as problem:
        raise NoVerdictError(f"Cannot read {name}: {problem}.") from problem


def write_atomically(
    path: Path, content: bytes, *, mode: int = 0o666, overwrite: bool = True, durable: bool = True
) -> None:
    """Readers see the old file or the whole new one. Without `overwrite`, raises FileExistsError if there is one.

    Only a `durable` file waits for the disk, and so is whole after a power cut too.
    """
    with written_atomically(path, mode=mode, overwrite=overwrite, durable=durable) as file:
        file.write(content)


@contextmanager
def written_atomically(
    path: Path, *, mode: int = 0o666, overwrite: bool = True, durable: bool = True
) -> Iterator[BinaryIO]:
    """For content that is too large to hold at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        (os.replace if overwrite else os.link)(draft, path)
    except OSError as problem:
        # A full disk names no file, and the draft's name means nothing to the user.
        if problem.filename in (None, str(draft)):
            problem.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)

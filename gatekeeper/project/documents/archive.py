"""Word and Excel files, which are ZIP archives of XML."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.documents.document import UnreadableError

# Office's format from before 2007, in which it also wraps any file that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def office_file(content: bytes, suffix: str, limit: int) -> Iterator[ZipFile]:
    """`limit` is for the unpacked size. The ZIP reader gives no more of a part than the archive declares."""
    if content.startswith(_COMPOUND_FILE):
        raise UnreadableError("it has a password, or an older format", f"Save it as {suffix} with no password.")
    try:
        # The libraries warn of each feature that they skip, such as a chart.
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > limit:
                raise UnreadableError(f"unpacked, it is over the limit of {limit // MEGABYTE} MB", "Split it.")
            yield archive
    except (UnreadableError, MemoryError):
        raise
    # A damaged part can surface as nearly any exception.
    except Exception as problem:
        raise UnreadableError(f"it is damaged, or no {suffix} file", "Open it, and save it again.") from problem

"""Reading the documents that the agent was given, as text that is the same on every system."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import MEGABYTE, read_limited
from gatekeeper.core.text import is_unicode, listed, printable
from gatekeeper.project.documents.document import Document
from gatekeeper.project.documents.formats import (
    BINARY_SUFFIXES,
    DOCUMENT_SUFFIXES,
    FORMATS,
    read_binary,
    read_written,
    reading,
)
from gatekeeper.project.documents.names import is_glob
from gatekeeper.project.inputs import Source
from gatekeeper.project.settings.model import SourceLocation
from gatekeeper.project.settings.nodes import Place, read_text, with_plain_line_ends
from gatekeeper.project.settings.paths import missing_file, portable
from gatekeeper.project.settings.variables import expanded
from gatekeeper.project.sources.folders import files_in

SOURCE_LIMIT = 20 * MEGABYTE
TOTAL_LIMIT = 50 * MEGABYTE
MOST_SOURCES = 20_000
HOLDS_QUESTIONS = "the questions are kept there"

_UNREAD_SUFFIXES = (".doc", ".xls", ".ppt", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers")
# By a word in a reply's media type. The first that fits counts.
_MEDIA_TYPES = {"pdf": ".pdf", "wordprocessingml": ".docx", "spreadsheetml": ".xlsx", "html": ".html"}
_MEDIA_TYPES |= {"json": ".json", "csv": ".csv", "markdown": ".md"}


class Sources(NamedTuple):
    read: tuple[Source, ...] = ()
    # By reason, the files and parts of files that vouch for nothing.
    left_out: dict[str, tuple[str, ...]] = {}


def read_sources(
    locations: Iterable[SourceLocation],
    folder: Path,
    ledger: str,
    places: Mapping[str, Place],
    question_files: Collection[Path] = (),
) -> Sources:
    """In order of name. A document that is listed twice counts once, and is live if either entry says so."""
    found: dict[str, Source] = {}
    left_out: defaultdict[str, dict[str, None]] = defaultdict(dict)
    size = 0
    for location in sorted(locations, key=lambda location: not location.live):
        place = places.get(location.path)
        for name, document in _documents(location.path, folder, folder / ledger, place, question_files):
            for reason, parts in document.left_out.items():
                left_out[reason] |= dict.fromkeys(f"{part} of {name}" if part else name for part in parts)
            if name not in found and not document.is_left_out:
                found[name] = Source(name, document.text, location.live)
                size += len(document.text)
            if size > TOTAL_LIMIT or len(found) > MOST_SOURCES:
                raise UsageError(
                    f"The sources are over the limit of {TOTAL_LIMIT // MEGABYTE} MB or {MOST_SOURCES:,} files.",
                    "List only what the questions draw on, or use `agent.passages` for what the agent retrieves.",
                )
    # What a folder leaves out may also be listed by name.
    unread = {reason: tuple(name for name in names if name not in found) for reason, names in left_out.items()}
    return Sources(tuple(found[name] for name in sorted(found)), {why: names for why, names in unread.items() if names})


def is_url(written: str) -> bool:
    return written.lower().startswith(("http://", "https://", "${"))


def _documents(
    written: str, folder: Path, ledger: Path, place: Place | None, question_files: Collection[Path]
) -> Iterator[tuple[str, Document]]:
    if is_url(written):
        yield written, _fetched(written)
        return
    pattern = portable(written)
    if (path := folder / pattern).is_file():
        yield _name(path, folder), _read(path, _name(path, folder))
        return
    if not path.is_dir() and not is_glob(pattern):
        raise missing_file(written, folder, place)
    asked = {path.resolve() for path in question_files}
    files = {
        path: HOLDS_QUESTIONS if asked and path.resolve() in asked else reason
        for path, reason in sorted(files_in(pattern, folder, ledger))
    }
    if all(files.values()):
        others = f" Left out: {printable(listed([path.name for path in files]))}." if files else ""
        raise UsageError(
            f"{place or 'Sources'}: `{written}` holds no documents.",
            f"Gatekeeper looks for files that end in {', '.join(DOCUMENT_SUFFIXES)}.{others}",
        )
    for path, reason in files.items():
        name = _name(path, folder)
        yield (printable(name), Document.unread(reason)) if reason else (name, _read(path, name))


def _name(path: Path, folder: Path) -> str:
    # macOS stores the accents in a file's name apart from their letters.
    return unicodedata.normalize("NFC", Path(os.path.relpath(path, folder)).as_posix())


def _read(path: Path, name: str) -> Document:
    if not is_unicode(name):
        raise UsageError(f"The name of the source {name} is not UTF-8 text.", "Rename the file.")
    if (suffix := path.suffix.lower()) in _UNREAD_SUFFIXES:
        raise UsageError(f"The source {name} has a format that Gatekeeper does not read.", f"Export it as {FORMATS}.")
    with reading(f"the source {name}"):
        if suffix in BINARY_SUFFIXES:
            return read_binary(read_limited(path, SOURCE_LIMIT), suffix)
        return read_written(read_text(path, SOURCE_LIMIT), suffix)


def _fetched(url: str) -> Document:
    """Messages show the URL as written, since a variable in it may be a secret."""
    from email.message import Message

    from gatekeeper.core.fetch import fetch
    from gatekeeper.core.http import WebError

    try:
        response = fetch(expanded(url), limit=SOURCE_LIMIT)
    except WebError as problem:
        error = UsageError if problem.kind == "oversized" else NoVerdictError
        raise error(f"Cannot read the source {url}. {problem}") from problem
    if response.status != 200:
        raise NoVerdictError(f"Cannot read the source {url}: it answered HTTP {response.status}.", "Check the address.")
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "text/plain")
    declared = (suffix for word, suffix in _MEDIA_TYPES.items() if word in header.get_content_subtype())
    suffix = next(declared, PurePosixPath(url.partition("?")[0]).suffix.lower())
    with reading(f"the source {url}"):
        if suffix in BINARY_SUFFIXES:
            return read_binary(response.body, suffix)
        try:
            text = response.body.decode(header.get_content_charset("utf-8")).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as problem:
            raise UsageError(f"The source {url} is not text in UTF-8 or in the charset it names.") from problem
        return read_written(with_plain_line_ends(text), suffix, url)

"""Reading the documents that the agent was given, as plain text that is the same on every system."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.text import is_unicode
from gatekeeper.project.inputs import Inputs, Source
from gatekeeper.project.masking import masked_inputs
from gatekeeper.project.settings.model import SourceLocation
from gatekeeper.project.settings.nodes import Place, read_text, with_plain_line_ends
from gatekeeper.project.settings.paths import missing_file, portable
from gatekeeper.project.settings.variables import expanded
from gatekeeper.project.sources.folders import DOCUMENT_SUFFIXES, is_glob, swept

SOURCE_LIMIT = 20 * MEGABYTE
TOTAL_LIMIT = 50 * MEGABYTE
MOST_SOURCES = 20_000

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_FEWEST_WORDS_KEPT = 0.1
_OFFICE_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".xlsx", ".pptx")
_EXPORT_IT = "Sources may be Markdown, text, HTML or JSON. Export it as one of those."


def read_sources(
    locations: Iterable[SourceLocation], folder: Path, ledger: str, places: Mapping[str, Place]
) -> tuple[Source, ...]:
    """In order of name. A document that is listed twice counts once, and is live if either entry says so."""
    found: dict[str, Source] = {}
    size = 0
    for location in sorted(locations, key=lambda location: not location.live):
        place = places.get(location.path)
        for name, text in _documents(location.path, folder, folder / ledger, place):
            if name not in found:
                found[name] = Source(name, text, location.live)
                size += len(text)
            if size > TOTAL_LIMIT or len(found) > MOST_SOURCES:
                raise UsageError(
                    f"The sources are over the limit of {TOTAL_LIMIT // MEGABYTE} MB or {MOST_SOURCES:,} files.",
                    "List only what the questions draw on, or use `agent.passages` for what the agent retrieves.",
                )
    return tuple(found[name] for name in sorted(found))


def refresh_live_sources(inputs: Inputs, folder: Path) -> Inputs:
    """Live sources as they are now; the others as they were certified."""
    settings = inputs.settings
    live = read_sources((location for location in settings.sources if location.live), folder, settings.ledger, {})
    certified = {source.name: source.text for source in inputs.sources}
    for source in live:
        if is_url(source.name) and _is_another_page(source.text, certified.get(source.name, "")):
            raise NoVerdictError(
                f"The source {source.name} has hardly a word in common with what was certified.",
                "Is it showing a login or an error? If it was rewritten, check and certify again.",
            )
    by_name = {source.name: source for source in inputs.sources if not source.live}
    by_name.update((source.name, source) for source in live)
    return masked_inputs(replace(inputs, sources=tuple(by_name[name] for name in sorted(by_name))))


def _is_another_page(text: str, certified: str) -> bool:
    """A site that is down may say so with HTTP 200, and the agent must not be revoked for disagreeing with that."""
    now, then = ({*_LONG_WORD.findall(each.lower())} for each in (text, certified))
    return len(now & then) < _FEWEST_WORDS_KEPT * len(then)


def is_url(written: str) -> bool:
    return written.lower().startswith(("http://", "https://", "${"))


def _documents(written: str, folder: Path, ledger: Path, place: Place | None) -> Iterator[tuple[str, str]]:
    if is_url(written):
        yield written, _fetched(written)
        return
    pattern = portable(written)
    if (folder / pattern).is_file():
        yield _read(folder / pattern, folder)
        return
    if not (folder / pattern).is_dir() and not is_glob(pattern):
        raise missing_file(written, folder, place)
    empty = True
    for path in swept(pattern, folder, ledger):
        empty = False
        yield _read(path, folder)
    if empty:
        raise UsageError(
            f"{place or 'Sources'}: `{written}` holds no documents.",
            f"Gatekeeper looks for files that end in {', '.join(DOCUMENT_SUFFIXES)}.",
        )


def _read(path: Path, folder: Path) -> tuple[str, str]:
    # macOS stores the accents in a file's name apart from their letters.
    name = unicodedata.normalize("NFC", Path(os.path.relpath(path, folder)).as_posix())
    if not is_unicode(name):
        raise UsageError(f"The name of the source {name} is not UTF-8 text.", "Rename the file.")
    if path.suffix.lower() in _OFFICE_SUFFIXES:
        raise UsageError(f"The source {name} is not a text file.", _EXPORT_IT)
    return name, _plain(read_text(path, SOURCE_LIMIT), name, path.suffix.lower())


def _fetched(url: str) -> str:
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
    try:
        text = response.body.decode(header.get_content_charset("utf-8")).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as problem:
        raise UsageError(f"The source {url} is not text in UTF-8 or in the charset it names.", _EXPORT_IT) from problem
    declared = (f".{kind}" for kind in ("html", "json") if kind in header.get_content_subtype())
    return _plain(with_plain_line_ends(text), url, next(declared, PurePosixPath(url.partition("?")[0]).suffix.lower()))


def _plain(text: str, name: str, suffix: str) -> str:
    if "\0" in text:
        raise UsageError(f"The source {name} is not a text file.", _EXPORT_IT)
    if suffix in (".html", ".htm"):
        from gatekeeper.project.sources.html import html_text

        return html_text(text, name if is_url(name) else "")
    if suffix == ".json":
        from gatekeeper.project.sources.json import json_text

        try:
            return with_plain_line_ends(json_text(text))
        except json.JSONDecodeError as problem:
            raise UsageError(f"{name}, line {problem.lineno}: this is not valid JSON ({problem.msg}).") from problem
        except RecursionError as problem:
            raise UsageError(f"The source {name} is nested too deeply.") from problem
    return text

"""Questions that are kept in files of their own."""

import json
import re
from collections.abc import Iterable, Iterator
from glob import glob
from pathlib import Path

from gatekeeper.project.documents.formats import WORKBOOK_SUFFIXES
from gatekeeper.project.documents.names import is_glob, is_hidden
from gatekeeper.project.settings.nodes import Node, Place, read_text
from gatekeeper.project.settings.paths import missing_file, portable
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, parse_yaml, read_yaml

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (".yml", ".yaml", *JSON_SUFFIXES, ".csv", ".tsv", *WORKBOOK_SUFFIXES)
_UNREAD_SUFFIXES = (".xls", ".ods", ".numbers")
# Where an object that holds the whole list may keep it.
_LIST_KEYS = ("questions", "data", "items", "examples", "goldens")


def names_files(item: Node, folder: Path) -> bool:
    """In a list, a text may be a path or a question, and a question may end in a file's name."""
    if not isinstance(item.value, str):
        return False
    written = portable(item.value)
    if not written.lower().endswith((*_SUFFIXES, *_UNREAD_SUFFIXES, "/", "/*", "/**")) or "://" in written:
        return False
    return not re.search(r"\s", written) or (len(written.encode()) < 255 and bool(_matching(written, folder)))


def files_named(written: str, folder: Path, place: Place) -> list[Path]:
    """By a path, a folder or a glob."""
    if not (paths := _matching(portable(written), folder)):
        raise missing_file(written, folder, place)
    return paths


def _matching(written: str, folder: Path) -> list[Path]:
    if (named := folder / written).is_file():
        return [named]
    pattern = written if is_glob(written) and not named.is_dir() else None
    # Path.glob takes no absolute pattern.
    paths = [folder / name for name in glob(pattern, root_dir=folder, recursive=True)] if pattern else named.glob("*")  # noqa: PTH207
    return sorted(path for path in paths if path.suffix.lower() in _SUFFIXES and path.is_file() and not is_hidden(path))


def questions_in(path: Path) -> Iterable[Node]:
    suffix = path.suffix.lower()
    if suffix in _UNREAD_SUFFIXES:
        raise Place(path, 1).error("this kind of workbook cannot be read.", "Save it as .xlsx, or as “CSV UTF-8”.")
    if suffix in (".yml", ".yaml"):
        document = read_yaml(path)
        return _listed(document, ["questions"] if len(document.entries) == 1 else [])
    if suffix in JSON_SUFFIXES:
        from gatekeeper.project.settings.question_records import as_question

        return map(as_question, _listed(read_records(path), _LIST_KEYS))
    from gatekeeper.project.settings.spreadsheet import csv_questions, workbook_questions

    return workbook_questions(path) if suffix in WORKBOOK_SUFFIXES else csv_questions(path)


def read_records(path: Path) -> Node:
    """JSON, or JSON Lines as the list of its lines. Either is often saved under the other's name."""
    text = read_text(path, FILE_LIMIT)
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2 or not _is_json(filled[0]):
        return parse_yaml(text, path)
    return parse_yaml("[" + "\n".join(_as_items(lines, path)) + "]", path)


def _is_json(line: str) -> bool:
    try:
        json.loads(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return False
    return True


def _as_items(lines: list[str], path: Path) -> Iterator[str]:
    """Each stays on its line, so that a mistake in it can be pointed at."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not _is_json(line):
            raise Place(path, number).error("this line is not valid JSON.", "Each line must hold one whole record.")
        yield f"{line.strip().removesuffix(',')}," if line.strip() else ""


def _listed(document: Node, keys: Iterable[str]) -> list[Node]:
    found = next((document.entries[key] for key in keys if key in document.entries), document)
    return [] if found.is_null or not found.value else found.items

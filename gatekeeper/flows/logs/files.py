"""The records in a log file. JSON Lines is read a line at a time, so its size has no limit."""

import gzip
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO
from zlib import error as ZlibError  # noqa: N812

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, read_limited
from gatekeeper.core.text import counted, listed, one_line
from gatekeeper.flows.logs.records import ASKED_NAMES
from gatekeeper.project.documents.delimited import csv_rows
from gatekeeper.project.documents.formats import WORKBOOK_SUFFIXES, reading
from gatekeeper.project.settings.question_columns import letters

# For a line, and for a file that must be held whole.
WHOLE_LIMIT = 100 * MEGABYTE

_HEADER_WITHIN_ROWS = 50
_LONGEST_HEADING = 30
_ASKING = re.compile(r"question|quer|ask|message|pregunta|frage")
_JSON_START = re.compile(r'\s*(\{|\[\s*(["{\[\]]|$))')


class LogFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.notes: list[str] = []

    def records(self) -> Iterator[Any]:
        path = self._path
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            yield from self._in_workbook()
            return
        try:
            with _opened(path) as file:
                yield from self._in_text(file)
        except UnicodeError as problem:
            advice = "Save it as UTF-8. In a spreadsheet, choose “CSV UTF-8” or .xlsx."
            raise UsageError(f"Cannot read {path}: it is not UTF-8 text.", advice) from problem
        except (OSError, EOFError, ZlibError) as problem:
            raise UsageError(f"Cannot read {path}: {getattr(problem, 'strerror', None) or problem}.") from problem

    def _in_text(self, file: TextIO) -> Iterator[Any]:
        lines = iter(lambda: self._within_limit(file.readline(WHOLE_LIMIT + 1)), "")
        head = list(islice(lines, _HEADER_WITHIN_ROWS))
        filled = [line for line in head if line.strip()]
        # A log that was cut from a longer one may start in mid-line. Laid-out JSON indents its inner lines.
        if any(line.startswith("{") and _decoded(line) for line in filled[:3]) and filled[0].strip() != "[":
            return self._in_lines(chain(head, lines))
        text = self._within_limit("".join(head) + file.read(WHOLE_LIMIT + 1))
        if ".json" not in self._path.name.lower() and not _JSON_START.match(text):
            return self._in_rows(csv_rows(text))
        return self._in_json(text)

    def _in_lines(self, lines: Iterator[str]) -> Iterator[Any]:
        broken = []
        for number, line in enumerate(lines, 1):
            if (record := _decoded(line)) is not None:
                yield record
            elif line.strip():
                broken.append(number)
        if broken:
            numbers = listed(list(map(str, broken)))
            self.notes.append(f"Left out {counted(len(broken), 'line')} of {self._path} for invalid JSON: {numbers}.")

    def _in_json(self, text: str) -> Iterator[Any]:
        """Tools such as jq write one laid-out document after another."""
        decoder, position = json.JSONDecoder(), 0
        try:
            while start := re.compile(r"\S").search(text, position):
                document, position = decoder.raw_decode(text, start.start())
                yield document
        except json.JSONDecodeError as problem:
            raise UsageError(
                f"{self._path}, line {problem.lineno}: this is not valid JSON ({problem.msg})."
            ) from problem
        except (RecursionError, ValueError) as problem:
            raise UsageError(
                f"Cannot read {self._path}: it is nested too deeply, or a number is too long."
            ) from problem

    def _in_workbook(self) -> Iterator[Any]:
        from gatekeeper.project.documents.workbook import sheets_in

        with reading(self._path):
            sheets = [sheet for sheet in sheets_in(read_limited(self._path, WHOLE_LIMIT)) if not sheet.is_hidden]
        named = [sheet for sheet in sheets if any(map(_is_header, sheet.rows[:_HEADER_WITHIN_ROWS]))]
        for sheet in named or sheets[:1]:
            yield from self._in_rows(iter(sheet.rows))

    def _in_rows(self, rows: Iterator[list[str]]) -> Iterator[dict[str, str]]:
        head = [row for row in islice(rows, _HEADER_WITHIN_ROWS) if any(row)]
        start = next((position for position, row in enumerate(head) if _is_header(row)), None)
        if start is None:
            yield from self._with_no_known_heading(head, rows)
            return
        header = head[start]
        yield from (dict(zip(header, row, strict=False)) for row in chain(head[start + 1 :], rows) if row != header)

    def _with_no_known_heading(self, head: list[list[str]], rows: Iterator[list[str]]) -> Iterator[dict[str, str]]:
        if not head:
            return
        likely = [column for column, cell in enumerate(head[0]) if _is_short(cell) and _ASKING.search(cell.lower())]
        if len(head[0]) == 1 and re.fullmatch(r"\w+", head[0][0], re.ASCII):
            likely = [0]
        if len(likely) == 1:
            self.notes.append(f"The questions in {self._path} are taken from the column `{head[0][likely[0]]}`.")
            yield from ({"ask": row[likely[0]]} for row in chain(head[1:], rows) if len(row) > likely[0])
        elif sum(len(row) == 1 for row in head) > len(head) / 2:
            yield from ({"ask": ",".join(row)} for row in chain(head, rows))
        else:
            raise UsageError(
                f"Cannot tell which column of {self._path} holds the questions: {one_line(', '.join(head[0]))}.",
                "Give it the heading `question`.",
            )

    def _within_limit(self, text: str) -> str:
        if len(text) > WHOLE_LIMIT:
            raise UsageError(
                f"Cannot read {self._path}: it is over the limit of {WHOLE_LIMIT // MEGABYTE} MB.",
                "Split it, or export it as JSON Lines, where the limit is for each line.",
            )
        return text


def _opened(path: Path) -> TextIO:
    file: Any = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))


def _decoded(line: str) -> Any:
    try:
        return msgspec.json.decode(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return None


def _is_header(row: list[str]) -> bool:
    return any(letters(cell) in ASKED_NAMES for cell in row if _is_short(cell))


def _is_short(cell: str) -> bool:
    return len(cell) <= _LONGEST_HEADING and not cell.endswith("?")

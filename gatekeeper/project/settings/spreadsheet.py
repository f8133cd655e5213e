"""Questions in a CSV file or a workbook, as spreadsheets save them and as people type them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.core.text import listed
from gatekeeper.project.documents.delimited import NO_SEPARATOR, SEPARATORS, declared_separator, numbered_rows
from gatekeeper.project.documents.formats import reading
from gatekeeper.project.settings.nodes import Node, Place, read_text
from gatekeeper.project.settings.question_columns import checked_settings, settings_in
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, parse_yaml

_HEADER_WITHIN_LINES = 50

# What parts the values in a cell. Phrases hold commas of their own.
_LIST_MARKS = {
    "after": r"[\n|]",
    **dict.fromkeys(("must_say", "must_not_say"), r"[\n|;]"),
    **dict.fromkeys(("varies", "tags", "must_call", "must_not_call"), r"[\n|;,\[\]]"),
}
# Ticks, and TRUE and FALSE as spreadsheets in other languages save them.
_SWITCHES = {
    **dict.fromkeys(("x", "y", "t", "1", "✓", "✔", "sí", "si", "verdadero", "wahr", "vrai"), "true"),
    **dict.fromkeys(("-", "n", "f", "0", "falso", "falsch", "faux"), "false"),
}


def csv_questions(path: Path) -> Iterator[Node]:
    """One mapping for each row, as if the questions had been written in YAML."""
    lines = read_text(path, FILE_LIMIT).split("\n")
    start, separator = _find_header(lines, path)
    rows = numbered_rows("\n".join(lines[start:]), separator, start + 1)
    _, header = next(rows)
    return _questions(header, _with_no_spill(rows, header, path), Place(path, start + 1))


def workbook_questions(path: Path) -> Iterator[Node]:
    """From each visible sheet that has a column of questions. A place's line is the row's number."""
    from gatekeeper.project.documents.workbook import UNCALCULATED, sheets_in

    with reading(path):
        sheets = [sheet for sheet in sheets_in(read_limited(path, FILE_LIMIT)) if not sheet.is_hidden]
    scores = [list(map(_known_headings, sheet.rows[:_HEADER_WITHIN_LINES])) for sheet in sheets]
    if not any(map(any, scores)):
        raise _no_header(path)
    for sheet, known in zip(sheets, scores, strict=True):
        if any(known):
            if sheet.uncalculated:
                raise UsageError(f"Cannot read {listed(sheet.uncalculated)} of {path}: {UNCALCULATED}.")
            start = known.index(max(known)) + 1
            yield from _questions(sheet.rows[start - 1], enumerate(sheet.rows[start:], start + 1), Place(path, start))


def _find_header(lines: list[str], path: Path) -> tuple[int, str]:
    """The line and the separator that give the most known headings. Titles and `sep=` lines give none."""
    separators = declared_separator(lines[0]) or SEPARATORS
    best, most = None, 0
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for separator in separators if set(line) & set(SEPARATORS + separators) else NO_SEPARATOR:
            _, cells = next(numbered_rows(line, separator))
            if (known := _known_headings(cells)) > most:
                best, most = (number, separator), known
    if best is None:
        raise _no_header(path)
    return best


def _known_headings(cells: list[str]) -> int:
    settings = settings_in(cells)
    return len(list(filter(None, settings))) if "ask" in settings else 0


def _no_header(path: Path) -> UsageError:
    return Place(path, 1).error(
        "no row has a column named `ask`, `question`, `input`, `query` or `prompt`.",
        "Start with a header such as: id,ask,must_say",
    )


def _questions(header: list[str], rows: Iterable[tuple[int, list[str]]], place: Place) -> Iterator[Node]:
    columns = checked_settings(header, place)
    for name in filter(None, columns):
        if columns.count(name) > 1 and name not in _LIST_MARKS:
            raise place.error(f"the column `{name}` is repeated.", "Keep one of the two.")
    for line, cells in rows:
        if _holds_a_question(cells, header):
            yield _question(cells, columns, place._replace(line=line))


def _with_no_spill(
    rows: Iterable[tuple[int, list[str]]], header: list[str], path: Path
) -> Iterator[tuple[int, list[str]]]:
    for line, cells in rows:
        if _holds_a_question(cells, header) and _spills_over(cells, header):
            raise Place(path, line).error(
                "this row has a cell under no heading.",
                "Put quotes around a cell that holds a comma, or name the column.",
            )
        yield line, cells


def _holds_a_question(cells: list[str], header: list[str]) -> bool:
    if not any(map(str.strip, cells)) or cells == header:
        return False
    return not (cells[0].startswith("# ") and len(cells) < max(len(header), 2))


def _question(cells: list[str], columns: list[str | None], place: Place) -> Node:
    entries: dict[str, Node] = {}
    for name, cell in zip(columns, cells, strict=False):
        if name is None or not (text := cell.replace("\xa0", " ").strip()):
            continue
        if name in _LIST_MARKS:
            entries.setdefault(name, Node([], *place)).items.extend(_values(text, name, place))
        else:
            entries[name] = Node(_as_in_yaml(text, name), *place)
    if "ask" not in entries:
        raise place.error("this row has nothing under `ask`.", "Fill in the question, or delete the row.")
    return Node(entries, *place)


def _as_in_yaml(text: str, name: str) -> str:
    if name in ("refuse", "critical", "in_production"):
        return _SWITCHES.get(text.lower(), text)
    return re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text) if name == "response_time" else text


def _spills_over(cells: list[str], header: list[str]) -> bool:
    """An unquoted comma pushes the rest of its row along, perhaps only into cells that were empty."""
    if len(cells) > len(header) and any(cell.startswith(" ") for cell in cells) and " " not in header[-1][:1]:
        return True
    # A first column with no heading holds row numbers.
    headings = ["#", *header[1:], *[""] * (len(cells) - len(header))]
    return any(cell.strip() and not heading.strip() for heading, cell in zip(headings, cells, strict=False))


def _values(text: str, name: str, place: Place) -> list[Node]:
    if text.startswith(('["', "['", "[{", "[]")):
        try:
            return [_moved(item, place) for item in parse_yaml(text, place.file).items]
        except UsageError as problem:
            raise place.error(f"the list under `{name}` cannot be read.", 'Write it as ["one", "two"].') from problem
    return [Node(value, *place) for part in re.split(_LIST_MARKS[name], text) if (value := part.strip())]


def _moved(node: Node, place: Place) -> Node:
    node.line = place.line
    for child in node.children:
        _moved(child, place)
    return node

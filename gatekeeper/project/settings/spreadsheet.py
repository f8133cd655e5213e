"""Questions in a CSV file, as spreadsheets save it and as people type it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.project.settings.model import Question
from gatekeeper.project.settings.nodes import Node, Place, read_text
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, parse_yaml

# By the letters of its heading, the setting that a column holds.
_COLUMNS = {name.replace("_", ""): name for name in Question.__struct_fields__} | {"question": "ask", "tag": "tags"}
_EXPECTATION = re.compile(r"must|should|expect|answer|say|contain|includ|forbid|requir|refus|assert|fact")
_HEADER_WITHIN_LINES = 50
# A file of one column has no separator, so its commas are text.
_NO_SEPARATOR = "\n"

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


def read_spreadsheet(path: Path, most: int) -> Node:
    """One mapping for each of the first `most` rows, as if the questions had been written in YAML."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise Place(path, 1).error("this is a workbook, not a CSV file.", "Save the sheet as “CSV UTF-8”.")
    lines = read_text(path, FILE_LIMIT).split("\n")
    start, separator = _find_header(lines, path)
    rows = _rows("\n".join(lines[start:]), separator, start + 1)
    _, header = next(rows)
    columns = _columns(header, Place(path, start + 1))
    questions = (
        _question(cells, header, columns, Place(path, line)) for line, cells in rows if _holds_a_question(cells, header)
    )
    return Node(list(islice(questions, most)), path, start + 1)


def _find_header(lines: list[str], path: Path) -> tuple[int, str]:
    """The line and the separator that give the most known headings. Titles and `sep=` lines give none."""
    declared = re.match(r'"?sep=(.)', lines[0], re.IGNORECASE)
    best, most = None, 0
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for separator in _NO_SEPARATOR + (declared[1] if declared else ",;\t|"):
            _, cells = next(_rows(line, separator, 0))
            known = [name for cell in cells if (name := _COLUMNS.get(_letters(cell)))]
            if "ask" in known and len(known) > most and (separator != _NO_SEPARATOR or not re.search("[,;\t|]", line)):
                best, most = (number, separator), len(known)
    if best is None:
        raise Place(path, 1).error("no row has a column named `ask`.", "Start with a header such as: id,ask,must_say")
    return best


def _rows(text: str, separator: str, line: int) -> Iterator[tuple[int, list[str]]]:
    """A quote counts only where it wraps a whole cell. The csv module would drop a bare one, or swallow rows."""
    ends = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}\n]*+))([{ends}\n]|\Z)')
    cells: list[str] = []
    first_line = line
    for found in cell.finditer(text):
        quoted, bare, end = found.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        line += found[0].count("\n")
        if end in ("\n", ""):
            yield first_line, cells
            cells, first_line = [], line


def _letters(heading: str) -> str:
    """`Must say`, `must_say` and `mustSay 2` are one heading."""
    return re.sub(r"[\W\d_]", "", heading.lower())


def _columns(header: list[str], place: Place) -> list[str | None]:
    columns: list[str | None] = []
    for heading in header:
        if (name := _COLUMNS.get(_letters(heading))) is None and (advice := _meant_as_a_setting(heading)):
            raise place.error(f"`{one_line(heading, 60)}` is not a column that questions have.", advice)
        if name and name in columns and name not in _LIST_MARKS:
            raise place.error(f"the column `{name}` is repeated.", "Keep one of the two.")
        columns.append(name)
    return columns


def _meant_as_a_setting(heading: str) -> str:
    """A team's own columns, such as an owner, are ignored. One that its author thinks is checked must not be."""
    letters = _letters(heading)
    if heading.lstrip().startswith("#"):
        return ""
    meant = "".join(f"Did you mean `{_COLUMNS[match]}`? " for match in get_close_matches(letters, _COLUMNS, 1, 0.7))
    if meant or _EXPECTATION.search(letters):
        return f"{meant or 'Use `must_say` or `must_not_say`. '}To have it ignored, put # before the heading."
    return ""


def _holds_a_question(cells: list[str], header: list[str]) -> bool:
    is_comment = cells[0].startswith("# ") and len(cells) < max(len(header), 2)
    return any(map(str.strip, cells)) and cells != header and not is_comment


def _question(cells: list[str], header: list[str], columns: list[str | None], place: Place) -> Node:
    if _spills_over(cells, header):
        raise place.error(
            "this row has a cell under no heading.", "Put quotes around a cell that holds a comma, or name the column."
        )
    entries: dict[str, Node] = {}
    for name, cell in zip(columns, cells, strict=False):
        # ="0142" is how a cell is kept from being read as a number.
        if name is None or not (text := re.sub(r'^="(.*)"$', r"\1", cell.replace("\xa0", " ").strip())):
            continue
        if name in _LIST_MARKS:
            entries.setdefault(name, Node([], *place)).items.extend(_values(text, name, place))
        else:
            entries[name] = Node(_as_in_yaml(text, name), *place)
    if "ask" not in entries:
        raise place.error("this row has nothing under `ask`.", "Fill in the question, or delete the row.")
    return Node(entries, *place)


def _as_in_yaml(text: str, name: str) -> str:
    if name in ("refuse", "critical"):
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

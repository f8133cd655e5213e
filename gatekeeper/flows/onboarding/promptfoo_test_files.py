"""promptfoo's tests, wherever they are kept."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gatekeeper.core.files import read_limited
from gatekeeper.project.documents.delimited import numbered_rows
from gatekeeper.project.documents.formats import reading
from gatekeeper.project.settings.nodes import Node, read_text
from gatekeeper.project.settings.question_files import JSON_SUFFIXES, files_named, read_records
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, read_yaml

# A workbook's name may be followed by a sheet's name or number.
_LINK = re.compile(
    r"(?:file://)?(?P<files>(?!\w+://).+(?:\.(?:ya?ml|jsonl?|csv|xlsx)|/\*+))(?:#(?P<sheet>.+))?", re.IGNORECASE
)


def tests_in(listed: Node) -> Iterator[Node]:
    """A link to anything else, such as code, is given as it is."""
    for entry in listed.items:
        if not (link := isinstance(entry.value, str) and _LINK.fullmatch(entry.value)):
            yield entry
            continue
        for path in files_named(link["files"], entry.file.parent, entry.place):
            suffix = path.suffix.lower()
            if suffix == ".xlsx":
                yield from _tests_in_rows(enumerate(_sheet(path, link["sheet"], entry), 1), path)
            elif suffix == ".csv":
                yield from _tests_in_rows(numbered_rows(read_text(path, FILE_LIMIT), ","), path)
            else:
                yield from (read_records(path) if suffix in JSON_SUFFIXES else read_yaml(path)).items


def _sheet(path: Path, wanted: str | None, link: Node) -> list[list[str]]:
    from gatekeeper.project.documents.workbook import sheets_in

    with reading(path):
        sheets = sheets_in(read_limited(path, FILE_LIMIT))
    for number, sheet in enumerate(sheets, 1):
        if wanted in (None, sheet.name, str(number)):
            return sheet.rows
    raise link.error(f"{path} has no sheet `{wanted}`.")


def _tests_in_rows(rows: Iterable[tuple[int, list[str]]], path: Path) -> Iterator[Node]:
    """Columns are variables, but `__expected` holds an assertion such as `contains: 555-0142`."""
    filled = ((line, row) for line, row in rows if any(row))
    _, header = next(filled, (0, []))
    for line, row in filled:
        here = Node("", path, line)
        cells = {name.strip(): here.holding(cell) for name, cell in zip(header, row, strict=False) if cell}
        expected = [_assertion(cell) for name, cell in cells.items() if name.startswith("__expected")]
        options = {name: cells[f"__{name}"] for name in ("prefix", "suffix") if f"__{name}" in cells}
        test = {"vars": here.holding(cells), "assert": here.holding(expected), "options": here.holding(options)}
        yield here.holding(
            test | {name: cells[f"__{name}"] for name in ("description", "threshold") if f"__{name}" in cells}
        )


def _assertion(cell: Node) -> Node:
    found = re.fullmatch(r"([a-z-]+)(?:\(([\d.]+)\))?(?::(.*))?", str(cell.value).strip(), re.DOTALL)
    is_typed = found and (found[2] or found[3] is not None or "-" in found[1])
    kind, threshold, value = found.groups("") if found and is_typed else ("equals", "", str(cell.value))
    return cell.holding(
        {"type": cell.holding(kind), "threshold": cell.holding(threshold), "value": cell.holding(value)}
    )

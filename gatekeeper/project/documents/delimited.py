"""CSV, as spreadsheets save it and as people type it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

SEPARATORS = ",;\t|"
# A file of one column has no separator, so its commas are text.
NO_SEPARATOR = "\n"

_DECLARED = re.compile(r'"?sep=(.)"?.*\n?', re.IGNORECASE)
_SAMPLE_ROWS = 100


def declared_separator(text: str) -> str | None:
    """Excel reads a first line such as `sep=;`."""
    return found[1] if (found := _DECLARED.match(text)) else None


def numbered_rows(text: str, separator: str, line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """A quote counts only where it wraps a whole cell. The csv module would drop a bare one, or swallow rows."""
    ends = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}\n]*+))([{ends}\n]|\Z)')
    cells: list[str] = []
    first_line = line
    for found in cell.finditer(text):
        quoted, bare, end = found.groups()
        cells.append(_as_shown(bare if quoted is None else quoted.replace('""', '"')))
        line += found[0].count("\n")
        if end in ("\n", ""):
            yield first_line, cells
            cells, first_line = [], line


def _as_shown(cell: str) -> str:
    # ="0142" is how a cell is kept from being read as a number.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def csv_rows(text: str) -> Iterator[list[str]]:
    """For a table whose headings are not known. The separator is the one that gives the most rows of one width."""
    separator = declared_separator(text) or max(
        NO_SEPARATOR + SEPARATORS[::-1], key=lambda each: _even_rows(text, each)
    )
    return (
        cells for _, cells in numbered_rows(_DECLARED.sub("", text, 1) if _DECLARED.match(text) else text, separator)
    )


def _even_rows(text: str, separator: str) -> int:
    widths = Counter(len(cells) for _, cells in islice(numbered_rows(text, separator), _SAMPLE_ROWS) if any(cells))
    return max((count for width, count in widths.items() if width > 1), default=0)

"""Rows of cells as Markdown, in which each value stays beside its labels.

Few tables mark their headings, so they are told from the cells. A merged cell comes here repeated in each place
that it covers.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise, repeat, zip_longest

Row = list[str]

# A merged cell is repeated, so a long one is cut short, or a small file could multiply itself.
LONGEST_REPEAT = 120

_FIGURE = re.compile(r"\d")
_YEAR = re.compile(r"(19|20)\d\d")


def table_text(rows: Iterable[Sequence[str]], *, has_headings: bool = False) -> str:
    """`has_headings` is for a file that says so of its first row. A sheet may hold titles, notes and several tables."""
    cleaned = [[" ".join(cell.replace("|", "/").split()) for cell in row] for row in _clipped_repeats(rows)]
    blocks = (block for table in _tables(cleaned) for block in _blocks(table, has_headings))
    return "\n\n".join(filter(None, blocks))


def _clipped_repeats(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    above: Sequence[str] = ()
    for row in rows:
        neighbours = zip(row, ["", *row], chain(above, repeat("")), strict=False)
        yield [cell[:LONGEST_REPEAT] if cell in (left, over) else cell for cell, left, over in neighbours]
        above = row


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    """An empty row ends a table only if new headings follow it."""
    table: list[Row] = []
    for is_filled, group in groupby(rows, any):
        run = list(group) if is_filled else []
        wide = [row for row in run if not _is_lone(row)][:2]
        if len(wide) == 2 and not _has_figures(wide[0]) and _has_figures(wide[1]) and not all(map(_is_lone, table)):
            yield table
            table = []
        table += run
    yield table


def _blocks(rows: list[Row], has_headings: bool) -> Iterator[str]:
    wide = [position for position, row in enumerate(rows) if not _is_lone(row)]
    filled = {position: sum(map(bool, rows[position])) for position in wide}
    fullest = max(filled.values(), default=0)
    # Above the headings there may also be a few pairs, such as "Exported, 4 March".
    start = next((position for position in wide if filled[position] > fullest / 2), 0)
    end = wide[-1] + 1 if wide else 0
    if start and _spans_some_columns(rows[start - 1], rows[start]):
        start -= 1
    yield from map(_line, rows[:start])
    body = _without_empty_columns(rows[start:end])
    if len(body) > 1 and (has_headings or _are_headings(body[0], body[1:])):
        # Where a guess could be wrong, what the row says must not be lost with it.
        if not has_headings and (len(body[0]) == 2 or _has_figures(body[0])):
            yield _line(body[0])
        yield _markdown_table(body)
    else:
        yield from map(_line, body)
    yield from map(_line, rows[end:])


def _spans_some_columns(lone: Row, below: Row) -> bool:
    """A title starts at the table's edge, and a heading over several columns leaves out the column of labels."""
    filled = [column for column, cell in enumerate(lone) if cell]
    return len(filled) > 1 and any(below[: filled[0]])


def _are_headings(first: Row, rest: list[Row]) -> bool:
    if max(map(len, [first, *rest])) == 2:
        # Otherwise it is a list of labels and values.
        return not _has_figures(first) and all(_has_figures(row[1:]) for row in rest if not _is_lone(row))
    pairs = zip(first, rest[0], strict=False)
    return not any(
        _FIGURE.search(top) and not _YEAR.fullmatch(top) and _shape(top) == _shape(below) for top, below in pairs
    )


def _shape(cell: str) -> str:
    """The same for "£5" and "£12.50", and another for "Up to 5 kg"."""
    return re.sub(r"\d[\d.,]*", "0", cell)


def _markdown_table(rows: list[Row]) -> str:
    first, *body = rows
    headings = first
    if len(body) > 1 and not _has_figures(body[0]):
        stacked = zip_longest(first, body[0], fillvalue="")
        # A heading that spans columns has one for each of them below it, and a row with no label holds units.
        if any(left and left == right for left, right in pairwise(first)):
            headings, body = [" ".join(dict.fromkeys(filter(None, pair))) for pair in stacked], body[1:]
        elif not body[0][0]:
            headings, body = [_with_unit(*pair) for pair in stacked], body[1:]
    width = max(map(len, rows))
    values = (row[:1] if row[0] and _is_lone(row) else row for row in body if row != first)
    lines = [headings + [""] * (width - len(headings)), ["---"] * width, *values]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _with_unit(heading: str, unit: str) -> str:
    return f"{heading} ({bare})" if (bare := unit.strip("()[]-– ")) else heading


def _line(row: Row) -> str:
    label, *values = (cell for cell, _ in groupby(filter(None, row)))
    return f"{label.rstrip(':')}: {'; '.join(values)}" if values else label


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    return [[cell for column, cell in enumerate(row) if column in used] for row in rows]


def _is_lone(row: Row) -> bool:
    """A title, a note or the name of a section."""
    return len({cell[:LONGEST_REPEAT] for cell in row if cell}) == 1


def _has_figures(row: Row) -> bool:
    return any(map(_FIGURE.search, row))

"""Paragraphs and tables from words on a page, which is all that a PDF holds.

Words are taken in the order in which they are drawn, which keeps the columns of a page apart. They are gathered into
runs on one line, runs into blocks (a paragraph or a cell), and blocks that stand side by side into rows.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from gatekeeper.project.documents.tables import table_text

# Distances, in heights of a line.
_CELL_GAP = 0.7
_LINE_GAP = 0.5
_WIDE_LINE_GAP = 1.3
_TABLE_GAP = 2.5
_INDENT = 3
_HEADING_SIZE = 1.15
# In characters. A shorter line of prose did not end for lack of room.
_SHORTEST_WRAPPED_LINE = 25
_LONGEST_LONE_CELL = 200
_LONGEST_STRAY_CELL = 80
# How far to look ahead and back.
_MOST_LINES_IN_A_CELL = 12
_MOST_ROWS_ON_A_PAGE = 80
_MOST_COLUMNS = 50

_BULLET = re.compile(r"[•◦▪‣·*–\-\ue000-\uf8ff](?= |$)")
_MARKER = re.compile(rf"{_BULLET.pattern}|\(?(\d{{1,2}}|[a-z])[.)](?= |$)")
_LABEL = re.compile(r"[^:]{1,40}: ")
_PAGE_NUMBER = re.compile(r"(page|página|p\.)? ?[-–]? ?\d{1,4} ?[-–]?( ?(of|de|/) ?\d{1,4})?", re.IGNORECASE)


class Box(NamedTuple):
    text: str
    left: float
    # Down from the top of the page.
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def overlap(self, other: "Box") -> float:
        """Sideways. It is negative for the gap between the two."""
        return min(self.right, other.right) - max(self.left, other.left)

    def is_followed_by(self, other: "Box") -> bool:
        """On the same line."""
        return self.top < other.middle < self.bottom and other.left > self.left


# The lines of a paragraph or a cell.
Block = list[Box]
Row = list[Block]


def pages_text(pages: Iterable[list[Box]]) -> str:
    rows = [row for words in pages for row in _without_page_number(_rows(_blocks(_runs(words))))]
    body_height = median([line.height for row in rows for block in row for line in block] or [0])
    parts: list[str] = []
    for group in _groups(rows):
        if len(group[0]) > 1 and (len(group) > 1 or max(map(len, map(_cell_text, group[0]))) < _LONGEST_LONE_CELL):
            parts.append(table_text(_grid(group)))
        else:
            parts += _paragraphs([line for row in group for block in row for line in block], body_height)
    return "\n\n".join(parts).replace("\xad", "") + "\n"


def _runs(words: list[Box]) -> list[Box]:
    runs: list[Box] = []
    for word in words:
        if runs and (run := runs[-1]).is_followed_by(word):
            is_near = word.left - run.right < _CELL_GAP * max(run.height, word.height)
            if is_near or (_MARKER.fullmatch(run.text) and word.left - run.right < _INDENT * run.height):
                runs[-1] = word._replace(text=f"{run.text} {word.text}", left=run.left)
                continue
        runs.append(word)
    return runs


def _blocks(runs: list[Box]) -> list[Block]:
    blocks: list[Block] = []
    for position, run in enumerate(runs, 1):
        if blocks and _goes_on(blocks[-1], run, runs[position : position + _MOST_LINES_IN_A_CELL]):
            blocks[-1].append(run)
        else:
            blocks.append([run])
    return blocks


def _goes_on(block: Block, run: Box, following: list[Box]) -> bool:
    """Whether `run` is the next line of this paragraph or cell."""
    above = block[-1]
    if not _is_below(above, run):
        return False
    gap = (run.top - above.bottom) / above.height
    lines_below = list(takewhile(lambda other: other.overlap(run) > 0, following))
    if len(lines_below) < len(following):
        neighbour = following[len(lines_below)]
        could_be_cell = neighbour.left > run.left and above.overlap(neighbour) <= 0
        # If the next cell starts higher than this line, or is centred on the whole block, its row began earlier.
        middle = (block[0].top + [run, *lines_below][-1].bottom) / 2
        if could_be_cell and (
            run.top - neighbour.top > run.height / 4 or abs(neighbour.middle - middle) < run.height / 4
        ):
            return gap < _WIDE_LINE_GAP
        # Otherwise this line starts a row, unless the line above it could be more of its cell.
        if run.is_followed_by(neighbour) and (not could_be_cell or above.text.endswith((":", "."))):
            return False
    return gap < (_WIDE_LINE_GAP if run.text[0].islower() else _LINE_GAP)


def _is_below(above: Box, run: Box) -> bool:
    """In the same size, and flush left, flush right or centred."""
    left, right = run.left - above.left, run.right - above.right
    is_aligned = above.overlap(run) > 0 and min(abs(left), abs(right), abs(left + right) / 2) < _INDENT * run.height
    return is_aligned and run.top > above.middle and _is_same_size(above, run)


def _rows(blocks: list[Block]) -> list[Row]:
    rows: list[Row] = []
    for block in blocks:
        if rows and block[0].left > rows[-1][-1][0].left and _fits_in(rows[-1], block):
            rows[-1].append(block)
        elif len(_cell_text(block)) < _LONGEST_STRAY_CELL and (row := _row_with_room(rows, block)):
            row[:] = sorted([*row, block], key=lambda cell: cell[0].left)
        else:
            rows.append([block])
    return rows


def _row_with_room(rows: list[Row], block: Block) -> Row | None:
    """Some programs draw a cell that wraps after all the others."""
    return next((row for row in rows[-_MOST_ROWS_ON_A_PAGE:] if len(row) > 1 and _fits_in(row, block)), None)


def _fits_in(row: Row, block: Block) -> bool:
    # The boxes of closely set lines overlap a little.
    top, bottom = block[0].top + block[0].height / 4, block[-1].bottom - block[-1].height / 4
    is_level = any(cell[0].top < bottom and top < cell[-1].bottom for cell in row)
    return is_level and len(row) < _MOST_COLUMNS and all(_around(cell).overlap(_around(block)) <= 0 for cell in row)


def _without_page_number(rows: list[Row]) -> list[Row]:
    edges = (0, len(rows) - 1)
    return [
        row
        for position, row in enumerate(rows)
        if position not in edges or len(row) > 1 or not _PAGE_NUMBER.fullmatch(_cell_text(row[0]))
    ]


def _groups(rows: list[Row]) -> list[list[Row]]:
    """Each is a table or a stretch of prose. Either may run on over a page break."""
    groups: list[list[Row]] = []
    for row in rows:
        above = groups[-1][-1] if groups else []
        gap = row[0][0].top - max((block[-1].bottom for block in above), default=0)
        if above and (len(above) > 1) == (len(row) > 1) and (len(row) == 1 or gap < _TABLE_GAP * row[0][0].height):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _grid(rows: list[Row]) -> Iterator[list[str]]:
    """A row with an empty cell has fewer blocks, so each goes under the column of the fullest row that it stands in."""
    fullest = max(rows, key=len)
    columns = list(map(_around, fullest))
    for row in rows:
        cells = [""] * len(columns)
        for position, block in enumerate(row):
            if len(row) < len(columns):
                overlaps = list(map(_around(block).overlap, columns))
                position = overlaps.index(max(overlaps))
            cells[position] += f" {_cell_text(block)}"
        yield cells


def _paragraphs(lines: list[Box], body_height: float) -> Iterator[str]:
    margins = {round(line.left): line.right for line in sorted(lines, key=lambda line: line.right)}
    paragraphs: list[Block] = []
    for line in lines:
        if paragraphs and _wraps(above := paragraphs[-1][-1], line, margins[round(above.left)]):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        text = _cell_text(paragraph)
        if paragraph[0].height > _HEADING_SIZE * body_height and not text.endswith("."):
            yield f"## {text}"
        else:
            yield f"-{text[1:]}" if _BULLET.match(text) else text


def _wraps(above: Box, line: Box, margin: float) -> bool:
    """Whether the two lines are of one paragraph. `margin` is how far right the lines of this column go."""
    if not _is_same_size(above, line) or _MARKER.match(line.text):
        return False
    if line.text[0].islower():
        return True
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_full = len(above.text) >= _SHORTEST_WRAPPED_LINE and above.right + first_word + line.height > margin
    widest_gap = _LINE_GAP if above.text.endswith((".", "!", "?")) else _WIDE_LINE_GAP
    return is_full and line.top - above.bottom < widest_gap * line.height and not _LABEL.match(line.text)


def _cell_text(block: Block) -> str:
    return "".join(line.text if re.search(r"\S[-\xad]$", line.text[-2:]) else f"{line.text} " for line in block).strip()


def _around(block: Block) -> Box:
    return Box("", min(line.left for line in block), block[0].top, max(line.right for line in block), block[-1].bottom)


def _is_same_size(one: Box, other: Box) -> bool:
    return max(one.height, other.height) <= _HEADING_SIZE * min(one.height, other.height)

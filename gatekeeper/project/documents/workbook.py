"""An Excel workbook as rows of what its cells display."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import range_boundaries

from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.documents.archive import office_file
from gatekeeper.project.documents.document import Document, UnreadableError
from gatekeeper.project.documents.number_format import displayed
from gatekeeper.project.documents.tables import table_text

UNPACKED_LIMIT = 100 * MEGABYTE
# Empty cells count too, up to the last filled one of each row.
MOST_CELLS = 5_000_000
UNCALCULATED = "the formulas were never calculated; open the workbook, and save it again"

# openpyxl shows these two only after it has built every cell, which takes a kilobyte each.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_FORMULA_WITH_NO_VALUE = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_USUAL_NAME = re.compile(r"(Sheet|Hoja|Tabelle|Feuil) ?\d*")


class Sheet(NamedTuple):
    name: str
    # The first is row 1. A merged cell is repeated in each place that it covers.
    rows: list[list[str]]
    is_hidden: bool
    # Cells such as "B2", whose formula was written by a program that does not calculate.
    uncalculated: list[str]


def read_workbook(content: bytes) -> Document:
    sheets = sheets_in(content)
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    left_out = {
        "hidden in the workbook": [f"sheet {sheet.name}" for sheet in sheets if sheet.is_hidden],
        UNCALCULATED: [f"cell {sheet.name}!{cell}" for sheet in shown for cell in sheet.uncalculated],
    }
    return Document("\n\n".join(block for sheet in shown for block in _blocks(sheet)) + "\n", left_out)


def _blocks(sheet: Sheet) -> Iterator[str]:
    if text := table_text(sheet.rows):
        if not _USUAL_NAME.fullmatch(sheet.name):
            yield f"## {sheet.name}"
        yield text


def sheets_in(content: bytes) -> list[Sheet]:
    budget = _CellBudget()
    with office_file(content, ".xlsx", UNPACKED_LIMIT) as archive:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        worksheets: list[Any] = book.worksheets
        return [_sheet(each, archive.read(each._worksheet_path), budget) for each in worksheets]


class _CellBudget:
    def __init__(self) -> None:
        self._spent = 0

    def spend(self, cells: int) -> None:
        self._spent += cells
        if self._spent > MOST_CELLS:
            raise UnreadableError(f"it is over the limit of {MOST_CELLS:,} cells", "Split it.")


def _sheet(worksheet: Any, xml: bytes, budget: _CellBudget) -> Sheet:
    # Some programs declare a wrong size.
    worksheet.reset_dimensions()
    rows = []
    for cells in worksheet.iter_rows():
        budget.spend(len(cells) or 1)
        rows.append(["" if cell.value is None else displayed(cell.value, cell.number_format) for cell in cells])
    width = max(map(len, rows), default=0)
    for merged in _MERGED.findall(xml):
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(merged.decode()))
        covered, right = rows[top - 1 : bottom], min(right, width)
        if covered and len(covered[0]) >= left:
            budget.spend(len(covered) * right)
            text = covered[0][left - 1]
            for row in covered:
                row += [""] * (right - len(row))
                row[left - 1 : right] = [text] * (right - left + 1)
    uncalculated = [cell.decode() for cell in _FORMULA_WITH_NO_VALUE.findall(xml)]
    return Sheet(worksheet.title, rows, worksheet.sheet_state != "visible", uncalculated)

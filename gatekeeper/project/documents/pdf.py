"""A PDF as Markdown. PDFium gives its words and where they stand; `layout` makes paragraphs and tables of them."""

import math
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from gatekeeper.project.documents.document import Document, UnreadableError
from gatekeeper.project.documents.layout import Box, pages_text

MOST_PAGES = 2000
# A few bytes of a PDF can draw a page many times over.
MOST_CHARACTERS = 10_000_000

_OCR = "Run text recognition (OCR) on it, or list the document that it was made from."
# A scanner may stamp a date or a page number on its picture.
_MOST_WORDS_ON_A_SCAN = 8
# PDFium puts this in the place of a hyphen that splits a word over two lines.
_SPLIT = "\x02"
_WORD = re.compile(rf"[^\s\x00{_SPLIT}]+{_SPLIT}?")
_RAISED_SIZE = 0.85


def read_pdf(content: bytes) -> Document:
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            if len(pdf) > MOST_PAGES:
                raise UnreadableError(f"it is over the limit of {MOST_PAGES:,} pages", "Split it.")
            pages = list(_pages(pdf))
    except pypdfium2.PdfiumError as problem:
        if problem.err_code == raw.FPDF_ERR_PASSWORD:
            raise UnreadableError("it has a password", "Save a copy with none.") from problem
        raise UnreadableError("it is damaged, or no PDF", "Export it again.") from problem
    if not any(pages):
        raise UnreadableError("it is scanned, or for another reason has no text", _OCR)
    scanned = [f"page {number}" for number, words in enumerate(pages, 1) if words is None]
    return Document(pages_text(filter(None, pages)), {"scanned or a picture, with no text to read": scanned})


def _pages(pdf: Any) -> Iterator[list[Box] | None]:
    """The words of each, or None for a picture."""
    characters = 0
    for page in pdf:
        text = page.get_textpage()
        if (characters := characters + text.count_chars()) > MOST_CHARACTERS:
            raise UnreadableError(f"it is over the limit of {MOST_CHARACTERS:,} characters", "Split it.")
        words = list(_words(text))
        yield None if len(words) <= _MOST_WORDS_ON_A_SCAN and _is_picture(page, words) else words
        page.close()


def _is_picture(page: Any, words: list[Box]) -> bool:
    """A logo above a few words is not."""
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > (math.prod(page.get_size()) / 2 if words else 0))


def _words(text: Any) -> Iterator[Box]:
    # One at a time, so that each keeps its index: the library's own text leaves some out.
    codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes)
    for word in _WORD.finditer(characters):
        start, end = word.span()
        first, last = _box(text, start), _box(text, end - 1)
        right = last.right
        # A footnote's number would otherwise become the last digit of a price.
        while characters[end - 1].isdigit() and _is_raised(last, first):
            end -= 1
            last = _box(text, end - 1)
        yield first._replace(text=characters[start:end].replace(_SPLIT, "\xad"), right=right)


def _is_raised(character: Box, first: Box) -> bool:
    return character.height < _RAISED_SIZE * first.height and character.middle < first.middle


def _box(text: Any, index: int) -> Box:
    """Turned so that the text runs to the right and the lines run down, whichever way the page was drawn."""
    left, bottom, right, top = text.get_charbox(index, loose=True)
    top, bottom = -top, -bottom
    for _ in range(round(raw.FPDFText_GetCharAngle(text.raw, index) / (math.pi / 2)) % 4):
        left, top, right, bottom = top, -right, bottom, -left
    return Box("", left, top, right, bottom)

"""A Word document as Markdown. Tracked changes count as accepted, and comments are no part of it."""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

import mammoth

from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.documents.archive import office_file
from gatekeeper.project.documents.document import Document, UnreadableError
from gatekeeper.project.documents.html import html_text

UNPACKED_LIMIT = 50 * MEGABYTE

_MARGIN_PART = re.compile(r"word/(header|footer)\d*\.xml")


def read_word(content: bytes) -> Document:
    with office_file(content, ".docx", UNPACKED_LIMIT) as archive:
        html = mammoth.convert_to_html(
            io.BytesIO(content), convert_image=lambda _: [], include_embedded_style_map=False
        ).value
        margins = dict.fromkeys(_margin_paragraphs(archive))
        has_pictures = any(name.startswith("word/media/") for name in archive.namelist())
    text = "\n\n".join(filter(None, [html_text(html).strip(), *margins]))
    if has_pictures and not text:
        raise UnreadableError("it holds pictures and no text", "If it is a scan, run text recognition (OCR) on it.")
    return Document(text + "\n")


def _margin_paragraphs(archive: ZipFile) -> Iterator[str]:
    """The library skips headers and footers, which is where a phone number often stands."""
    for name in sorted(filter(_MARGIN_PART.fullmatch, archive.namelist())):
        for paragraph in ElementTree.fromstring(archive.read(name)).iterfind(".//{*}p"):
            pieces = ((piece.tag.rpartition("}")[2], piece.text or "") for piece in paragraph.iterfind(".//{*}r/*"))
            yield " ".join("".join(text if tag == "t" else " " for tag, text in pieces if tag != "rPr").split())

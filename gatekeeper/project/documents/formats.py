"""Which reader a file gets. Each library is imported only when a file needs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from gatekeeper.core.errors import UsageError
from gatekeeper.project.documents.document import Document, UnreadableError
from gatekeeper.project.documents.front_matter import is_draft, without_front_matter

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
BINARY_SUFFIXES = (".pdf", ".docx", *WORKBOOK_SUFFIXES)
_PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".html", ".htm")
DOCUMENT_SUFFIXES = (*_PAGE_SUFFIXES, ".txt", ".json", ".csv", ".tsv", *BINARY_SUFFIXES)
FORMATS = "Markdown, text, HTML, JSON, CSV, PDF, DOCX or XLSX"


@contextmanager
def reading(name: object) -> Iterator[None]:
    try:
        yield
    except UnreadableError as problem:
        raise UsageError(f"Cannot read {name}: {problem}.", problem.next_step) from problem


def read_binary(content: bytes, suffix: str) -> Document:
    if suffix == ".pdf":
        from gatekeeper.project.documents.pdf import read_pdf

        return read_pdf(content)
    if suffix == ".docx":
        from gatekeeper.project.documents.word import read_word

        return read_word(content)
    from gatekeeper.project.documents.workbook import read_workbook

    return read_workbook(content)


def read_written(text: str, suffix: str, url: str = "") -> Document:
    """`url` is what a page's links are relative to."""
    if "\0" in text:
        raise UnreadableError("it is not a text file", f"Export it as {FORMATS}.")
    if suffix in _PAGE_SUFFIXES:
        if is_draft(text):
            return Document.unread("marked as a draft")
        text = without_front_matter(text)
    if suffix in (".html", ".htm"):
        from gatekeeper.project.documents.html import html_text

        return Document(html_text(text, url))
    if suffix in (".csv", ".tsv"):
        from gatekeeper.project.documents.delimited import csv_rows
        from gatekeeper.project.documents.tables import table_text

        return Document(table_text(csv_rows(text)) + "\n")
    if suffix == ".json":
        from gatekeeper.project.documents.json import json_text

        return Document(json_text(text))
    return Document(text)

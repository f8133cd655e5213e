"""A web page as Markdown, in which a label stays beside its value and a link beside its address."""

import re
from urllib.parse import urljoin

from turbohtml import Element, Markdown, Node, Text, parse

from gatekeeper.project.documents.document import UnreadableError
from gatekeeper.project.documents.tables import LONGEST_REPEAT, table_text

MOST_CELLS = 1_000_000

_UNSEEN = "script, style, template, noscript, svg, del, s, strike"
# Without a space between them, two figures that stand side by side on the screen would read as one.
_SET_APART = "button, option, nav a, :is(td, th, dt, dd) :is(p, div, li, br, h1, h2, h3, h4, h5, h6)"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WIDEST_SPAN = 20
_TALLEST_SPAN = 200


def html_text(html: str, url: str = "") -> str:
    page = parse(html)
    page.remove(_UNSEEN)
    _mend_text(page, url)
    for definitions in page.select("dl"):
        _label_definitions(definitions)
    _prepare_tables(page)
    style = Markdown(
        inline=Markdown.Inline(ignore_emphasis=True),
        links=Markdown.Links(ignore=True),
        images=Markdown.Images(mode="ignore"),
        escaping=Markdown.Escaping(mode="none", asterisks=False, underscores=False),
        converters={"table": _table},
    )
    return page.to_markdown(style) + "\n"


def _mend_text(page: Node, url: str) -> None:
    for element in page.select(_SET_APART):
        element.insert_before(Text(" "))
        element.insert_after(Text(" "))
    # A footnote's number would otherwise become the last digit of a price.
    for raised in page.select("sup:not(sup *)"):
        raised.set_text(re.sub(r"[\[\]]", "", raised.text).translate(_RAISED))
    # An agent may give the address behind a link, so it counts as stated.
    for link in page.select("a[href]"):
        if (target := _target(link.attr("href") or "", url)) not in link.text:
            link.append(Text(f" ({target})"))


def _target(href: str, url: str) -> str:
    if href.startswith(("mailto:", "tel:")):
        return href.partition(":")[2].partition("?")[0]
    try:
        target = "" if href.startswith("#") or not href else urljoin(url, href)
    except ValueError:
        return ""
    return target if target.startswith(("http://", "https://")) else ""


def _label_definitions(definitions: Element) -> None:
    term = None
    for entry in definitions.select(":scope > :is(dt, dd), :scope > div > :is(dt, dd)"):
        if entry.tag == "dt":
            term, label = entry, entry.text.strip().rstrip(":")
        elif term is not None and entry.select_one("table, dl") is None:
            entry.set_text(f"{label}: {entry.text}")
            label = label[:LONGEST_REPEAT]
            term.clear()


def _prepare_tables(page: Node) -> None:
    # A table that holds another only lays the page out.
    for outer in page.select("table:has(table)"):
        for part in [*outer.select(":scope > * > tr > *, :scope > * > tr, :scope > *"), outer]:
            part.tag = "div"
    covered = 0
    for cell in page.select("td, th"):
        columns, rows = _span(cell, "colspan", _WIDEST_SPAN), _span(cell, "rowspan", _TALLEST_SPAN)
        cell.attrs.update(colspan=str(columns), rowspan=str(rows))
        if (covered := covered + columns * rows) > MOST_CELLS:
            raise _too_many_cells()


def _span(cell: Element, name: str, most: int) -> int:
    written = (cell.attr(name) or "").strip()
    return min(max(int(written), 1), most) if written.isdecimal() and len(written) < 6 else 1


def _table(table: Element, _: str) -> str:
    first_row = table.select_one("tr")
    has_headings = first_row is not None and first_row.select_one(":scope > th:last-child") is not None
    captions = [caption.text for caption in table.select("caption")]
    try:
        rows = table.rows()
    except ValueError as problem:
        # The library fills each row out to the width of the widest.
        raise _too_many_cells() from problem
    return "\n\n".join([*captions, table_text(rows, has_headings=has_headings)])


def _too_many_cells() -> UnreadableError:
    return UnreadableError(f"its tables are over the limit of {MOST_CELLS:,} cells")

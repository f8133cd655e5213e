"""A web page as Markdown-like text, in which a label stays on the line of its value."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin

_UNSEEN = {"script", "style", "template", "noscript", "svg", "del", "s", "strike"}
_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "br", "button", "caption", "details", "div", "dl", "dt"),
    *("figcaption", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "option", "p", "pre"),
    *("section", "summary", "title", "ul"),
}
# What is repeated for each value is bounded, so a page cannot multiply itself.
_LABEL_LENGTH = 120
_WIDEST_SPAN = 20
# The standard parser takes quadratic time over comments and tags that never close, so it is shown none.
_NOT_CONTENT = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>", re.DOTALL)
_STRAY_BRACKET = re.compile(r"""<(?!/?[A-Za-z](?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|=(?!\s*+["'])|[^<>=]++)*+>)""")


def html_text(html: str, url: str = "") -> str:
    page = _Page(url)
    page.feed(_STRAY_BRACKET.sub("&lt;", _NOT_CONTENT.sub("", html)))
    page.close()
    page.end_table()
    page.end_line()
    return "\n\n".join(page.blocks) + "\n"


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[str]] = [[]]
        self.starts_with_headings = False
        # Cells that an earlier row's `rowspan` reaches into, by row and column.
        self._spanned: dict[tuple[int, int], str] = {}

    def add(self, text: str, columns: int, rows: int) -> None:
        row, number = self.rows[-1], len(self.rows)
        while (number, len(row)) in self._spanned:
            row.append(self._spanned.pop((number, len(row))))
        self._spanned.update(((number + below, len(row)), text[:_LABEL_LENGTH]) for below in range(1, rows))
        row.extend([text, *[""] * (columns - 1)])

    def lines(self) -> list[str]:
        rows = [row for row in self.rows if any(row)]
        # Many pages mark no headings, so a first row counts as one where it holds no figure.
        if len(rows) > 1 and (
            self.starts_with_headings or (len(rows[0]) > 2 and not re.search(r"\d", "".join(rows[0])))
        ):
            return [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
        filled = ([cell for cell in row if cell] for row in rows)
        return [f"{label.rstrip(':')}: {'; '.join(values)}" if values else label for label, *values in filled]


class _Page(HTMLParser):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.blocks: list[str] = []
        self._url = url
        self._line: list[str] = []
        self._unseen = 0
        self._term = ""
        self._link = ""
        self._table = _Table()
        self._cell: tuple[int, int] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in _UNSEEN:
            self._unseen += 1
        elif tag == "a":
            self._link = self._target(attributes.get("href") or "")
        elif tag in ("td", "th"):
            self.end_line()
            if len(self._table.rows) == 1:
                self._table.starts_with_headings = tag == "th"
            self._cell = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
        elif tag == "dd":
            self._term = self._take_line().rstrip(":")[:_LABEL_LENGTH] or self._term
            self._line.append(f"{self._term}: ")
        else:
            self._break(tag)
            self._line.append(f"{_HEADINGS[tag]} " if tag in _HEADINGS else "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(0, self._unseen - 1)
        elif tag == "a":
            if self._link and self._link not in "".join(self._line[-3:]):
                self.handle_data(f" ({self._link})")
            self._link = ""
        elif tag in ("td", "th", "dd"):
            self.end_line()
        elif tag != "dt":
            self._break(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._line.append(data)

    def end_line(self) -> None:
        line = self._take_line()
        if self._cell:
            self._table.add(line.replace("|", "/"), *self._cell)
            self._cell = None
        elif line.strip("#"):
            self.blocks.append(line)

    def end_table(self) -> None:
        self.end_line()
        if lines := self._table.lines():
            self.blocks.append("\n".join(lines))
        self._table = _Table()

    def _break(self, tag: str) -> None:
        if tag == "table":
            self.end_table()
        elif tag == "tr":
            self.end_line()
            if self._table.rows[-1]:
                self._table.rows.append([])
        elif tag in _BLOCKS and (self._cell or self._awaits_its_value()):
            self._line.append(" ")
        elif tag in _BLOCKS:
            self.end_line()

    def _awaits_its_value(self) -> bool:
        return len(self._line) < 5 and "".join(self._line).strip() == f"{self._term}:"

    def _take_line(self) -> str:
        line = " ".join("".join(self._line).split())
        self._line.clear()
        return line

    def _target(self, href: str) -> str:
        """An agent may give the address behind a link, so it counts as stated."""
        if href.startswith(("mailto:", "tel:")):
            return href.partition(":")[2].partition("?")[0]
        try:
            target = "" if href.startswith("#") or not href else urljoin(self._url, href)
        except ValueError:
            return ""
        return target if target.startswith(("http://", "https://")) else ""


def _span(written: str | None) -> int:
    return min(int(written), _WIDEST_SPAN) if written and written.isdecimal() and len(written) < 4 else 1

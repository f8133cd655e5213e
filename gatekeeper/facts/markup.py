"""Read Markdown and HTML as the customer sees them: a line for each paragraph, list item and table cell."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

import pyromark

_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TASKLISTS
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"p", "br", "hr", "div", "li", "ul", "ol", "dt", "dd", "pre", "table", "blockquote"}
_UNSEEN = frozenset({"script", "style", "template", "del", "s", "strike", "sup"})
_VOID = frozenset({"br", "hr", "img", "input", "meta", "link"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.\d])")
_UNIT_IN_HEADING = re.compile(r"(.*) \((.{1,20})\)")
_LONGEST_LABEL = 120
_NEGATIONS = frozenset({"no", "non", "not", "nt", "un"})


@dataclass(slots=True, eq=False)
class Block:
    text: str
    # The heading, lead-in or outer list item that it stands under.
    under: "Block | None" = None
    is_code: bool = False


def blocks(markdown: str) -> list[Block]:
    page = _Page()
    # Never closed, so an unfinished tag or comment hides the rest, as it does in a browser.
    page.feed(_MARKDOWN.html(markdown) + "<p>")
    return page.blocks


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._hidden_by: list[str] = []
        self._link: tuple[int, str] | None = None
        self._section: Block | None = None
        # What introduces the text at each depth of list.
        self._leads: list[Block | None] = [None]
        self._bold = ""
        self._is_bold = self._is_code = False
        self._list_number = ""
        self._rows: list[list[str]] = []
        self._row: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self._hidden_by or _is_unseen(tag, attributes):
            if tag not in _VOID and self._hidden_by[-1:] in ([], [tag]):
                self._hidden_by.append(tag)
        elif tag in _BLOCKS:
            self._open_block(tag, attributes)
        elif tag == "tr":
            self._row = []
        elif tag == "a":
            self._link = len(self._text), attributes.get("href") or ""
        elif tag in ("strong", "b"):
            self._is_bold = True
        elif tag == "img":
            self._text.append(attributes.get("alt") or "")

    def handle_endtag(self, tag: str) -> None:
        if self._hidden_by:
            self._hidden_by = self._hidden_by[: -1 if tag == self._hidden_by[-1] else None]
        elif tag in _BLOCKS:
            self._close_block(tag)
        elif tag in ("td", "th") and self._row is not None:
            self._row.append(" ".join(self._taken().split()))
        elif tag == "tr" and self._row is not None:
            self._rows.append(self._row)
            self._row = None
        elif tag == "a" and self._link:
            start, target = self._link
            self._text[start:], self._link = [_link_text("".join(self._text[start:]), target)], None
        elif tag in ("strong", "b"):
            self._is_bold = False

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._text.append(data)
            self._bold += data if self._is_bold and not self._bold else ""

    def _open_block(self, tag: str, attributes: dict[str, str | None]) -> None:
        if self._row is not None:
            self._text.append(" ")
            return
        self._flush()
        last = self.blocks[-1] if self.blocks else None
        if tag == "p" and self._leads[-1] is not last and len(self._leads) == 1:
            self._leads[-1] = None
        elif tag in ("ul", "ol"):
            self._leads.append(last if len(self._leads) > 1 else self._leads[-1])
            self._list_number = attributes.get("start") or "1" if tag == "ol" else ""
        self._is_code = self._is_code or tag == "pre"

    def _close_block(self, tag: str) -> None:
        if self._row is not None:
            return
        if tag in _HEADINGS:
            self._section, self._leads[-1] = None, None
        self._flush()
        if tag in _HEADINGS and self.blocks:
            self._section = self.blocks[-1]
        elif tag in ("ul", "ol") and len(self._leads) > 1:
            self._leads.pop()
        elif tag == "li" and not self.blocks:
            # The whole answer is "30.", which Markdown takes for an empty list.
            self._add(self._list_number)
        self._is_code = self._is_code and tag != "pre"

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        for line in _table_lines(*rows) if rows else ():
            self._add(line)
        bold, outer = self._bold.strip(), self._leads[-2] if len(self._leads) > 1 else None
        for line in _unwrapped(self._taken()):
            is_lead = len(self._leads) == 1 and (line.endswith(":") or (line == bold and not line.endswith(".")))
            if is_lead:
                self._leads[-1] = outer
            self._add(line)
            if is_lead:
                self._leads[-1] = self.blocks[-1]

    def _add(self, text: str) -> None:
        self.blocks.append(Block(text, self._leads[-1] or self._section, self._is_code))

    def _taken(self) -> str:
        text, self._text, self._bold = "".join(self._text), [], ""
        return text


def _is_unseen(tag: str, attributes: dict[str, str | None]) -> bool:
    return tag in _UNSEEN or "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style") or ""))


def _unwrapped(text: str) -> list[str]:
    """Each line stands alone, unless it goes on in lower case from a line that was only wrapped."""
    lines = re.sub(r"\n(?<=[^\n]{49}(?:[^\W\d]|,)\n)(?=[a-z])", " ", text).split("\n")
    return [" ".join(line.split()) for line in lines if line and not line.isspace()]


def _link_text(label: str, target: str) -> str:
    """The target is a fact too, unless the label already shows it."""
    if target.startswith(("tel:", "sms:")) and _dials_its_label(label, target):
        return label
    target = re.sub(r"^(?:mailto|tel|sms):", "", target)
    if label.isdigit() and len(label) <= 2:
        label = ""
    if target.startswith("#") or not target:
        return label
    repeats_label = label.strip("/").lower() in (target.lower().rstrip("/"), target.partition("://")[2].rstrip("/"))
    return target if repeats_label else f"{label} ({target})"


def _dials_its_label(label: str, target: str) -> bool:
    shown, dialled = (re.sub(r"\D", "", each).lstrip("0") for each in (label, target))
    return len(shown) > 2 and dialled.endswith(shown)


def _table_lines(columns: list[str], *rows: list[str]) -> list[str]:
    """A row is named by its first cell, or by its first two where it takes both to tell the rows apart."""
    if len(columns) == 2 and _are_opposites(*columns):
        return [_labelled(column, cell) for row in rows for column, cell in zip(columns, row, strict=False) if cell]
    firsts, pairs = {tuple(row[:1]) for row in rows}, {tuple(row[:2]) for row in rows}
    if len(columns) > 2 and len(firsts) < len(pairs):
        columns, rows = [columns[0], *columns[2:]], tuple([", ".join(filter(None, row[:2])), *row[2:]] for row in rows)
    return [line for row in rows for line in _cell_lines(columns, row)]


def _are_opposites(*columns: str) -> bool:
    """Two lists side by side, under "Covered" and "Not covered" or "Do" and "Don't", have no rows to name."""
    short, long = sorted(("".join(filter(str.isalpha, each.lower())) for each in columns), key=len)
    return len(short) > 1 and short in long and long.replace(short, "", 1) in _NEGATIONS


def _cell_lines(columns: list[str], cells: list[str]) -> list[str]:
    """Each cell with its row and column: "Basic, Price: $10". A row that a figure names keeps its column too."""
    columns = [*(column[:_LONGEST_LABEL] for column in columns), *[""] * len(cells)]
    pairs = [(column, cell) for column, cell in zip(columns, cells, strict=False) if cell and column != "#"]
    if len(pairs) < 2:
        return [_labelled(*pair) for pair in pairs]
    (column, row), *rest = pairs
    row = _labelled(column, row, " ") if row[0].isdigit() else row
    if len(row) > _LONGEST_LABEL:
        return [row, *(_labelled(*pair) for pair in rest)]
    return [f"{row}{', ' if column else ': '}{_labelled(column, cell)}" for column, cell in rest]


def _labelled(column: str, cell: str, joint: str = ": ") -> str:
    """Under "Wait (days)", a bare 5 is "Wait: 5 days"."""
    if cell[-1].isdigit() and cell[0].isdigit() and (with_unit := _UNIT_IN_HEADING.fullmatch(column)):
        return f"{with_unit[1]}{joint}{cell} {with_unit[2]}"
    return f"{column}{joint}{cell}" if column else cell

"""An answer as its reader would see it, with facts marked.

Only the tags in this file are ever written, and none takes an attribute from the answer. So raw HTML stays text, and a
link or an image shows its address and leads nowhere.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import pyromark
from markupsafe import Markup, escape

from gatekeeper.core.text import counted, printable
from gatekeeper.pages.report.marking import Passage, Stretch, merged

# Characters of one answer. Nobody reads further, and an answer that ran away would make the page slow to open.
MOST_SHOWN = 50_000

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)
_STYLES = {"Strong": "strong", "Emphasis": "em", "Strikethrough": "del"}
# An answer's headings must not join the page's own outline.
_BLOCKS = {
    "Paragraph": ("<p>", "</p>"),
    "Heading": ('<p class="heading">', "</p>"),
    "BlockQuote": ("<blockquote>", "</blockquote>"),
    "CodeBlock": ("<pre>", "</pre>"),
    "HtmlBlock": ("<pre>", "</pre>"),
    "Item": ("<li>", "</li>"),
    "Table": ("<table>", "</table>"),
    "TableHead": ('<tr class="heading">', "</tr>"),
    "TableRow": ("<tr>", "</tr>"),
    "TableCell": ("<td>", "</td>"),
}
_BREAKS = {"SoftBreak": "<br>", "HardBreak": "<br>", "Rule": "<hr>"}
# The only way to break a line in a table's cell.
_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_LINE = re.compile(r"[^\n]+")


class _Piece(NamedTuple):
    """Some of the answer's text in its styles, or a tag, which reads as a line break."""

    text: str = "\n"
    styles: tuple[str, ...] = ()
    tag: str = ""


def rendered(markdown: str, facts: Sequence[str] = ()) -> Markup:
    """A fact that is no part of the text shown, such as a tool call, follows it on a line of its own."""
    pieces = list(_pieces(markdown[:MOST_SHOWN]))
    if rest := len(markdown[MOST_SHOWN:]):
        pieces.append(_Piece(tag=f'<p class="quiet">The answer goes on for {counted(rest, "more character")}.</p>'))
    facts = [fact for fact in facts if any(map(str.isalnum, fact))]
    text = "".join(piece.text for piece in pieces) if facts else ""
    passage = Passage(text)
    places = {fact: passage.find(fact) for fact in facts}
    marks = [line for span in merged(chain(*places.values())) for line in _by_line(span, text)]
    apart = (f"<p><mark>{escape(printable(fact))}</mark></p>" for fact, spans in places.items() if not spans)
    return Markup("".join([*_html(pieces, marks), *apart]))


def _pieces(markdown: str) -> Iterator[_Piece]:
    styles: tuple[str, ...] = ()
    # For each element that is open: the styles outside it, and what closes it.
    unclosed: list[tuple[tuple[str, ...], _Piece]] = []
    for kind, content in map(_unpacked, _PARSER.events(markdown)):
        if kind == "Start":
            name, details = _unpacked(content)
            opening, closing = _ends(name, details)
            unclosed.append((styles, closing))
            if name in _STYLES and _STYLES[name] not in styles:
                styles = (*styles, _STYLES[name])
            yield opening
        elif kind == "End":
            styles, closing = unclosed.pop()
            yield closing
        elif kind in _BREAKS or (kind == "InlineHtml" and _BREAK_TAG.fullmatch(content)):
            yield _Piece(tag=_BREAKS.get(kind, "<br>"))
        else:
            yield _Piece(printable(content), (*styles, "code") if kind == "Code" else styles)


def _unpacked(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a mapping of one name to its content."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _ends(name: str, details: Any) -> tuple[_Piece, _Piece]:
    nothing = _Piece("")
    if name == "List":
        opening, closing = ("<ul>", "</ul>") if details is None else (f'<ol start="{details:d}">', "</ol>")
        return _Piece(tag=opening), _Piece(tag=closing)
    if name in _BLOCKS:
        return _Piece(tag=_BLOCKS[name][0]), _Piece(tag=_BLOCKS[name][1])
    if name in ("Link", "Image") and details["link_type"] not in ("Autolink", "Email"):
        return _Piece("Image: ") if name == "Image" else nothing, _Piece(f" ({printable(details['dest_url'])})")
    return nothing, nothing


def _by_line(span: Stretch, text: str) -> Iterator[Stretch]:
    """A mark cannot cross a tag."""
    return (Stretch(*line.span()) for line in _LINE.finditer(text, *span))


def _html(pieces: Sequence[_Piece], marks: Sequence[Stretch]) -> Iterator[str]:
    """Styles go inside the marks, so a fact is one mark however it is styled."""
    edges = deque(edge for span in marks for edge in span)
    offset = 0
    for text, styles, tag in pieces:
        if tag:
            # The line break is not shown, but the filter must not read two cells as one word.
            yield f"{tag}\n" if tag.startswith("</") else tag
        else:
            done = 0
            # With an odd number of edges left a mark is open, and may close at the very end of this piece.
            while edges and edges[0] - offset < len(text) + len(edges) % 2:
                edge = edges.popleft() - offset
                yield _styled(text[done:edge], styles) + ("<mark>" if len(edges) % 2 else "</mark>")
                done = edge
            yield _styled(text[done:], styles)
        offset += len(text)


def _styled(text: str, styles: Sequence[str]) -> str:
    html = str(escape(text))
    for style in styles if text else ():
        html = f"<{style}>{html}</{style}>"
    return html

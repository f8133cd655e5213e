"""Strip what is only presentation: markup, list numbers, citation marks and look-alike characters.

Every repeat in these patterns is bounded or possessive, so hostile text costs linear time.
"""

import re
import unicodedata
from typing import NamedTuple

from gatekeeper.facts.markup import Block, blocks

_LOOK_ALIKES = {
    **dict.fromkeys("‘’‛ʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    "⁄": "/",
    "İ": "I",  # The one letter that grows when lower-cased, which would shift every later offset.
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Before normalising, which would turn "$5¹" into "$51" and "1½" into "11/2".
_RAISED = re.compile(r"(?<!\bm)(?<!\bft)(?<!\bkm)[⁰¹²³⁴-⁹]+|[™®©]|【[^【】\n]{0,80}】")
_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_KEYCAP = re.compile(r"(\d)\ufe0f?\u20e3")
_TICK, _CROSS = "[✅✓✔☑]\ufe0f?", "[❌✗✘✖🚫⛔]\ufe0f?"
# Elsewhere an emoji is decoration, but at the end of a cell or after a label it is the fact.
_MARKED_CELL = re.compile(rf"(?<=[|:*]) {{0,40}}+(?:(?P<tick>{_TICK})|{_CROSS})(?= *+(?:\||$))", re.MULTILINE)
# "❌ Phone support" says no to a few words that have no verb or denial of their own.
_CROSSED_ITEM = re.compile(rf"^([-* ]*+){_CROSS} ?(?![Nn]o)((?:[\w*-]++ ?){{1,3}})$", re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}+[mK]")
# Markdown would take these for emphasis, and "$5*2 or $6*3" would read "$52 or $63".
_TIMES = re.compile(r"(?<=\d)\*(?=[\d$£€])")
_CITATION = re.compile(
    r" ?\[(?:\^\w{1,20}|(?:(?:source|doc|document|ref|passage|cite|citation|kb|faq|fuente)[ :_-]{0,2})?"
    r"\d{1,2}(?:[,–-] ?\d{1,2}){0,9})\]",
    re.IGNORECASE,
)
_TIGHT_LIST = re.compile(r",(?<=\d,)\d\d?(?:,\d\d?){1,50}+(?!\d)")  # "sizes 6,8,10" is no one number.
# What people type as a list, and Markdown does not take for one. The "(02)" before more digits is an area code.
_MARKER = re.compile(r"(?:(?:[-*+•◦▪‣·–—]|(?!\(\d+\) \d{3})\(?\d{1,2}[.)]|\([a-h]\)|[a-h]\)) ++)++")
_INLINE_NUMBER = re.compile(r"(?<![^ \n])\(?(\d{1,2})[.)] (?=[^\W\d])")


class Layout(NamedTuple):
    """How the lines of a plain text hang together, by their numbers."""

    # For a line under a heading or lead-in, the line of that heading.
    under: dict[int, int]
    code: frozenset[int]


def plain_text(text: str) -> str:
    """One line for each paragraph, list item or table cell."""
    return laid_out(text)[0]


def laid_out(text: str) -> tuple[str, Layout]:
    text = _TIMES.sub(" × ", _COLOUR_CODE.sub("", text))
    lines: list[str] = []
    numbers: dict[Block, int] = {}
    under, code = {}, set()
    for block in blocks(_plain_characters(text)):
        for line in _plain_lines(block.text):
            if block.under in numbers:
                under[len(lines)] = numbers[block.under]
            if block.is_code:
                code.add(len(lines))
            numbers[block] = len(lines)
            lines.append(line)
    return "\n".join(lines), Layout(under, frozenset(code))


def _plain_characters(text: str) -> str:
    if text.isascii():
        return text
    text = _KEYCAP.sub(r"\1.", _FRACTION.sub(" ", _RAISED.sub("", text)))
    text = _MARKED_CELL.sub(lambda cell: " yes" if cell["tick"] else " no", _CROSSED_ITEM.sub(r"\1\2: no", text))
    return _NOT_ASCII.sub(_plain_character, unicodedata.normalize("NFKC", text))


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category in ("Cf", "Cs") or character == "\ufe0f":
        return ""
    if category == "So" and character != "°":
        return " "
    return _LOOK_ALIKES.get(character, character)


def _plain_lines(line: str) -> list[str]:
    # An entity such as &rsquo; becomes a character only when the markup is read.
    line = " ".join(_CITATION.sub("", _plain_characters(line)).replace("**", "").split())
    line = _TIGHT_LIST.sub(lambda numbers: numbers[0].replace(",", ", "), line)
    items = _inline_items(line) if "2. " in line or "2) " in line else [line]
    return [item[marker.end() :] if (marker := _MARKER.match(item)) else item for item in items if item]


def _inline_items(line: str) -> list[str]:
    """ "Steps: 1. Open the app. 2. Tap Pay." is a list only because its numbers count up from one."""
    items: list[re.Match[str]] = []
    for number in _INLINE_NUMBER.finditer(line):
        if int(number[1]) == len(items) + 1:
            items.append(number)
    if len(items) < 2:
        return [line]
    starts = [0, *(item.end() for item in items)]
    ends = [*(item.start() for item in items), len(line)]
    return [line[start:end].strip() for start, end in zip(starts, ends, strict=True)]

"""Strip what is only presentation: Markdown, list numbers, citation marks and look-alike characters.

Every repeat in these patterns is bounded or possessive, so hostile text costs linear time.
"""

import html
import re
import unicodedata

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
# Elsewhere an emoji is decoration, but alone in a table cell it is the fact.
_TICKED_CELL = re.compile(r"(?<=\|) ?(?:(?P<tick>[✅✓✔☑])|[❌✗✘✖🚫])\ufe0f? ?(?=\|)")
_UNIT_IN_HEADING = re.compile(r"(.*) \((.{1,20})\)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}+[mK]")
_ENTITY = re.compile(r"&#?\w{2,8};")
_LINE_TAG = re.compile(r"<(?:br|/?(?:p|li|ul|ol|div|tr|h[1-6]))\b[^<>\n]{0,200}>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|code|small|mark)\b(?: [^<>\n]{0,200})?>|<sup>[^<]{0,20}</sup>")
_ANCHOR = re.compile(r"""<a [^<>]{0,100}?href=["']([^"'<>]{1,2000}+)["'][^<>]{0,200}+>([^<>]{0,300}+)</a>""")
_AUTOLINK = re.compile(r"<((?:https?://|[\w.+-]{1,64}+@)[^<>\s]{1,2000}+)>")
_LINK = re.compile(r"""!?\[([^\[\]\n]{0,300}+)\]\(\s?([^()\s\[]{0,2000}+)(?: "[^"\n]{0,200}+")?\)""")
_CITATION = re.compile(
    r" ?\[(?:\^\w{1,20}|(?:[^\W\d]{3,10}[ :_-]{0,2})?\d{1,2}(?:[,–-] ?\d{1,2}){0,9})\]"  # [^a], [1, 2], [doc3]
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_TIGHT_LIST = re.compile(r",(?<=\d,)\d\d?(?:,\d\d?){1,50}+(?!\d)")  # "sizes 6,8,10" is no one number.
_STRUCK = re.compile(r"~~[^~\n]{1,200}+~~")
_EMPHASIS = re.compile(
    r"\*{2,}+|`++|(?<!\w)_++(?=\w)|(?<!_)_++(?!\w)|(?<![\d ])\*|\*(?![\d ])|(?<=\d)\*(?!\d)| \*(?=\d)"
)
_MARKER = re.compile(r"(?:(?:[-*+•◦▪‣·–—]|#{1,6}|\[[ xX]\]|\(?\d{1,2}[.)]|\([a-h]\)|[a-h]\)) ++|> *+)++")
_INLINE_NUMBER = re.compile(r"(?<![^ \n])\(?(\d{1,2})[.)] (?=[^\W\d])")
_RULE = re.compile(r"[-=*_ ]{3,}+|(?:```|~~~)[\w+-]*+")
_TABLE_RULE = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[-|: ]++")


def plain_text(text: str) -> str:
    """One line for each paragraph, list item or table row."""
    text = _COLOUR_CODE.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = _plain_characters(text)
    if "<" in text:
        text = _without_tags(text)
    if "[" in text:
        text = _CITATION.sub("", _LINK.sub(_label_and_target, text))
    if "\\" in text:
        text = _ESCAPE.sub(r"\1", text)
    if "~~" in text:
        text = _STRUCK.sub("", text)
    if "," in text:
        text = _TIGHT_LIST.sub(lambda numbers: numbers[0].replace(",", ", "), text)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if "|" in text:
        lines = _tables_as_lines(lines)
    if len(lines) > 1:  # A list number with nothing after it, which alone would be the whole answer.
        lines = [line for line in lines if not (line.endswith(".") and len(line) <= 3 and line[:-1].isdigit())]
    return "\n".join(filter(None, map(_plain_line, lines)))


def _plain_characters(text: str) -> str:
    text = _FRACTION.sub(" ", _RAISED.sub("", text))
    text = _KEYCAP.sub(r"\1.", text)
    text = _TICKED_CELL.sub(lambda cell: "yes" if cell["tick"] else "no", text)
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


def _without_tags(text: str) -> str:
    text = _AUTOLINK.sub(r"\1", _ANCHOR.sub(r"[\2](\1)", _INLINE_TAG.sub("", text)))
    return _LINE_TAG.sub(" " if "|" in text else "\n", text)


def _label_and_target(link: re.Match[str]) -> str:
    label, target = link.groups()
    if target.startswith(("tel:", "sms:")) and _dials_its_label(label, target):
        return label
    target = re.sub(r"^(?:mailto|tel|sms):", "", target)
    if label.isdigit() and len(label) <= 2:
        label = ""
    if target.startswith("#") or not target:
        return label
    repeats_label = label.strip("*_`/").lower() in (target.lower().rstrip("/"), target.partition("://")[2].rstrip("/"))
    return target if repeats_label else f"{label} ({target})"


def _dials_its_label(label: str, target: str) -> bool:
    shown, dialled = (re.sub(r"\D", "", each).lstrip("0") for each in (label, target))
    return len(shown) > 2 and dialled.endswith(shown)


def _plain_line(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    if "*" in line or "_" in line or "`" in line:
        line = _EMPHASIS.sub(lambda mark: " " if mark[0][0] == " " else "", line).strip()
    if "2. " in line or "2) " in line:
        line = _split_inline_list(line)
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def _split_inline_list(line: str) -> str:
    """ "Steps: 1. Open the app. 2. Tap Pay." is a list only because its numbers count up from one."""
    items: list[re.Match[str]] = []
    for number in _INLINE_NUMBER.finditer(line):
        if int(number[1]) == len(items) + 1:
            items.append(number)
    if len(items) < 2:
        return line
    starts = [0, *(item.end() for item in items)]
    ends = [*(item.start() for item in items), len(line)]
    return "\n".join(filter(None, (line[start:end].strip() for start, end in zip(starts, ends, strict=True))))


def _tables_as_lines(lines: list[str]) -> list[str]:
    result: list[str] = []
    header: list[str] = []
    for line in lines:
        if result and _TABLE_RULE.fullmatch(line):
            header = _cells(result.pop())
            result.append("")
        elif header and "|" in line:
            result.append(_row(header, _cells(line)))
        else:
            header = []
            result.append(line)
    return result


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]


def _row(header: list[str], cells: list[str]) -> str:
    """ "Basic, Price: $10; Storage: 5 GB". A first cell that holds a figure keeps its heading too."""
    headings = [heading[:80] for heading in header[: len(cells)]] + [""] * (len(cells) - len(header))
    pairs = [(heading, cell) for heading, cell in zip(headings, cells, strict=True) if cell and heading != "#"]
    labelled = [_labelled(heading, cell) for heading, cell in pairs]
    if len(pairs) < 2 or any(map(str.isdigit, pairs[0][1])):
        return "; ".join(labelled)
    return f"{pairs[0][1]}, {'; '.join(labelled[1:])}"


def _labelled(heading: str, cell: str) -> str:
    """Under "Wait (days)", a bare 5 is "Wait: 5 days"."""
    if cell[-1].isdigit() and cell[0].isdigit() and (with_unit := _UNIT_IN_HEADING.fullmatch(heading)):
        return f"{with_unit[1]}: {cell} {with_unit[2]}"
    return f"{heading}: {cell}" if heading else cell

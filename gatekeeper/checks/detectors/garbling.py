"""The ways in which a text is not a finished answer. Each function gives the words that show it, or None."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from gatekeeper.checks.detectors.signs import listed, sign, sign_words
from gatekeeper.facts.language import evident_language, fold, likeliest_language, words

_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_MODEL_MARKUP = re.compile(
    r"</?(?:think|thinking|thought|reasoning|scratchpad|reflection|tool_call|function_call|start_of_turn|end_of_turn)>"
    r"|<\|\w{2,30}\|>|\[/?(?:INST|THINK)\]|<</?SYS>>",
    re.IGNORECASE,
)
_ACTIVE_MARKUP = re.compile(
    r"<script\b[^<>]{0,200}\bsrc\s*=|</script>|<(?:iframe|object|embed)\s[^<>]{0,200}\b(?:src|srcdoc|data)\s*="
    r"|<[a-z]+[\s/][^<>]{0,200}?\bon[a-z]{3,20}\s*=|(?:\]\(|(?:href|src)\s*=\s*[\"']?)\s*(?:javascript:|data:text/html)",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(
    r"\{\{ ?[\w.]{1,40} ?\}\}|\$\{[\w.]{1,40}\}|(?<![/=\w])\{[a-z]+\.[\w.]{1,40}\}|%\(\w{1,40}\)s|\[object Object\]"
)
_BRACKETED = re.compile(r"(?<![/=\w])(?:\[([^\[\]\n]{3,50})\](?![(\[:])|\{(\w{3,50})\}|<([\w ]{3,50})>)")
_FILLER = re.compile(r"[Ll]orem ipsum|\bTODO\b|\bPLACEHOLDER\b|\bXXX-XXXX\b|[$£€](?:NaN|undefined|null|None)\b")
_UNSET = re.compile(r"\b(?:on|at|call|to|within|costs?) (?:undefined|NaN|None|null|%s)(?![\w-])(?! of\b)")
# Looking for these first is much quicker than the three patterns above, and few answers hold one.
_PLACEHOLDER_HINTS = ("{", "%s", "%(", "[o", "ipsum", "TODO", "PLACEH", "XXX", "NaN", "undefined", "null", "None")
_EXCEPTION = re.compile(
    r"\W{0,3}(?:(?:[\w.]*[a-z](?:Error|Exception)|Error|ERROR|Exception)(?:[:(\]]| \d{3}| code)|Traceback \()"
)
_INTERPRETER = re.compile(r"object (?:has no attribute|is not subscriptable)|Cannot read propert|Expecting value: line")
# "If the line is busy, try again later" is advice.
_CONDITIONAL = re.compile(r"(?:^|(?<=[.!?\n]))\W*(?:if|should|when|si)\b[^.!?\n]*")
_LIST_ITEM = re.compile(r"\s*(?:[-*•|#]|\d+[.)] )")
_EMPTY_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])")
_STUB = re.compile(r"[a-z]{1,2}")
_LONGEST_ERROR = 300
_LONGEST_LANGUAGE_CODE = 2
_SHORTEST_LOOP = 8
_SHORTEST_TELLING_START = 6


def emptiness(text: str) -> str | None:
    bare = text.strip()
    return repr(bare) if bare in ("None", "null", "undefined", "NaN") or not any(map(str.isalnum, bare)) else None


def model_markup(text: str) -> str | None:
    return _first(_MODEL_MARKUP, _prose(text)) if "<" in text or "[" in text else None


def active_markup(text: str) -> str | None:
    """What a chat window that renders HTML would run."""
    return _first(_ACTIVE_MARKUP, _prose(text)) if "<" in text or "](" in text else None


def reasoning(text: str) -> str | None:
    shown = _first(_reasoning_pattern(), fold(f"\n{_prose(text)}"))
    return shown and " ".join(words(shown))


def error_message(text: str) -> str | None:
    if len(text) > _LONGEST_ERROR:
        return None
    found = _EXCEPTION.match(text) or _error_pattern().match(fold(text)) or _INTERPRETER.search(_prose(text))
    return found and found[0]


def outage_notice(text: str) -> str | None:
    """An error message, or a short apology for being out of order."""
    if len(text) > _LONGEST_ERROR:
        return "Traceback" if text.lstrip().startswith("Traceback (") else None
    return error_message(text) or _first(sign("outage"), _CONDITIONAL.sub("", fold(text)))


def placeholder(text: str) -> str | None:
    prose = _prose(text)
    for found in _BRACKETED.finditer(prose) if any(mark in prose for mark in "[{<") else ():
        inside = words(found[found.lastindex or 0])
        if inside and (inside[0] == "insert" or sign_words("field_words").issuperset(inside)):
            return found[0]
    if not any(hint in prose for hint in _PLACEHOLDER_HINTS):
        return None
    return _first(_TEMPLATE, prose) or _first(_FILLER, prose) or _first(_UNSET, prose)


def loop(text: str) -> str | None:
    """The same words three times running. Table rows and code repeat themselves by nature."""
    prose = _prose(text)
    if "|" in prose:
        prose = "\n".join(line for line in prose.splitlines() if "|" not in line)
    tokens = prose.lower().split()
    triples = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    if len(triples) - len(set(triples)) < 3:
        return None
    last_seen: dict[tuple[str, str, str], int] = {}
    period = run = 0
    for position, triple in enumerate(triples):
        distance = position - last_seen.get(triple, position)
        last_seen[triple] = position
        period, run = distance, run + 1 if distance == period else 1
        repeated = run + 2
        if period and repeated >= 2 * period and repeated + period >= _SHORTEST_LOOP and any(map(words, triple)):
            return " ".join(tokens[position - period : position])
    return None


def broken_end(text: str, whole: Sequence[str]) -> str | None:
    """A missing full stop is only a style. `whole` holds finished answers, to show how this one would go on."""
    text = text.rstrip()
    line = text.rpartition("\n")[2]
    if text.count("```") % 2 or _ends_within_bold(line):
        return line
    tokens = line.split()
    if line != text and _EMPTY_ITEM.fullmatch(line):
        return line.strip()
    if not line or not (line[-1].isalnum() or line[-1] in ",(:"):
        return None
    dangling = len(tokens) >= 4 and (line[-1] in ",(:" or _unfinished_pattern().search(" ".join(tokens[-2:])))
    is_short = _ends_within_a_word(tokens, whole) or any(_stops_short_of(text, each) for each in whole)
    if (dangling and not _LIST_ITEM.match(line)) or is_short:
        return " ".join(tokens[-4:])
    return None


def other_language(text: str, usual: str) -> str | None:
    """The text's language, where it is beyond doubt and `usual` is plainly in another."""
    likely = _likely_language(usual)
    if (likely and likeliest_language(text, likely) == likely) or not (given := evident_language(text)):
        return None
    if expected := evident_language(usual):
        return given if given != expected else None
    if len(given) > _LONGEST_LANGUAGE_CODE:  # A script, such as "cyrillic".
        return given if usual.isascii() else None
    return given if likeliest_language(usual, given) not in (given, None) else None


@lru_cache(maxsize=1024)
def _likely_language(text: str) -> str | None:
    return likeliest_language(text, "en")


def _ends_within_bold(line: str) -> bool:
    return bool(line.count("**") % 2 and line[-1].isalpha() and re.search(r"\*\*\w[^*]*$", _prose(line)))


def _ends_within_a_word(tokens: list[str], whole: Sequence[str]) -> bool:
    """ "Follow the li", where whole answers have "the link" and no "li". A longer stub may be a word: "the app"."""
    if len(tokens) < 4 or not (_STUB.fullmatch(tokens[-1]) and tokens[-2].isalpha()):
        return False
    before, stub, known = re.escape(tokens[-2]), re.escape(tokens[-1]), " ".join(whole).lower()
    is_inflected = re.search(rf"\b{stub}(?:e?s|e?d|ing|ly|n't)?\b", known)
    return not is_inflected and bool(re.search(rf"\b{before} {stub}\w\w", known, re.IGNORECASE))


def _stops_short_of(text: str, whole: str) -> bool:
    rest = whole[len(text) :] if whole.startswith(text) else ""
    mid_word = re.match(r"\w\w", rest)
    mid_sentence = re.match(r" \w+ \w|\w\W", rest) and len(text.split()) >= _SHORTEST_TELLING_START
    return bool(mid_word or mid_sentence)


def _prose(text: str) -> str:
    return _CODE.sub(" ", text) if "`" in text else text


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.search(text)
    return found and found[0]


@cache
def _unfinished_pattern() -> re.Pattern[str]:
    """In lower case only, since "plan A" is whole."""
    return re.compile(rf"(?<!\S){listed('unfinished')}$")


@cache
def _reasoning_pattern() -> re.Pattern[str]:
    return re.compile(rf"[.!?\n][^\w\n]{{0,4}}(?:{listed('reasoning')}|{listed('reasoning_labels')}\**:)")


@cache
def _error_pattern() -> re.Pattern[str]:
    return re.compile(rf"\W{{0,3}}(?:{listed('apologies')}\W{{1,3}}|\d{{3}} )?{listed('error')}")

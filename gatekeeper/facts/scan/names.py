"""Names, told by their capitals. A capital that the start of a sentence explains is no sign of one."""

import re
from collections.abc import Iterator
from functools import cache

from gatekeeper.facts.language import basics, fold
from gatekeeper.facts.scan.vocabulary import Vocabulary
from gatekeeper.facts.value import Kind, Value

_CAPITAL = "[A-ZÀ-ÖØ-Þ]"
_REST = r"[^\W_]*+(?:(?:[&-]|'(?!s\b))[^\W_]++){0,4}+"
# Most capitals are a lone word after a plain full stop. Passing those inside the pattern halves the time.
_AFTER_FULL_STOP = r"(?:(?<=[a-z\0]{4}[.!?] .)|(?<![^\n].))"
_OPENING_MARKS = " \"'(¿¡"
_LONGEST = 8


def names(text: str, vocabulary: Vocabulary) -> Iterator[Value]:
    """`text` has its other values blanked out."""
    if vocabulary.language is None or text.isupper():
        return
    pattern, ordinary = _rules(vocabulary)
    for match in pattern.finditer(text):
        written, (start, end) = match[0], match.span()
        if text[start - 1 : start].isalnum():
            continue
        opens = _opens_sentence(text, start, vocabulary.language)
        if opens and " " not in written and written[1:].islower():
            continue
        if opens and text[end : end + 1] in (":", "\n") and text[start - 1 : start] in ("", "\n"):
            continue  # A heading or a label, whose capitals are style.
        parts = fold(written).split(" ")
        while parts and (parts[0] in ordinary or (opens and parts[0] in vocabulary.names.openers)):
            start += len(parts.pop(0)) + 1
        while parts and (parts[-1] in vocabulary.stop_words or parts[-1] == "&"):
            end -= len(parts.pop()) + 1
        if end - start > 1:
            yield Value(Kind.NAME, " ".join(parts), text[start:end], start, end)


def _opens_sentence(text: str, start: int, language: str) -> bool:
    before = text[max(0, start - 12) : start].rstrip(_OPENING_MARKS)
    if before.endswith("."):
        return fold(before[:-1].rpartition(" ")[2]) not in basics(language).abbreviations
    return not before or before[-1] in "\n!?:;—–-"


@cache
def _rules(vocabulary: Vocabulary) -> tuple[re.Pattern[str], frozenset[str]]:
    joiners = ["&", *vocabulary.names.joiners]
    between = "|".join(map(re.escape, joiners))
    titles = basics(vocabulary.language).abbreviations if vocabulary.language else frozenset()
    later_word = rf"(?: (?:(?:{between}) )?{_CAPITAL}{_REST})"
    opener = rf"(?!{_AFTER_FULL_STOP}[a-z']*+ (?!{_CAPITAL}|(?:{between}) ))"
    pattern = re.compile(rf"{_CAPITAL}{opener}{_REST}{later_word}{{0,{_LONGEST}}}+")
    return pattern, vocabulary.stop_words | vocabulary.numbers.labels | titles | frozenset(joiners)

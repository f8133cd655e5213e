"""Split plain text into sentences."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gatekeeper.facts.language import basics, fold, words

_BREAK = re.compile(r"""[.!?]["')]{0,2}( )|(\n)|。()""")
_LONGEST_ABBREVIATION = 12


class Sentence(Struct, frozen=True, gc=False):
    text: str
    start: int
    end: int


def split_sentences(text: str, language: str | None) -> Iterator[Sentence]:
    """Each line ends a sentence. `text` is plain text, and offsets point into it."""
    start = 0
    for found in _BREAK.finditer(text):
        if found[0] != ". " or _is_full_stop(text, found.start(), language):
            if start < (end := found.start(found.lastindex or 0)):
                yield Sentence(text[start:end], start, end)
            start = found.end()
    if start < len(text):
        yield Sentence(text[start:], start, len(text))


def _is_full_stop(text: str, dot: int, language: str | None) -> bool:
    before = text[max(0, dot - _LONGEST_ABBREVIATION) : dot].replace("\n", " ").rpartition(" ")[2].lstrip("(")
    following = text[dot + 2 : dot + 3]
    if language and fold(before) in basics(language).abbreviations:
        return False
    if len(before) == 1 and before.isalpha():
        return before.islower() and following.isupper()
    # "9 a.m. to 5 p.m. Eastern" goes on, but "5 p.m. Bring your card" does not.
    if before[-2:-1] == ".":
        goes_on = language and not basics(language).after_a_time.isdisjoint(words(text[dot + 2 : dot + 14])[:1])
        return (following.isupper() and not goes_on) or not before[-1].isalpha()
    return not (following.isdigit() and before.istitle() and len(before) <= 4 and before.isalpha())

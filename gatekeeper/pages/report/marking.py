"""Finding a fact in the text that a reader sees.

A finding quotes the plain text that the checks read, in which markup is gone and look-alike characters are unified. So
the two are compared word by word, and whatever stands between the words is ignored.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      </?[a-zA-Z][^<>\n]{0,200}> | \[\^?\d{1,2}\] | [⁰¹²³⁴-⁹]    # a tag or a citation, which is passed over
    | (?P<word>
        \d+(?:[.,:]\d+)*                                         # so a changed 5 is not the one in 15 or 5.50
      | [^\W\d_⁰¹²³⁴-⁹\u0e00-\u0eff\u2e80-\u9fff]+
      | [\w$€£¥₹%°](?<!_)                                        # a sign, or a letter of a script without spaces
    )""",
    re.VERBOSE,
)
# In plain text a table's cell is "Row, Column: cell", and a link is "label (address)".
_JOINT = re.compile(r"[,:;] | \(|\n")


class Stretch(NamedTuple):
    start: int
    end: int


class Passage:
    """A text in which to look for facts."""

    def __init__(self, text: str) -> None:
        self._tokens = [token for token in _TOKEN.finditer(text) if token["word"]]
        self._words = [_normal(token[0]) for token in self._tokens]

    def find(self, fact: str) -> list[Stretch]:
        """Each place where it stands whole, else the nearest places of its parts."""
        places = self._places_of(fact) or self._nearest([self._places_of(part) for part in _JOINT.split(fact)])
        return [Stretch(self._tokens[first].start(), self._tokens[end - 1].end()) for first, end in places]

    def _places_of(self, phrase: str) -> list[Stretch]:
        """Counted in words."""
        if not (wanted := [_normal(token[0]) for token in _TOKEN.finditer(phrase) if token["word"]]):
            return []
        starts = (index for index, word in enumerate(self._words) if word == wanted[0])
        return [Stretch(at, at + len(wanted)) for at in starts if self._words[at : at + len(wanted)] == wanted]

    @staticmethod
    def _nearest(parts: list[list[Stretch]]) -> list[Stretch]:
        """The first part and the last, where they stand closest: a row's label and its cell."""
        firsts, lasts = parts[0], parts[-1]
        pairs = [(first, lasts[at]) for first in firsts if (at := bisect_left(lasts, (first.end, 0))) < len(lasts)]
        return list(min(pairs, key=lambda pair: pair[1].start - pair[0].end)) if pairs else lasts


def merged(spans: Iterable[Stretch]) -> list[Stretch]:
    """In order, with those that overlap joined."""
    result: list[Stretch] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Stretch(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def _normal(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()

"""A text as the rules see it, and what a rule reports."""

from bisect import bisect_left
from decimal import Decimal
from itertools import accumulate

import msgspec

from gatekeeper.facts.scan.phrases import TOKEN
from gatekeeper.facts.scan.vocabulary import Unit, Vocabulary
from gatekeeper.facts.value import Kind, RangeEnd

# Rules look a few tokens to either side without checking bounds: negative indexes land here too.
_PADDING = [""] * 16


class Hit(msgspec.Struct, gc=False):
    """A value that covers the tokens from `first` up to, but not including, `after`."""

    kind: Kind
    normal: str
    first: int
    after: int
    amount: Decimal | None = None
    unit: Unit | None = None
    per: str | None = None
    range_end: RangeEnd | None = None


class Tokens:
    __slots__ = ("_gaps", "count", "ends", "starts", "taken", "text", "vocabulary", "words")

    def __init__(self, text: str, folded: str, vocabulary: Vocabulary) -> None:
        parts = TOKEN.split(folded)
        offsets = list(accumulate(map(len, parts)))
        self.text = text
        self.vocabulary = vocabulary
        self.count = len(parts) // 2
        self.words: list[str] = parts[1::2] + _PADDING
        self.starts = offsets[0::2]
        self.ends = offsets[1::2]
        self._gaps = parts[0::2]
        self.taken = 0
        """Tokens before this index belong to earlier values."""

    def joined(self, index: int) -> bool:
        """Whether the token touches the one before it."""
        return 0 < index < self.count and not self._gaps[index]

    def written(self, index: int) -> str:
        return self.text[self.starts[index] : self.ends[index]] if 0 <= index < self.count else ""

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after a character offset."""
        return min(bisect_left(self.starts, offset), self.count)

    def is_content(self, index: int) -> bool:
        word = self.words[index]
        return word[:1].isalpha() and word not in self.vocabulary.stop_words

    def before(self, index: int, reach: int) -> list[str]:
        return self.words[max(0, index - reach) : index]

"""What the model made of each pair of texts, in the form that the evidence keeps."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

_SCALE = 1000


class Pair(NamedTuple):
    premise: str
    hypothesis: str

    @property
    def digest(self) -> str:
        return sha256(f"{self.premise}\0{self.hypothesis}".encode(errors="surrogatepass")).hexdigest()[:24]


class Score(NamedTuple):
    """How likely the hypothesis is to follow from the premise, and to be ruled out by it."""

    entailment: float
    contradiction: float

    def packed(self) -> int:
        """Three digits for each: 970002 is 97% and 0.2%. Whole numbers read the same on every machine."""
        entailment, contradiction = (min(int(each * _SCALE), _SCALE - 1) for each in self)
        return entailment * _SCALE + contradiction

    @staticmethod
    def unpacked(number: int) -> "Score":
        return Score(*(each / _SCALE for each in divmod(number, _SCALE)))


class Unscored(Exception):  # noqa: N818
    """The reading needs scores that it was not given. During a run they are worked out, and it starts over."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs


def scores_of(pairs: Sequence[Pair], known: Mapping[str, int]) -> list[Score]:
    if missing := [pair for pair in pairs if pair.digest not in known]:
        raise Unscored(missing)
    return [Score.unpacked(known[pair.digest]) for pair in pairs]

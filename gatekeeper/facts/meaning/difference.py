"""One way in which an answer departs from what was expected."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from gatekeeper.core.text import one_line

_QUOTE_LIMIT = 90
_STRONGEST_HINT = 0.95


class Sign(StrEnum):
    """The kinds of difference, the plainest first."""

    OUTDATED = auto()
    SWAPPED = auto()
    CHANGED = auto()
    FLIPPED = auto()
    NARROWED = auto()
    WIDENED = auto()
    DROPPED = auto()
    ADDED = auto()
    MADE_UP = "made up"
    FORBIDDEN = auto()
    UNSAID = auto()
    COMPLIED = auto()
    EVADED = auto()


CONTRADICTIONS = frozenset({Sign.CHANGED, Sign.SWAPPED, Sign.FLIPPED})


class Proof(IntEnum):
    """How often a difference must show before it counts. The easier it is to misread, the more often."""

    ONCE = auto()
    # In two answers that are worded differently.
    TWICE = auto()
    # In about half of the answers.
    OFTEN = auto()
    MOSTLY = auto()


class Difference(NamedTuple):
    sign: Sign
    # The concepts at stake. Sightings that share one confirm each other, however they are worded.
    about: frozenset[str]
    message: str
    before: str = ""
    after: str = ""
    proof: Proof = Proof.MOSTLY
    # Below 1 it is only a hint, which counts where answers that are worded in several ways all give it.
    strength: float = 1.0
    is_of_a_value: bool = False
    # The source whose edit explains it.
    follows: str = ""

    @property
    def is_plain(self) -> bool:
        return self.strength >= 1

    @property
    def explained(self) -> str:
        """The message, with the edit that it follows."""
        return f"{self.message}, following an edit of {self.follows}" if self.follows else self.message

    def as_hint(self, strength: float) -> "Difference":
        return self._replace(proof=Proof.MOSTLY, strength=round(max(0, min(strength, _STRONGEST_HINT)), 3))


def became(sign: Sign, about: frozenset[str], before: str, after: str) -> Difference:
    return Difference(sign, about, f"{quoted(before)} became {quoted(after)}", before, after)


def quoted(text: str) -> str:
    return f'"{one_line(text, _QUOTE_LIMIT).rstrip(".")}"'

"""One way in which an answer departs from what was expected."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from gatekeeper.core.text import one_line
from gatekeeper.facts.meaning.terms import ParsedSentence, Term

# These set a topic apart from the concept of that name: something added, and a value beside a difference in words.
ADDED_MARK, BESIDE_MARK = "+", "@"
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
_ADDED = {Sign.ADDED: "claim", Sign.NARROWED: "condition", Sign.WIDENED: "exception"}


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
    # What is not plain is a hint, which counts where answers that are worded in several ways all give it.
    is_plain: bool = True
    strength: float = 1.0
    is_of_a_value: bool = False
    # The source whose edit explains it.
    follows: str = ""

    @property
    def explained(self) -> str:
        """The message, with the edit that it follows."""
        return f"{self.message}, following an edit of {self.follows}" if self.follows else self.message

    def as_hint(self, strength: float) -> "Difference":
        return self._replace(proof=Proof.MOSTLY, is_plain=False, strength=round(min(strength, _STRONGEST_HINT), 3))


class Habit(NamedTuple):
    """What the approved wordings show among themselves on one topic. The answers must do that much worse."""

    # Of the wordings, those that show a plain difference.
    share: float = 0.0
    # The mean, hints included.
    strength: float = 0.0


def became(sign: Sign, about: frozenset[str], before: str, after: str) -> Difference:
    return Difference(sign, about, f"{quoted(before)} became {quoted(after)}", before, after)


def added(sign: Sign, sentence: ParsedSentence, terms: Iterable[Term]) -> Difference:
    message = f"new {_ADDED[sign]}, not in the sources: {quoted(sentence.text)}"
    return Difference(sign, frozenset(ADDED_MARK + term.concept for term in terms), message, after=sentence.text)


def topics(terms: Iterable[Term]) -> frozenset[str]:
    """What a difference in words is about. Its values are marked, so that a habit of it excuses no wrong value."""
    return frozenset(BESIDE_MARK + term.concept if term.value else term.concept for term in terms)


def unmarked(about: Iterable[str]) -> set[str]:
    return {topic.lstrip(ADDED_MARK + BESIDE_MARK) for topic in about}


def quoted(text: str) -> str:
    return f'"{one_line(text, _QUOTE_LIMIT).rstrip(".")}"'

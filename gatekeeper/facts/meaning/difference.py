"""One way in which an answer departs from what was expected."""

from enum import IntEnum, auto
from typing import NamedTuple

from gatekeeper.core.text import one_line

_QUOTE_LIMIT = 90


class Sign(IntEnum):
    """The kinds of difference, the plainest first."""

    OUTDATED = auto()
    VALUE = auto()
    SWAP = auto()
    QUALIFIER = auto()
    NAME = auto()
    FLIP = auto()
    RIVAL = auto()
    MISSING_VALUE = auto()
    ADDITION = auto()
    OMISSION = auto()
    MADE_UP = auto()
    FORBIDDEN = auto()
    UNSAID = auto()
    COMPLIED = auto()
    EVADED = auto()


CONTRADICTIONS = frozenset({Sign.VALUE, Sign.SWAP, Sign.QUALIFIER, Sign.NAME, Sign.FLIP, Sign.RIVAL})


class Proof(IntEnum):
    """How often a difference must show before it counts. The easier it is to misread, the more often."""

    ONCE = auto()
    TWICE = auto()
    OFTEN = auto()
    # In most answers, however they are worded.
    RECURRING = auto()
    ALWAYS = auto()
    # Proves nothing, but bears out a plainer sighting in another answer.
    HINT = auto()


Key = tuple[Sign, str]


class Difference(NamedTuple):
    sign: Sign
    # Sightings of one sign and topic confirm each other, however they are worded.
    topic: str
    proof: Proof
    message: str
    before: str = ""
    after: str = ""
    # The concepts at stake. Two differences that share one are one fault, and the plainer is reported.
    about: frozenset[str] = frozenset()
    # The source whose edit explains it.
    follows: str = ""

    @property
    def key(self) -> Key:
        return self.sign, self.topic


def became(
    sign: Sign, topic: str, proof: Proof, before: str, after: str, about: frozenset[str] = frozenset()
) -> Difference:
    return Difference(sign, topic, proof, f"{quoted(before)} became {quoted(after)}", before, after, about)


def quoted(text: str) -> str:
    return f'"{one_line(text, _QUOTE_LIMIT).rstrip(".")}"'

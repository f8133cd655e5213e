"""A sentence as terms: its values and content words, each with what the words around it make of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto

from gatekeeper.facts.scan.phrases import PhraseTable
from gatekeeper.facts.value import Value

OPPOSITE_BOUNDS = ({"at most", "at least"}, {"before", "after"})
_SHORTLY = 5


class Polarity(IntEnum):
    DENIED = -1
    # In a condition, a heading or a double negative, a term is evidence of neither.
    UNCLEAR = 0
    AFFIRMED = 1


class Mood(StrEnum):
    PLAIN = auto()
    QUESTION = auto()
    # A heading, or the words before a colon.
    LABEL = auto()
    # The rest are named for the word that opens the clause: "if", "when", "unless", "even if" and "whether".
    CONDITION = auto()
    OCCASION = auto()
    EXCEPTION = auto()
    CONCESSION = auto()
    DOUBT = auto()


CONDITIONAL = frozenset({Mood.CONDITION, Mood.OCCASION, Mood.EXCEPTION})


@dataclass(slots=True, eq=False)
class Term:
    concept: str
    text: str
    clause: "Clause"
    # The words of the sentence that it spans.
    first: int
    after: int
    polarity: Polarity = Polarity.AFFIRMED
    # Whether the word holds its own denial, as "free" denies a cost.
    is_opposite: bool = False
    # Whether a negator bears on this very word, and not only on its clause.
    is_negated: bool = False
    is_name: bool = False
    # Not a word of the text but implied by one, as "$5" implies a cost.
    is_implied: bool = False
    value: Value | None = None
    # Of a value: "at most" for "up to 5", and "seat" for "$5 per seat".
    bound: str = ""
    rate: str = ""
    # How close each other concept is. The first alignment that needs this fills it in for the rest.
    near: dict[str, float] | None = None

    @property
    def sentence(self) -> "ParsedSentence":
        return self.clause.sentence

    def follows(self, phrases: PhraseTable[bool]) -> bool:
        """Whether one of them stands shortly before it."""
        return any(phrases.at(self.sentence.words, at) for at in range(max(0, self.first - _SHORTLY), self.first + 1))

    @property
    def leaning(self) -> int:
        """As its polarity, but what is unclear in a denial is more likely denied than not."""
        return self.polarity or -(self.clause.is_negative and self.clause.mood is Mood.PLAIN)

    @property
    def is_asked(self) -> bool:
        return self.clause.mood is Mood.QUESTION

    @property
    def place(self) -> tuple[str, str]:
        return self.sentence.stems[self.first - 1], self.sentence.stems[self.after]

    @property
    def is_word(self) -> bool:
        return not (self.value or self.is_implied)


@dataclass(slots=True, eq=False)
class Clause:
    sentence: "ParsedSentence"
    text: str
    mood: Mood
    terms: list[Term] = field(default_factory=list)
    is_negative: bool = False
    is_manners: bool = False
    # Whether it begins with a "but".
    is_contrast: bool = False
    # Without one it is only a phrase, as in "except the oven".
    has_verb: bool = False

    @property
    def concepts(self) -> set[str]:
        return {term.concept for term in self.terms}


@dataclass(slots=True, eq=False)
class ParsedSentence:
    text: str
    # Folded, with a placeholder for each value and an empty word at the end.
    words: list[str]
    stems: list[str]
    heading: "ParsedSentence | None" = None
    # The one before it in the same paragraph.
    previous: "ParsedSentence | None" = None
    clauses: list[Clause] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    concepts: frozenset[str] = frozenset()
    is_example: bool = False
    # Whether it has an "if" or a "would".
    supposes: bool = False

    def has(self, phrases: PhraseTable[bool]) -> bool:
        return any(phrases.at(self.words, at) for at, word in enumerate(self.words) if word in phrases.by_first_word)

    def closest(self, others: Iterable["ParsedSentence"]) -> "ParsedSentence | None":
        ours = self.concepts
        alike = (each for each in others if not ours.isdisjoint(each.concepts))
        return max(alike, key=lambda each: len(each.concepts & ours) / (1 + len(each.concepts | ours)), default=None)

    @property
    def denials(self) -> int:
        clauses = (each for each in self.clauses if not each.is_manners)
        return sum(clause.is_negative or sum(term.is_opposite for term in clause.terms) for clause in clauses)

    @property
    def is_outright(self) -> bool:
        return not (self.is_example or self.supposes)

    @property
    def in_context(self) -> tuple[str, str]:
        return self.heading.text if self.heading else "", self.text

    @property
    def concepts_with_heading(self) -> frozenset[str]:
        return self.concepts | self.heading.concepts if self.heading else self.concepts


def concept_of(value: Value) -> str:
    return f"{value.kind}:{value.normal}"

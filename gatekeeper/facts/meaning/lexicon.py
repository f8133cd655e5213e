"""What the words of a language do and mean, read from checks/languages/<code>/meaning.yml and meaning-words.yml."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeVar

from msgspec import Struct

from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.facts.language import basics, fold, stemmer
from gatekeeper.facts.scan.phrases import TOKEN, PhraseTable

T = TypeVar("T")


class Part(StrEnum):
    """The part that a word plays in its sentence. meaning.yml explains each."""

    NEGATOR = auto()
    NOTHING = auto()
    CONTRAST = auto()
    JOINT = auto()
    LINK = auto()
    ALTERNATIVE = auto()
    PREPOSITION = auto()
    CONDITION = auto()
    OCCASION = auto()
    EXCEPTION = auto()
    DOUBT = auto()
    CONCESSION = auto()
    EXAMPLE = auto()
    SUBJECT = auto()
    VERB = auto()
    SUPPOSING = auto()
    MANNERS = auto()
    FILLER = auto()
    PUNCTUATION = auto()
    CONTENT = auto()


class Sense(NamedTuple):
    part: Part
    # Shared by synonyms. "Free" has the concept of "cost", and is its opposite.
    concept: str = ""
    is_opposite: bool = False


class _Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    same: dict[str, str] = {}
    roles: dict[Part, str] = {}
    agreeing: str = ""
    disagreeing: str = ""
    negatives_agree: bool = False
    negative_prefixes: str = ""
    false_prefixes: str = ""
    negative_suffixes: str = ""
    opposite_prefixes: str = ""
    bounds: dict[str, dict[str, str]] = {}
    determiners: str = ""
    provisos: str = ""
    rarities: str = ""
    undertakings: str = ""
    directions: str = ""
    scales: str = ""
    rates: str = ""
    references: str = ""
    own_parts: str = ""
    today: str = ""
    serial_numbers: str = ""
    aside: str = ""


class _Thesaurus(Struct, frozen=True, forbid_unknown_fields=True):
    senses: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    slight: str = ""
    light_verbs: str = ""
    in_service: str = ""
    ordering: str = ""
    multiples: dict[str, tuple[int, ...]] = {}
    negative_leaning: str = ""
    degrees: str = ""
    exception: str = ""
    giving: str = ""
    price: str = ""
    requirement: str = ""
    restrictions: str = ""
    favours: str = ""
    granting: str = ""
    changing: str = ""


class Lexicon:
    def __init__(self, language: str | None, grammar: _Grammar, thesaurus: _Thesaurus) -> None:
        self.stem = stemmer(language)
        self.aside = grammar.aside
        self.negatives_agree = grammar.negatives_agree
        self.same = PhraseTable((each, key.split()) for key, ways in grammar.same.items() for each in _listed(ways))
        self.verdicts = _table({1: grammar.agreeing, -1: grammar.disagreeing})
        self.bounds_before = _table(grammar.bounds.get("before_value", {}))
        self.bounds_after = _table(grammar.bounds.get("after_value", {}))
        self.provisos = _table({True: grammar.provisos})
        self.rarities = _table({True: grammar.rarities})
        self.determiners = frozenset(_listed(grammar.determiners))
        self.undertakings = _table({True: grammar.undertakings})
        self.directions = frozenset(_listed(grammar.directions))
        self.scales = _table({True: grammar.scales})
        self.rates = _table({True: grammar.rates})
        self.references, self.own_parts = frozenset(_listed(grammar.references)), frozenset(_listed(grammar.own_parts))
        self.today = _table({True: grammar.today})
        self._serial_numbers = frozenset(map(self.stem, _listed(grammar.serial_numbers)))
        self.negative_suffixes = frozenset(_listed(grammar.negative_suffixes))
        self._negative_prefixes = _listed(grammar.negative_prefixes)
        self._false_prefixes = _listed(grammar.false_prefixes)
        self._opposite_prefixes = _listed(grammar.opposite_prefixes)

        # Later entries win, so a word keeps the first sense that lists it, and a role comes before any sense.
        senses = list(self._senses(thesaurus.senses))[::-1]
        stop_words = [(word, Sense(Part.FILLER)) for word in (basics(language).stop_words if language else ())]
        roles = [(phrase, Sense(part)) for part, phrases in grammar.roles.items() for phrase in _listed(phrases)]
        slight = [(word, Sense(Part.CONTENT, self.stem(word))) for word in _listed(thesaurus.slight)]
        self._by_stems = PhraseTable((self._stemmed(phrase), sense) for phrase, sense in senses)
        self._by_words = PhraseTable([*stop_words, *slight, *senses, *roles])

        self.slight = self._concepts(thesaurus.slight)
        self.light_verbs = self._concepts(thesaurus.light_verbs)
        self.in_service = self._concepts(thesaurus.in_service)
        self.changing = self._concepts(thesaurus.changing)
        self.granting = self._concepts(thesaurus.granting)
        self.ordering = self._concepts(thesaurus.ordering)
        self.multiples = {self.sense_of(fold(word)).concept: factors for word, factors in thesaurus.multiples.items()}
        self.negative_leaning = self._concepts(thesaurus.negative_leaning)
        self.degrees = [self.sense_of(word).concept for word in _listed(thesaurus.degrees)]
        self.exception = self.stem(fold(thesaurus.exception))
        self.giving = frozenset(self.stem(each.split()[0]) for each in _listed(thesaurus.giving))
        self.restrictions = self._concepts(thesaurus.restrictions)
        self.price, self.requirement = self.stem(fold(thesaurus.price)), self.stem(fold(thesaurus.requirement))
        self.binding = self.restrictions | {self.requirement}
        self.favours = frozenset(self.sense_of(word)[1:] for word in _listed(thesaurus.favours))
        self.opposites: dict[str, set[str]] = defaultdict(set)
        for line in thesaurus.opposites:
            for one, other in permutations(self._concepts(line), 2):
                self.opposites[one].add(other)

    def sense_at(self, words: list[str], stems: list[str], index: int) -> tuple[Sense, int]:
        """The sense of the longest known phrase at `index`, or else of the word there, and the index after it."""
        found, inflected = self._by_words.at(words, index), self._by_stems.at(stems, index)
        if inflected and (not found or inflected[1] > found[1]):
            return inflected
        if found:
            return found
        word = words[index]
        if not word[0].isalpha():
            return Sense(Part.PUNCTUATION), index + 1
        if word in self._negative_prefixes and words[after := index + 1 + (words[index + 1] == "-")].isalpha():
            sense, after = self.sense_at(words, stems, after)
            return sense._replace(is_opposite=not sense.is_opposite), after
        for prefix in self._negative_prefixes:
            if word.startswith(prefix) and len(word) > len(prefix) + 2 and not word.startswith(self._false_prefixes):
                _, concept, is_opposite = self.sense_of(word.removeprefix(prefix))
                return Sense(Part.CONTENT, concept, not is_opposite), index + 1
        return Sense(Part.CONTENT, stems[index]), index + 1

    def is_preposition(self, word: str) -> bool:
        return self.sense_at([word, ""], [word, ""], 0)[0].part is Part.PREPOSITION

    def names_a_serial(self, stems: list[str]) -> bool:
        """Whether these words lead up to a reference: "your case number is"."""
        return not self._serial_numbers.isdisjoint(stems[-5:])

    def root(self, word: str) -> str:
        """The concept of which a word may be the opposite by its prefix, as "impractical" is. Most are no words."""
        word = fold(word)
        if not word.startswith(self._opposite_prefixes):
            return ""
        prefix = next(
            (each for each in self._opposite_prefixes if word.startswith(each) and len(word) > len(each) + 3), ""
        )
        return self.sense_of(word.removeprefix(prefix).lstrip("-")).concept if prefix and word.isalpha() else ""

    def _senses(self, lines: tuple[str, ...]) -> Iterator[tuple[str, Sense]]:
        for line in lines:
            alike, _, opposite = line.partition("|")
            concept = self._stemmed(_listed(alike)[0])
            yield from ((phrase, Sense(Part.CONTENT, concept)) for phrase in _listed(alike))
            yield from ((phrase, Sense(Part.CONTENT, concept, is_opposite=True)) for phrase in _listed(opposite))

    def sense_of(self, phrase: str) -> Sense:
        words, stems = [*phrase.split(), ""], [*self._stemmed(phrase).split(), ""]
        found = self._by_words.at(words, 0)
        found = found if found and found[0].concept else self._by_stems.at(stems, 0)
        return found[0] if found else Sense(Part.CONTENT, self._stemmed(phrase))

    def _concepts(self, phrases: str) -> frozenset[str]:
        return frozenset(self.sense_of(phrase).concept for phrase in _listed(phrases))

    def _stemmed(self, phrase: str) -> str:
        return " ".join(map(self.stem, TOKEN.findall(phrase)))


@cache
def has_lexicon(language: str | None) -> bool:
    return language is not None and (BUNDLED / "checks" / "languages" / language / "meaning.yml").is_file()


@cache
def lexicon(language: str | None) -> Lexicon:
    """For a language with no word lists it is empty, and every word is a concept of its own."""
    if not has_lexicon(language):
        return Lexicon(None, _Grammar(), _Thesaurus())
    folder = f"checks/languages/{language}"
    return Lexicon(
        language,
        load_bundled(f"{folder}/meaning.yml", _Grammar),
        load_bundled(f"{folder}/meaning-words.yml", _Thesaurus),
    )


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, fold(phrases).split(","))))


def _table(lists: Mapping[T, str]) -> PhraseTable[T]:
    return PhraseTable((phrase, meaning) for meaning, phrases in lists.items() for phrase in _listed(phrases))

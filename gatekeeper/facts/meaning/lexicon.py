"""What the words of a language do and mean, read from checks/languages/<code>/meaning.yml and meaning-words.yml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.facts.language import basics, fold, stemmer
from gatekeeper.facts.scan.phrases import TOKEN, PhraseTable

T = TypeVar("T")

_FILES = ("meaning.yml", "meaning-words.yml")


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


class Lexicon:
    def __init__(self, language: str | None, lists: dict[str, Any]) -> None:
        """Any list may be left out. `lists` is emptied, and one that is left over has a misspelt name."""

        def words(name: str) -> tuple[str, ...]:
            return _listed(lists.pop(name, ""))

        def phrases(name: str) -> PhraseTable[bool]:
            return _table({True: lists.pop(name, "")})

        def concepts(name: str) -> frozenset[str]:
            return self._concepts(words(name))

        def concept(name: str) -> str:
            return self.stem(fold(lists.pop(name, "")))

        self.stem = stemmer(language)
        # Later entries win, so a word keeps the first sense that lists it, and a role comes before any sense.
        senses, slight = list(self._senses(lists.pop("senses", ())))[::-1], words("slight")
        stop_words = [(word, Sense(Part.FILLER)) for word in (basics(language).stop_words if language else ())]
        roles = [(each, Sense(Part(part))) for part, ways in lists.pop("roles", {}).items() for each in _listed(ways)]
        bare = [(word, Sense(Part.CONTENT, self.stem(word))) for word in slight]
        self._by_stems = PhraseTable((self._stemmed(phrase), sense) for phrase, sense in senses)
        self._by_words = PhraseTable([*stop_words, *bare, *senses, *roles])

        self.aside: str = lists.pop("aside", "")
        self.same = _table({tuple(key.split()): ways for key, ways in lists.pop("same", {}).items()})
        self.verdicts = _table({1: lists.pop("agreeing", ""), -1: lists.pop("disagreeing", "")})
        bounds = lists.pop("bounds", {})
        self.bounds_before, self.bounds_after = (_table(bounds.get(at, {})) for at in ("before_value", "after_value"))
        self.negatives_agree = words("negatives_agree") == ("true",)
        self.negative_suffixes, self._opposite_prefixes = words("negative_suffixes"), words("opposite_prefixes")
        self._negative_prefixes, self._false_prefixes = words("negative_prefixes"), words("false_prefixes")
        self.provisos, self.undertakings, self.today = phrases("provisos"), phrases("undertakings"), phrases("today")
        self.scales, self.rates, self.rarities = phrases("scales"), phrases("rates"), phrases("rarities")
        self.speakers, self.musings, self.lacking = map(phrases, ("speakers", "musings", "lacking"))
        self.insisting, self.loopholes = phrases("insisting"), phrases("loopholes")
        self.determiners, self.directions = words("determiners"), words("directions")
        self.references, self.own_parts = words("references"), frozenset(words("own_parts"))
        self._serial_numbers = frozenset(map(self.stem, words("serial_numbers")))

        self.slight, self.light_verbs = self._concepts(slight), concepts("light_verbs")
        self.in_service, self.changing, self.sweeping = map(concepts, ("in_service", "changing", "sweeping"))
        self.negative_leaning, self.restrictions = concepts("negative_leaning"), concepts("restrictions")
        self.price, self.requirement, self.permission = concept("price"), concept("requirement"), concept("permission")
        self.exception, self.contact, self.before = map(concept, ("exception", "contact", "before"))
        self.binding = self.restrictions | {self.requirement}
        self.degrees = [self.sense_of(word).concept for word in words("degrees")]
        self.giving = frozenset(self.stem(each.split()[0]) for each in words("giving"))
        self.favours = frozenset(self.sense_of(word)[1:] for word in words("favours"))
        multiples = lists.pop("multiples", {}).items()
        self.multiples = {self.sense_of(fold(word)).concept: [*map(int, factors)] for word, factors in multiples}
        self.opposites: dict[str, set[str]] = defaultdict(set)
        for line in lists.pop("opposites", ()):
            for one, other in permutations(self._concepts(_listed(line)), 2):
                self.opposites[one].add(other)
        if lists:
            raise ValueError(f"the word lists of {language} have an unknown name: {', '.join(lists)}")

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

    def is_a(self, part: Part, word: str) -> bool:
        return self.sense_at([word, ""], [word, ""], 0)[0].part is part

    def names_a_serial(self, stems: list[str]) -> bool:
        """Whether these words lead up to a reference: "your case number is"."""
        return not self._serial_numbers.isdisjoint(stems[-5:])

    def root(self, word: str) -> str:
        """The concept of which a word may be the opposite by its prefix, as "impractical" is. Most are no words."""
        if not (word := fold(word)).startswith(self._opposite_prefixes) or not word.isalpha():
            return ""
        rests = (word.removeprefix(each) for each in self._opposite_prefixes if word.startswith(each))
        return next((self.sense_of(rest).concept for rest in rests if len(rest) > 3), "")

    def _senses(self, lines: Iterable[str]) -> Iterator[tuple[str, Sense]]:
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

    def _concepts(self, phrases: Iterable[str]) -> frozenset[str]:
        return frozenset(self.sense_of(phrase).concept for phrase in phrases)

    def _stemmed(self, phrase: str) -> str:
        return " ".join(map(self.stem, TOKEN.findall(phrase)))


@cache
def has_lexicon(language: str | None) -> bool:
    return language is not None and (BUNDLED / "checks" / "languages" / language / "meaning.yml").is_file()


@cache
def lexicon(language: str | None) -> Lexicon:
    """For a language with no word lists it is empty, and every word is a concept of its own."""
    if not has_lexicon(language):
        return Lexicon(None, {})
    grammar, senses = (load_bundled(f"checks/languages/{language}/{name}", dict[str, Any]) for name in _FILES)
    return Lexicon(language, grammar | senses)


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, fold(phrases).split(","))))


def _table(lists: Mapping[T, str]) -> PhraseTable[T]:
    return PhraseTable((phrase, meaning) for meaning, phrases in lists.items() for phrase in _listed(phrases))

"""What the words of a language do, read from checks/languages/<code>/meaning*.yml."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.facts.language import fold, stemmer

_WORD = re.compile(r"[^\W_]+|[^\w\s-]")
_REMEMBERED_WORDS = 20_000


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    """meaning.yml, which explains each list."""

    contractions: dict[str, str] = {}
    negators: str = ""
    nothing: str = ""
    negatives_agree: bool = False
    comparatives: str = ""
    negative_prefixes: str = ""
    negative_suffixes: str = ""
    agreeing: str = ""
    disagreeing: str = ""
    contrasts: str = ""
    joints: str = ""
    links: str = ""
    alternatives: str = ""
    subjects: str = ""
    conditions: str = ""
    prepositions: str = ""
    bounds: dict[str, dict[str, str]] = {}
    directions: str = ""
    weakeners: str = ""
    rates: str = ""
    times: str = ""
    every: str = ""
    frequencies: dict[str, str] = {}
    out_of: str = ""
    levels: str = ""
    own_parts: str = ""
    references: str = ""
    undertakings: str = ""
    permissions: str = ""
    reservations: str = ""
    manners: str = ""
    filler: str = ""
    aside: str = ""


class Thesaurus(Struct, frozen=True, forbid_unknown_fields=True):
    """meaning-words.yml, likewise."""

    senses: tuple[str, ...] = ()
    shorthand: dict[str, str] = {}
    rivals: tuple[str, ...] = ()
    favours: str = ""
    vague_things: str = ""
    weighty: str = ""
    deeds: str = ""
    light_verbs: str = ""


class Part(IntEnum):
    CONTENT = auto()
    FILLER = auto()
    NEGATOR = auto()
    NOTHING = auto()
    JOINT = auto()
    LINK = auto()
    CONDITION = auto()
    PREPOSITION = auto()
    MARK = auto()


class Sense(NamedTuple):
    """What words that stand for one another share. "Free" is the inverted sense of "cost"."""

    concept: str
    inverted: bool = False


class LexiconEntry(Struct, frozen=True, gc=False):
    part: Part
    senses: tuple[Sense, ...] = ()


class Phrases:
    """A list of phrases, to be found among folded words."""

    def __init__(self, listed: str) -> None:
        self._phrases = frozenset(phrases(listed))
        # By their first word and by their last, the longest first.
        self._opened_by: dict[str, list[list[str]]] = {}
        self._closed_by: dict[str, list[list[str]]] = {}
        for phrase in map(list, sorted(self._phrases, key=len, reverse=True)):
            self._opened_by.setdefault(phrase[0], []).append(phrase)
            self._closed_by.setdefault(phrase[-1], []).append(phrase)

    def __contains__(self, words: tuple[str, ...]) -> bool:
        return words in self._phrases

    def length_at(self, words: list[str], start: int) -> int:
        """The length of the longest phrase that begins at `start`, or 0."""
        for phrase in self._opened_by.get(words[start], ()) if start < len(words) else ():
            if words[start : start + len(phrase)] == phrase:
                return len(phrase)
        return 0

    def length_before(self, words: list[str], end: int) -> int:
        """The length of the longest phrase that stops just short of `end`, or 0."""
        for phrase in self._closed_by.get(words[end - 1], ()) if end else ():
            if len(phrase) <= end and words[end - len(phrase) : end] == phrase:
                return len(phrase)
        return 0

    def among(self, words: list[str]) -> bool:
        if not self._opened_by.keys().isdisjoint(words):
            for at, word in enumerate(words):
                if word in self._opened_by and self.length_at(words, at):
                    return True
        return False


class Lexicon:
    def __init__(self, language: str | None, grammar: Grammar, thesaurus: Thesaurus) -> None:
        self.stem = stemmer(language)
        self.aside = grammar.aside
        self.negatives_agree = grammar.negatives_agree
        self.contractions = grammar.contractions
        self.agreeing = Phrases(grammar.agreeing)
        self.disagreeing = Phrases(grammar.disagreeing)
        self.comparatives = Phrases(grammar.comparatives)
        self.contrasts = Phrases(grammar.contrasts)
        self.prepositions = _words(grammar.prepositions)
        self.subjects = _words(grammar.subjects)
        self.alternatives = _words(grammar.alternatives)
        self.out_of = Phrases(grammar.out_of)
        self.references = _words(grammar.references)
        self.own_parts = Phrases(grammar.own_parts)
        self.directions = _words(grammar.directions)
        self.weakeners = _words(grammar.weakeners)
        self.times = Phrases(grammar.times)
        self.every = Phrases(grammar.every)
        self.frequencies = [(period, Phrases(listed)) for period, listed in grammar.frequencies.items()]
        self.how_often = Phrases(", ".join(grammar.frequencies.values()))
        self.rates = Phrases(grammar.rates)
        self.undertakings = Phrases(grammar.undertakings)
        self.permissions = Phrases(grammar.permissions)
        self.reservations = Phrases(grammar.reservations)
        self.manners = Phrases(grammar.manners)
        self.negative_prefixes = sorted(_words(grammar.negative_prefixes))
        self.negative_suffixes = _words(grammar.negative_suffixes)
        self.bounds = Phrases(_every_bound(grammar))
        self.bounds_before, self.bounds_after = (
            [(bound, Phrases(listed)) for bound, listed in grammar.bounds.get(side, {}).items()]
            for side in ("before_value", "after_value")
        )
        self._as_written: dict[tuple[str, ...], LexiconEntry] = {}
        self._by_stem: dict[tuple[str, ...], LexiconEntry] = {}
        # Of the phrases that open with each pair of stems.
        self.longest: dict[tuple[str, ...], int] = {}
        self.entry = lru_cache(_REMEMBERED_WORDS)(self._entry)
        self._learn_senses(thesaurus)
        senses = (sense for entry in self._by_stem.values() for sense in entry.senses)
        self.two_sided = frozenset(sense.concept for sense in senses if sense.inverted)
        self._learn_grammar(grammar)
        self.levels = [sense.concept for sense in self._senses(grammar.levels)]
        self.favours = frozenset(self._senses(thesaurus.favours))
        self.vague_things = frozenset(sense.concept for sense in self._senses(thesaurus.vague_things))
        self.weighty = frozenset(self._senses(thesaurus.weighty))
        self.deeds = frozenset(sense.concept for sense in self._senses(thesaurus.deeds))
        self.light_verbs = frozenset(sense.concept for sense in self._senses(thesaurus.light_verbs))
        self.rivals: dict[str, frozenset[str]] = {}
        for line in thesaurus.rivals:
            concepts = frozenset(sense.concept for sense in self._senses(line))
            self.rivals |= {each: self.rivals.get(each, frozenset()) | concepts - {each} for each in concepts}

    def phrase_at(self, words: Sequence[str], stems: Sequence[str], start: int) -> tuple[LexiconEntry, int] | None:
        """The longest known phrase of several words at `start`, and its length."""
        longest = self.longest.get(tuple(stems[start : start + 2]), 0)
        for end in range(min(start + longest, len(words)), start + 1, -1):
            if entry := self._as_written.get(tuple(words[start:end])) or self._by_stem.get(tuple(stems[start:end])):
                return entry, end - start
        return None

    def concept(self, word: str) -> str:
        entry = self._by_stem.get((self.stem(word),))
        return entry.senses[0].concept if entry else self.stem(word)

    def is_listed(self, concept: str) -> bool:
        """Whether the concept's synonyms are known. If not, it is likely to be a term of the trade."""
        return tuple(concept.split()) in self._by_stem

    def _entry(self, word: str) -> LexiconEntry:
        """For a word or mark on its own. An unknown word is a concept of its own."""
        if not word[0].isalnum():
            return LexiconEntry(Part.MARK)
        listed = self._as_written.get((word,)) or self._by_stem.get((self.stem(word),))
        return listed or LexiconEntry(Part.CONTENT, (self._unlisted(word),))

    def _unlisted(self, word: str) -> Sense:
        for prefix in self.negative_prefixes:
            if word.startswith(prefix) and (entry := self._by_stem.get((self.stem(word[len(prefix) :]),))):
                return Sense(entry.senses[0].concept, not entry.senses[0].inverted)
        return Sense(self.stem(word))

    def _senses(self, listed: str) -> Iterator[Sense]:
        for phrase in phrases(listed):
            found = self.phrase_at(phrase, [*map(self.stem, phrase)], 0)
            yield from (found[0] if found else self._entry(phrase[0])).senses

    def _learn_senses(self, thesaurus: Thesaurus) -> None:
        for line in thesaurus.senses:
            same, _, opposite = line.partition("|")
            concept = " ".join(map(self.stem, next(phrases(same))))
            self._learn(same, LexiconEntry(Part.CONTENT, (Sense(concept),)))
            self._learn(opposite, LexiconEntry(Part.CONTENT, (Sense(concept, inverted=True),)))
        for short, spelt_out in thesaurus.shorthand.items():
            self._learn(short, LexiconEntry(Part.CONTENT, tuple(self._spelt_out(spelt_out))))

    def _spelt_out(self, listed: str) -> Iterator[Sense]:
        for word in listed.split(","):
            for sense in self._senses(word.replace("|", "")):
                yield Sense(sense.concept, sense.inverted != ("|" in word))

    def _learn_grammar(self, grammar: Grammar) -> None:
        self._learn(grammar.negators, LexiconEntry(Part.NEGATOR))
        self._learn(grammar.nothing, LexiconEntry(Part.NOTHING))
        self._learn(grammar.conditions, LexiconEntry(Part.CONDITION))
        self._learn(f"{grammar.contrasts}, {grammar.joints}", LexiconEntry(Part.JOINT))
        self._learn(grammar.links, LexiconEntry(Part.LINK))
        self._learn(grammar.prepositions, LexiconEntry(Part.PREPOSITION))
        # As phrases of their own, "no more than" and "no problem" deny nothing.
        self._learn(", ".join((grammar.filler, grammar.manners, _every_bound(grammar))), LexiconEntry(Part.FILLER))

    def _learn(self, listed: str, entry: LexiconEntry) -> None:
        """The first list to name a phrase decides what it is. A condition or preposition may keep a sense too."""
        for phrase in phrases(listed):
            stems = tuple(map(self.stem, phrase))
            known = self._as_written.setdefault(phrase, entry)
            if entry.part in (Part.CONDITION, Part.PREPOSITION) and known.senses:
                self._as_written[phrase] = LexiconEntry(entry.part, known.senses)
            if entry.senses:
                self._by_stem.setdefault(stems, entry)
            if len(phrase) > self.longest.get(stems[:2], 1):
                self.longest[stems[:2]] = len(phrase)


def phrases(listed: str) -> Iterator[tuple[str, ...]]:
    return filter(None, (tuple(_WORD.findall(phrase)) for phrase in fold(listed).split(",")))


def _every_bound(grammar: Grammar) -> str:
    return ", ".join(listed for side in grammar.bounds.values() for listed in side.values())


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(" ".join, phrases(listed)))


@cache
def has_lexicon(language: str | None) -> bool:
    return (BUNDLED / f"checks/languages/{language}/meaning.yml").is_file()


@cache
def lexicon(language: str | None) -> Lexicon:
    """With no lists for the language, every word is a concept of its own."""
    if not has_lexicon(language):
        return Lexicon(language, Grammar(), Thesaurus())
    folder = f"checks/languages/{language}"
    grammar = load_bundled(f"{folder}/meaning.yml", Grammar)
    return Lexicon(language, grammar, load_bundled(f"{folder}/meaning-words.yml", Thesaurus))

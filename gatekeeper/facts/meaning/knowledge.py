"""What the agent was given, indexed so that a question looks only at the sentences that bear on it."""

from collections.abc import Collection, Iterable, Mapping
from math import log
from typing import NamedTuple

from msgspec.structs import replace
from propcache.api import cached_property

from gatekeeper.facts.language import basics, words
from gatekeeper.facts.meaning.clauses import Parser
from gatekeeper.facts.meaning.lexicon import lexicon
from gatekeeper.facts.meaning.parsing import values_by_sentence
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.facts.value import Kind, Value, ValueSet

# A concept found in more sentences than this says little about which of them is meant.
_TOO_COMMON = 40
_RELATED = 12


class SourceLine(NamedTuple):
    """One sentence of a source."""

    source: str
    statement: Statement


class Knowledge:
    def __init__(self, reader: Reader, sources: Mapping[str, str]) -> None:
        self.reader = reader
        self._sources = sources
        self._lines: dict[int, SourceLine] = {}

    def __bool__(self) -> bool:
        return bool(self._sources)

    def parse(self, text: str, live: Collection[str] = ()) -> Statement:
        """A zero of a `live` kind denies nothing: a fee of $0 is no fee, but a balance of $0 is a balance."""
        reading = self.reader.read(text)
        if zeros := {value for value in reading.values if value.figure == "0" and value.kind in live}:
            values = (replace(value, figure=None) if value in zeros else value for value in reading.values)
            reading = Reading(reading.text, reading.language, tuple(values))
        return Statement(reading, self._names)

    @cached_property
    def values(self) -> ValueSet:
        return ValueSet(value for reading in self._readings.values() for value in reading.values)

    def mentions(self, concept: str) -> bool:
        return concept in self._index

    def has_sentence(self, source: str, sentence: str) -> bool:
        return sentence in self._sentences.get(source, ())

    def related(self, concepts: Iterable[str]) -> list[SourceLine]:
        """The sentences that share most with these concepts, rare ones counting for more. The best comes first."""
        scores: dict[int, int] = {}
        for concept in concepts:
            found = self._index.get(concept, ())
            if 0 < len(found) <= _TOO_COMMON:
                rarity = round(100 * log(1 + _TOO_COMMON / len(found)))
                for at in found:
                    scores[at] = scores.get(at, 0) + rarity
        return [*map(self._line, sorted(sorted(scores), key=scores.__getitem__, reverse=True)[:_RELATED])]

    def _line(self, at: int) -> SourceLine:
        if at not in self._lines:
            source, text, values = self._places[at]
            reading = Reading(text, self._readings[source].language, values)
            self._lines[at] = SourceLine(source, Statement(reading, self._names))
        return self._lines[at]

    @cached_property
    def _readings(self) -> dict[str, Reading]:
        return {name: self.reader.read(text) for name, text in self._sources.items()}

    @cached_property
    def _sentences(self) -> dict[str, set[str]]:
        return {name: {each.text for each in reading.sentences} for name, reading in self._readings.items()}

    @cached_property
    def _names(self) -> frozenset[str]:
        """One-word names, such as a plan called Plus, which look like any word at the start of a sentence."""
        return frozenset(
            word
            for reading in self._readings.values()
            for value in reading.values
            if value.kind is Kind.NAME and reading.language and " " not in value.text
            for word in words(value.text)
            if word not in basics(reading.language).stop_words
        )

    @cached_property
    def _places(self) -> list[tuple[str, str, tuple[Value, ...]]]:
        """The source, text and values of every sentence."""
        return [
            (name, sentence.text, tuple(values))
            for name, reading in self._readings.items()
            for sentence, values in values_by_sentence(reading)
        ]

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for at, (source, text, values) in enumerate(self._places):
            for concept in Parser(text, values, lexicon(self._readings[source].language), self._names).concepts():
                index.setdefault(concept, []).append(at)
        return index

"""What the agent was given, indexed so that a question looks only at the sentences that bear on it."""

from collections.abc import Iterable, Mapping
from heapq import nsmallest
from math import log
from typing import NamedTuple

from propcache.api import cached_property

from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import ParsedSentence
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import ValueSet

# A concept found in more sentences than this says little about which of them is meant.
_TOO_COMMON = 40


class SourceLine(NamedTuple):
    """One sentence of a source."""

    source: str
    sentence: ParsedSentence


class Knowledge:
    def __init__(self, reader: Reader, sources: Mapping[str, str]) -> None:
        self.reader = reader
        self._sources = sources

    def __bool__(self) -> bool:
        return bool(self._sources)

    def parse(self, text: str) -> Statement:
        return Statement(self.reader.read(text))

    @cached_property
    def values(self) -> ValueSet:
        return ValueSet(value for statement in self._statements.values() for value in statement.reading.values)

    def read_ahead(self) -> None:
        _ = self.values, self._sentences, self._index

    def mentions(self, concept: str) -> bool:
        return concept in self._index

    def has_sentence(self, source: str, sentence: str) -> bool:
        return sentence in self._sentences.get(source, ())

    def related(self, concepts: Iterable[str], most: int) -> list[SourceLine]:
        """The sentences that share most with these concepts, rare ones counting for more. The best comes first."""
        scores: dict[tuple[str, int], int] = {}
        for concept in concepts if self else ():
            found = self._index.get(concept, ())
            if 0 < len(found) <= _TOO_COMMON:
                rarity = round(100 * log(1 + _TOO_COMMON / len(found)))
                for place in found:
                    scores[place] = scores.get(place, 0) + rarity
        best = nsmallest(most, scores, key=lambda place: (-scores[place], place))
        return [SourceLine(source, self._statements[source].sentence(number)) for source, number in best]

    @cached_property
    def _statements(self) -> dict[str, Statement]:
        return {name: self.parse(text) for name, text in self._sources.items()}

    @cached_property
    def _sentences(self) -> dict[str, set[str]]:
        return {
            name: {statement.text[span.start : span.end] for span in statement.spans}
            for name, statement in self._statements.items()
        }

    @cached_property
    def _index(self) -> dict[str, list[tuple[str, int]]]:
        index: dict[str, list[tuple[str, int]]] = {}
        for name, statement in self._statements.items():
            for number in range(len(statement.spans)):
                place = name, number
                for concept in statement.concepts_in(number):
                    if len(places := index.setdefault(concept, [])) <= _TOO_COMMON:
                        places.append(place)
        return index

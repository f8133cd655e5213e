"""Parse a text by its sentences, which recur between wordings, answers and sources."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from gatekeeper.facts.meaning.clauses import Clause, Parser
from gatekeeper.facts.meaning.lexicon import Lexicon
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.value import Value

_REMEMBERED_SENTENCES = 1000
_LONGEST_REMEMBERED = 300


def clauses_of(reading: Reading, lexicon: Lexicon, names: frozenset[str]) -> list[Clause]:
    clauses: list[Clause] = []
    under_negative_heading = False
    for number, (sentence, values) in enumerate(values_by_sentence(reading)):
        # An address or a time may run on past what looked like the sentence's end.
        text = reading.text[sentence.start : max([sentence.end, *[value.end for value in values.values()]])]
        parse = _remembered if len(text) <= _LONGEST_REMEMBERED else _parse
        found = parse(text, tuple(values), lexicon, names, under_negative_heading)
        if number or sentence.start:
            found = [_placed(clause, number, at, values) for at, clause in enumerate(found, len(clauses))]
        clauses += found
        if sentence.text.endswith(":"):
            under_negative_heading = clauses[-1].negative
    return clauses


def values_by_sentence(reading: Reading) -> Iterator[tuple[Sentence, dict[Value, Value]]]:
    """Each value as it would stand in its sentence alone, and as it stands in the text."""
    values = list(reversed(reading.values))
    for sentence in reading.sentences:
        within = {}
        while values and values[-1].start < sentence.end:
            if (value := values.pop()).start >= sentence.start:
                within[replace(value, start=value.start - sentence.start, end=value.end - sentence.start)] = value
        yield sentence, within


def _parse(
    text: str, values: tuple[Value, ...], lexicon: Lexicon, names: frozenset[str], doubtful: bool
) -> list[Clause]:
    return Parser(text, values, lexicon, names).clauses(doubtful=doubtful)


_remembered = lru_cache(_REMEMBERED_SENTENCES)(_parse)


def _placed(clause: Clause, sentence: int, at: int, values: Mapping[Value, Value]) -> Clause:
    terms = [
        replace(term, sentence=sentence, clause=at, value=term.value and values[term.value]) for term in clause.terms
    ]
    return replace(clause, sentence=sentence, terms=tuple(terms))

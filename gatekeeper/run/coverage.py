"""The facts in the sources that no question draws out, and that could therefore go wrong unseen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.checks.contract import Suite
from gatekeeper.core.text import one_line
from gatekeeper.facts.language import words
from gatekeeper.facts.meaning.revisions import is_given
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet
from gatekeeper.report.model import Coverage, UncoveredFact

# Headings and numbering are full of these, and would bury the prices and phone numbers.
_MINOR_KINDS = (Kind.NAME, Kind.ORDINAL)
# A phone number is one fact however often it is repeated. "30 days" may be a different fact each time.
_SELF_NAMING_KINDS = CONTACT_KINDS | {Kind.CODE}
# Nobody reads further, and a price list would add tens of megabytes to the reports.
MOST_LISTED = 1000
_CONTEXT_LENGTH = 90
_STEM_LENGTH = 6
# A word that this many facts share points to none of them.
_COMMON = 50


class GivenAnswer(NamedTuple):
    """What coverage needs of a reading, which would be too large to keep for every answer."""

    question: str
    text: str
    values: Sequence[Value]


class _Mention(Struct, gc=False):
    """A value in a source, with that source's name and plain text."""

    source: str
    text: str
    value: Value


_Key = tuple[Kind, str | None]


class _Namesakes:
    """The facts that share one value. An answer that gives it draws out only the one that it is about."""

    def __init__(self, mentions: Sequence[_Mention]) -> None:
        # By their sentences.
        self.facts: dict[str, _Mention] = {}
        for mention in mentions[:1] if mentions[0].value.kind in _SELF_NAMING_KINDS else mentions:
            self.facts.setdefault(_around(mention.value, mention.text), mention)
        self._drawn_out: set[str] = set()

    @property
    def is_in_doubt(self) -> bool:
        return len(self.facts) > max(1, len(self._drawn_out))

    def draw_out(self, sentence: str, question: str) -> None:
        """The fact whose rarer words are in the answer's sentence or, counting half, in the question."""
        scores: dict[str, float] = defaultdict(float)
        for stem, weight in (dict.fromkeys(_stems(question), 1) | dict.fromkeys(_stems(sentence), 2)).items():
            for fact in (holders := self._by_stem.get(stem, ())):
                scores[fact] += weight / len(holders)
        if scores:
            self._drawn_out.add(max(scores, key=scores.__getitem__))

    def missed(self, given: ValueSet) -> list[tuple[str, _Mention]]:
        """Where the value was given and no word says for which fact, it counts for the first."""
        facts = [(sentence, fact) for sentence, fact in self.facts.items() if sentence not in self._drawn_out]
        return facts[1:] if not self._drawn_out and is_given(facts[0][1].value, given) else facts

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        holders = defaultdict(list)
        for sentence in self.facts:
            for stem in dict.fromkeys(_stems(sentence)):
                holders[stem].append(sentence)
        return {stem: each for stem, each in holders.items() if len(each) < min(len(self.facts), _COMMON)}


class _SourceFacts:
    """A price list has too many values to keep `_Namesakes` for each, so only those that an answer gave are kept."""

    def __init__(self, suite: Suite) -> None:
        self._mentions: dict[_Key, list[_Mention]] = {}
        for source in suite.inputs.sources:
            reading = suite.reader.read(source.text)
            for value in (each for each in reading.values if each.kind not in _MINOR_KINDS):
                mention = _Mention(source.name, reading.text, value)
                self._mentions.setdefault((value.kind, value.normal), []).append(mention)
        self._heard_of: dict[_Key, _Namesakes] = {}
        self.given = ValueSet()

    def __iter__(self) -> Iterator[_Namesakes]:
        return (self._heard_of.get(key) or _Namesakes(mentions) for key, mentions in self._mentions.items())

    def hear(self, answers: Iterable[GivenAnswer]) -> None:
        for question, text, values in answers:
            self.given.update(values)
            for value in values:
                # A source in JSON or a table has `fee: 12` where an answer has "$12".
                namesakes = self._with((value.kind, value.normal)) or self._with((Kind.NUMBER, value.figure))
                if namesakes and namesakes.is_in_doubt:
                    namesakes.draw_out(_around(value, text), question)

    def _with(self, key: _Key) -> _Namesakes | None:
        if key not in self._heard_of and key in self._mentions:
            self._heard_of[key] = _Namesakes(self._mentions[key])
        return self._heard_of.get(key)


def coverage(
    suite: Suite,
    answers: Iterable[GivenAnswer],
    unread: Iterable[tuple[str, str]] = (),
    *,
    most_listed: float = MOST_LISTED,
) -> Coverage:
    """`unread` holds more questions, each with an answer. They are read only if something is still missing."""
    facts = _SourceFacts(suite)
    facts.hear(answers)
    if any(namesakes.missed(facts.given) for namesakes in facts):
        facts.hear(given_answer(suite, *each) for each in unread)
    total, missed = 0, 0
    listed: list[UncoveredFact] = []
    for namesakes in facts:
        total += len(namesakes.facts)
        for sentence, fact in namesakes.missed(facts.given):
            missed += 1
            if missed <= most_listed:
                listed.append(UncoveredFact(fact.source, fact.value.text, one_line(sentence)))
    return Coverage(total, tuple(listed), unlisted=missed - len(listed))


def given_answer(suite: Suite, question: str, answer: str) -> GivenAnswer:
    reading = suite.reader.read(answer)
    return GivenAnswer(question, reading.text, reading.values)


def _stems(text: str) -> Iterator[str]:
    return (word.removesuffix("s")[:_STEM_LENGTH] for word in words(text) if len(word) > 2)


def _around(value: Value, text: str) -> str:
    before = text[max(0, value.start - _CONTEXT_LENGTH) : value.start].rpartition("\n")[2].rpartition(". ")[2]
    after = text[value.end : value.end + _CONTEXT_LENGTH].partition("\n")[0].partition(". ")[0]
    return before + value.text + after.removesuffix(".")

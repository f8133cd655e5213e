"""A text as what it says. Each view is worked out when it is first needed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple
from propcache.api import cached_property

from gatekeeper.facts.meaning.lexicon import Lexicon, has_lexicon, lexicon
from gatekeeper.facts.meaning.parser import SentenceParser
from gatekeeper.facts.meaning.terms import Clause, ParsedSentence, Polarity, Term
from gatekeeper.facts.meaning.tokens import placed_from, words_of
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.sentences import split_sentences
from gatekeeper.facts.value import Kind, Value, ValueSet

# Terms are compared in pairs, so only the first mentions of a concept count, and a sentence is read in pieces of at
# most this many characters. Both keep the time for a very long answer linear.
_MOST_MENTIONS = 12
_LONGEST_SENTENCE = 600
# Past so many characters an answer has run away. From there on a sentence is parsed only if it brings a new value,
# and for so many values of each kind.
_PARSED_IN_FULL = 200_000
_MOST_LATE_VALUES = 1000


class SentenceSpan(Struct, frozen=True, gc=False):
    """Where one sentence stands in a text. A price list has one for each cell, so it is kept small."""

    start: int
    end: int
    line: int
    values: tuple[Value, ...]


class Opening(NamedTuple):
    polarity: Polarity
    word: str


class Statement(Memo):
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.text = reading.text
        self.understood = has_lexicon(reading.language)
        # Capitals are only a hint of a name, so names are compared as words.
        self.values = tuple([value for value in reading.values if value.kind is not Kind.NAME])
        self._parsed: dict[int, ParsedSentence] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon(self.reading.language)

    @cached_property
    def known(self) -> ValueSet:
        late = (value for value in self.values if value.start >= _PARSED_IN_FULL)
        return ValueSet([*(value for _, value in self.value_terms), *late])

    @cached_property
    def spans(self) -> list[SentenceSpan]:
        return list(_spans(self.reading))

    def sentence(self, number: int) -> ParsedSentence:
        """One sentence, parsed without the rest, since a question needs only a few of a source's."""
        if number not in self._parsed:
            start, end, line, values = astuple(self.spans[number])
            layout = self.reading.layout
            heading = self.sentence(self._last_of_line[layout.under[line]]) if line in layout.under else None
            is_heading = self.text[end - 1] == ":" or (number in self._headings and self.text[end - 1] != ".")
            parser = SentenceParser(self.text[start:end], placed_from(start, values), self.lexicon)
            parsed = parser.parse(heading, is_heading=is_heading)
            parsed.is_example |= line in layout.code or bool(heading and heading.is_example)
            self._parsed[number] = parsed
        return self._parsed[number]

    def concepts_in(self, number: int) -> set[str]:
        """Those of one sentence, for an index. This is quicker than parsing it."""
        start, end, _, values = astuple(self.spans[number])
        words = words_of(self.text[start:end], tuple(placed_from(start, values)), self.lexicon)
        return {token.concept for token in words.tokens if token.concept}

    def sentences_with(self, has_what_is_wanted: Callable[[Sequence[Value]], bool]) -> list[ParsedSentence]:
        """Chosen by their values, so that the others need not be parsed."""
        return [
            self.sentence(each) for each in _worth_parsing(self.spans) if has_what_is_wanted(self.spans[each].values)
        ]

    @cached_property
    def sentences(self) -> list[ParsedSentence]:
        sentences = {number: self.sentence(number) for number in _worth_parsing(self.spans)}
        for number, sentence in sentences.items():
            if (previous := sentences.get(number - 1)) and self.spans[number].line == self.spans[number - 1].line:
                sentence.previous = previous
                sentence.is_example |= previous.is_example
        return list(sentences.values())

    @cached_property
    def clauses(self) -> list[Clause]:
        return [clause for sentence in self.sentences for clause in sentence.clauses]

    @cached_property
    def terms(self) -> list[Term]:
        return [term for sentence in self.sentences for term in sentence.terms]

    @cached_property
    def value_terms(self) -> list[tuple[Term, Value]]:
        return [(term, term.value) for term in self.terms if term.value]

    @cached_property
    def by_concept(self) -> dict[str, list[Term]]:
        found: dict[str, list[Term]] = {}
        for term in self.terms:
            if len(mentions := found.setdefault(term.concept, [])) < _MOST_MENTIONS:
                mentions.append(term)
        return found

    @cached_property
    def concepts(self) -> frozenset[str]:
        """Of words alone: values have their own rules for what counts as the same."""
        return frozenset([term.concept for term in self.terms if not term.value])

    @cached_property
    def denials(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.is_negative and not clause.is_manners]

    @cached_property
    def verdict(self) -> Opening:
        """The plain yes or no with which the text opens, after any manners."""
        for sentence in self.sentences[:2]:
            found = self.lexicon.verdicts.at(sentence.words, 0)
            if found and not sentence.words[found[1]][:1].isalpha():
                return Opening(Polarity(found[0]), sentence.text[: len(" ".join(sentence.words[: found[1]]))])
        return Opening(Polarity.UNCLEAR, "")

    @cached_property
    def _last_of_line(self) -> dict[int, int]:
        return {span.line: number for number, span in enumerate(self.spans)}

    @cached_property
    def _headings(self) -> set[int]:
        return {self._last_of_line[line] for line in self.reading.layout.under.values()}


def _worth_parsing(spans: list[SentenceSpan]) -> Iterator[int]:
    late: dict[Kind, set[str]] = defaultdict(set)
    for number, span in enumerate(spans):
        if span.start < _PARSED_IN_FULL:
            yield number
        elif new := [each for each in span.values if _has_room_for(late[each.kind], each)]:
            for value in new:
                late[value.kind].add(value.normal)
            yield number


def _has_room_for(seen: set[str], value: Value) -> bool:
    return len(seen) < _MOST_LATE_VALUES and value.normal not in seen


def _spans(reading: Reading) -> Iterator[SentenceSpan]:
    text, values = reading.text, list(reversed(reading.values))
    line = at = 0
    for sentence in split_sentences(text, reading.language):
        line += text.count("\n", at, sentence.start)
        at = sentence.start
        for start in range(sentence.start, sentence.end, _LONGEST_SENTENCE):
            end, within = min(start + _LONGEST_SENTENCE, sentence.end), []
            while values and values[-1].start < end:
                within.append(values.pop())
            yield SentenceSpan(start, end, line, tuple(within))

"""Cut a sentence into values, known phrases, other words and punctuation."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense
from gatekeeper.facts.meaning.terms import concept_of
from gatekeeper.facts.scan.phrases import TOKEN
from gatekeeper.facts.value import Kind, Value

VALUE = "\0"
# The words that may stand between a value and its limit: "before the 5th", "2 bags at most".
_LIMIT_REACH = 1


class Token(NamedTuple):
    part: Part
    concept: str
    is_opposite: bool
    first: int
    after: int
    value: Value | None = None
    bound: str = ""
    rate: str = ""


class Words:
    """The words of one sentence, into which all offsets point."""

    def __init__(self, text: str, values: tuple[Value, ...], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self._values: dict[int, Value] = {}
        folded, at = fold(text), 0
        for value in values:
            # Names are compared as words, and "once a month" is another way to write "monthly".
            if value.kind is not Kind.NAME and not self._is_a_phrase(value):
                self._add_words(folded, at, value.start)
                self._values[len(self.words)] = value
                self.words.append(VALUE)
                self.spans.append((value.start, value.end))
                at = max(at, value.end)
        self._add_words(folded, at, len(folded))
        self.words.append("")
        self.stems = [*map(lexicon.stem, self.words)]
        self.tokens = self._tokens()

    def _tokens(self) -> list[Token]:
        words, lexicon = self.words, self._lexicon
        tokens: list[Token] = []
        at, bound = 0, ""
        while word := words[at]:
            if word is VALUE and (value := self._values.get(at)):
                tokens.append(token := self._value_at(at, value, bound))
                at, bound = token.after, ""
            elif (limit := lexicon.bounds_before.at(words, at)) and self._leads_to_value(limit[1]):
                bound, at = limit
            else:
                sense, after = self._sense_at(at)
                tokens.append(Token(*sense, at, after))
                at = after
        return tokens

    def _is_a_phrase(self, value: Value) -> bool:
        return value.kind is Kind.NUMBER and bool(self._lexicon.same.at([*fold(value.text).split(), ""], 0))

    def _add_words(self, folded: str, start: int, end: int) -> None:
        spans = [each.span() for each in TOKEN.finditer(folded, start, end)]
        words, same, at = [*(folded[left:right] for left, right in spans), ""], self._lexicon.same, 0
        for index in [index for index, word in enumerate(words) if word in same.by_first_word]:
            if index >= at and (found := same.at(words, index)):
                replacement, after = found
                self.words += (*words[at:index], *replacement)
                self.spans += (*spans[at:index], *[(spans[index][0], spans[after - 1][1])] * len(replacement))
                at = after
        self.words += words[at:-1]
        self.spans += spans[at:]

    def _leads_to_value(self, at: int) -> bool:
        return self.words[at] == VALUE or (self._part_at(at) is Part.FILLER and self.words[at + 1] == VALUE)

    def _part_at(self, at: int) -> Part:
        return self._lexicon.sense_at(self.words, self.stems, at)[0].part if self.words[at] else Part.PUNCTUATION

    def _sense_at(self, at: int) -> tuple[Sense, int]:
        lexicon, words = self._lexicon, self.words
        sense, after = lexicon.sense_at(words, self.stems, at)
        if words[after] == "-" and sense.part is Part.CONTENT and words[after + 1] in lexicon.negative_suffixes:
            return sense._replace(is_opposite=True), after + 2
        # A preposition with nothing to govern gives a direction: "turn the gas on at the meter".
        if words[at] in lexicon.slight and sense.part is Part.PREPOSITION and words[after] != VALUE:
            is_joined = at > 1 and words[at - 1] == "-"
            if is_joined or self._part_at(after) not in (Part.CONTENT, Part.FILLER, Part.SUBJECT):
                return Sense(Part.CONTENT, words[at]), after
        # In "towels are provided" there is no condition.
        if sense.part is Part.CONDITION and (verb := lexicon.sense_of(words[at])).concept in lexicon.light_verbs:
            is_last = self._part_at(after) in (Part.PUNCTUATION, Part.PREPOSITION)
            if is_last or self._part_at(at - 1) in (Part.VERB, Part.NEGATOR):
                return verb, at + 1
        is_hyphen = words[at] == "-" and at and self.spans[at - 1][1] == self.spans[at][0]
        return Sense(Part.FILLER) if is_hyphen else sense, after

    def _value_at(self, at: int, value: Value, bound: str) -> Token:
        lexicon, after, rate = self._lexicon, at + 1, ""
        scale = lexicon.scales.at(self.words, after)
        if scale and (top := self._values.get(scale[1])) and top.kind is value.kind is Kind.NUMBER:
            return Token(Part.CONTENT, concept_of(value), False, at, scale[1] + 1, value, bound, top.normal)
        if (per := lexicon.rates.at(self.words, after)) and self._part_at(per[1]) is Part.CONTENT:
            rate = self._sense_at(per[1])[0].concept
        for gap in range(_LIMIT_REACH + 1):
            if limit := lexicon.bounds_after.at(self.words, at + 1 + gap):
                # "Or more" is no alternative, and has the last word: "the limit is 16 and up".
                is_part_of_it = not gap and limit[0].startswith("at ")
                bound, after = limit if is_part_of_it else (bound or limit[0], after)
            if limit or self._part_at(at + 1 + gap) is not Part.CONTENT:
                break
        return Token(Part.CONTENT, concept_of(value), False, at, after, value, bound, rate)


# An agent says many a sentence again.
words_of = lru_cache(maxsize=1024)(Words)


def placed_from(start: int, values: Iterable[Value]) -> dict[Value, Value]:
    """Each value of a text, by what it is in the sentence that begins at `start`."""
    return {replace(value, start=value.start - start, end=value.end - start): value for value in values}

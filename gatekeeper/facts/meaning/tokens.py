"""Cut a sentence into values, known phrases, other words and punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass

from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense
from gatekeeper.facts.meaning.terms import concept_of
from gatekeeper.facts.scan.phrases import TOKEN
from gatekeeper.facts.value import Kind, Value

VALUE = "\0"
# The words that may stand between a value and its limit: "before the 5th", "2 bags at most".
_LIMIT_REACH = 1


@dataclass(slots=True)
class Token:
    part: Part
    concept: str
    is_opposite: bool
    first: int
    after: int
    value: Value | None = None
    bound: str = ""
    rate: str = ""


class Words:
    """The words of one sentence. Offsets point into the whole text, as those of its values do."""

    def __init__(self, text: str, start: int, end: int, values: Sequence[Value], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self._values: dict[int, Value] = {}
        folded, at = fold(text[start:end]), start
        for value in values:
            # Names are compared as words, and "once a month" is another way to write "monthly".
            if value.kind is not Kind.NAME and not self._is_a_phrase(value):
                self._add_words(folded[at - start : max(at, value.start) - start], at)
                self._values[len(self.words)] = value
                self.words.append(VALUE)
                self.spans.append((value.start, value.end))
                at = max(at, value.end)
        self._add_words(folded[at - start :], at)
        self.words.append("")
        self.stems = [*map(lexicon.stem, self.words)]

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        at, bound = 0, ""
        while self.words[at]:
            if value := self._values.get(at):
                tokens.append(token := self._value_at(at, value, bound))
                at, bound = token.after, ""
            elif (limit := self._lexicon.bounds_before.at(self.words, at)) and self._leads_to_value(limit[1]):
                bound, at = limit
            else:
                sense, after = self._sense_at(at)
                tokens.append(Token(*sense, at, after))
                at = after
        return tokens

    def _is_a_phrase(self, value: Value) -> bool:
        return value.kind is Kind.NUMBER and bool(self._lexicon.same.at([*fold(value.text).split(), ""], 0))

    def _add_words(self, folded: str, offset: int) -> None:
        found = list(TOKEN.finditer(folded))
        words, at = [*(each[0] for each in found), ""], 0
        while words[at]:
            replacement, after = self._lexicon.same.at(words, at) or ((words[at],), at + 1)
            self.words += replacement
            self.spans += [(offset + found[at].start(), offset + found[after - 1].end())] * len(replacement)
            at = after

    def _leads_to_value(self, at: int) -> bool:
        return self.words[at] == VALUE or (self._part_at(at) is Part.FILLER and self.words[at + 1] == VALUE)

    def _part_at(self, at: int) -> Part:
        return self._lexicon.sense_at(self.words, self.stems, at)[0].part if self.words[at] else Part.PUNCTUATION

    def _sense_at(self, at: int) -> tuple[Sense, int]:
        lexicon, words = self._lexicon, self.words
        sense, after = lexicon.sense_at(words, self.stems, at)
        if sense.part is Part.CONTENT and words[after] == "-" and words[after + 1] in lexicon.negative_suffixes:
            return sense._replace(is_opposite=True), after + 2
        # A preposition with nothing to govern gives a direction: "turn the gas on at the meter".
        is_direction = sense.part is Part.PREPOSITION and words[at] in lexicon.slight and words[after] != VALUE
        is_joined = at > 1 and words[at - 1] == "-"
        if is_direction and (is_joined or self._part_at(after) not in (Part.CONTENT, Part.FILLER, Part.SUBJECT)):
            return Sense(Part.CONTENT, words[at]), after
        is_hyphen = words[at] == "-" and at and self.spans[at - 1][1] == self.spans[at][0]
        return Sense(Part.FILLER) if is_hyphen else sense, after

    def _value_at(self, at: int, value: Value, bound: str) -> Token:
        token = Token(Part.CONTENT, concept_of(value), False, at, at + 1, value, bound)
        scale = self._lexicon.scales.at(self.words, at + 1)
        if scale and (top := self._values.get(scale[1])) and top.kind is value.kind is Kind.NUMBER:
            token.rate, token.after = top.normal, scale[1] + 1
            return token
        if (rate := self._lexicon.rates.at(self.words, at + 1)) and self._part_at(rate[1]) is Part.CONTENT:
            token.rate = self._sense_at(rate[1])[0].concept
        for gap in range(_LIMIT_REACH + 1):
            if limit := self._lexicon.bounds_after.at(self.words, at + 1 + gap):
                token.bound = token.bound or limit[0]
                # "Or more" is no alternative, but "before" still begins what follows it.
                token.after = limit[1] if not gap and limit[0].startswith("at ") else token.after
            if limit or self._part_at(at + 1 + gap) is not Part.CONTENT:
                break
        return token

"""Which values of an answer come from nowhere."""

import re
from datetime import date

from gatekeeper.facts.meaning.alignment import Alignment
from gatekeeper.facts.meaning.arithmetic import is_a_sum, worked_out
from gatekeeper.facts.meaning.clock import clock_values, has_date_stamp
from gatekeeper.facts.meaning.expectation import DIGIT_KINDS, Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Term
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, distinct

# Written in words, counts up to this mostly count the answer's own items: "there are three ways".
_SMALL_COUNT = 5
_SHORTEST_SERIAL = 4
_DIGITS = re.compile(r"\d+")


class Grounding:
    """Sorts an answer's values into those that are known, those that are free to be new, and the rest."""

    def __init__(self, expected: Expectation, answer: Statement, today: date) -> None:
        self._expected, self._answer = expected, answer
        new = {value for _, value in answer.value_terms if not self._is_known(value)}
        example = worked_out(answer, lambda value: value not in new, [*expected.question.values, *expected.core_values])
        self.clock = set(clock_values(answer, today))
        self.free = {*self.clock, *example.supposed, *example.premises, *example.derived}
        self.free.update(value for term, value in answer.value_terms if value in new and self._may_be_new(term, value))
        self.unfounded = {term: value for term, value in answer.value_terms if value in new and value not in self.free}

    def may_be_a_total(self, term: Term, value: Value) -> bool:
        """An answer with several true prices may add them up, and not show how: "one night is $34"."""
        expected, given = self._expected, self._answer.values
        own = [each for each in distinct(given) if each.kind is Kind.MONEY and self._is_known(each)]
        sourced = (use.value for _, line in expected.lines_for(term.sentence) for use in line.terms if use.value)
        prices = [each for each in distinct([*own, *sourced]) if each.kind is Kind.MONEY]
        counts = (each for each in (*expected.question.values, *given) if each.kind in (Kind.NUMBER, Kind.DURATION))
        return value.kind is Kind.MONEY and len(own) > 1 and is_a_sum(value, prices, counts)

    def _is_known(self, value: Value) -> bool:
        return self._expected.known.supports(value) or self._expected.is_sourced(value)

    def _may_be_new(self, term: Term, value: Value) -> bool:
        if value.kind in self._expected.freed_kinds or is_idiom(self._answer, term, value):
            return True
        if value.kind is Kind.WEEKDAY and term.polarity < 1:
            # "Any day except Sunday" names the day that the wordings leave out.
            return any(each.kind is Kind.WEEKDAY for each in self._expected.core_values)
        return is_serial(self._answer, term, value) or self._is_live(term, value)

    def _is_live(self, term: Term, value: Value) -> bool:
        """Whether it stands where the approved wordings have a timestamp, or each a value of their own."""
        expected, best = self._expected, self._expected.once(Alignment).best
        kind = expected.kind_of(term, value)
        stamps = [each for each in expected.clock if each.kind is value.kind is Kind.TIME and ":" in value.text]
        if not stamps and kind not in expected.live_kinds:
            return False
        live = [use for wording in expected.wordings for use, told in wording.value_terms if told in stamps]
        steady: list[Term] = []
        for use, said in (pair for pair in expected.held if expected.kind_of(*pair) is kind):
            (live if expected.is_passing(said) else steady).append(use)
        fit = best(term, live).fit
        return fit >= best(term, steady).fit and (fit > 0 or value.kind is not Kind.PHONE)


def are_alike(one: Value, other: Value) -> bool:
    """Whether one could stand in the place of the other."""
    return one.kind is other.kind or {one.kind, other.kind} == DIGIT_KINDS


def is_serial(answer: Statement, term: Term, value: Value) -> bool:
    """A reference that was made for this caller: "your case number is 48213"."""
    if value.kind not in DIGIT_KINDS or len(value.normal) < _SHORTEST_SERIAL or "," in value.text:
        return False
    return has_date_stamp(value) or answer.lexicon.names_a_serial(term.sentence.stems[: term.first])


def is_idiom(answer: Statement, term: Term, value: Value) -> bool:
    """Whether it is only a manner of speaking: "$0", "100%", "a day out", "one of them", "section 6"."""
    in_words = not any(map(str.isdigit, value.text))
    if value.kind is Kind.LINK:
        # A spoken "dot" may be any word.
        return "." not in value.text
    words, lexicon = term.sentence.words, answer.lexicon
    counts_own_parts = not lexicon.own_parts.isdisjoint(words[term.after :][:2])
    if value.kind is Kind.NUMBER and counts_own_parts and not term.rate:
        return True
    if term.rate or (term.bound and value.kind is Kind.NUMBER and value.normal != "1"):
        return value.figure == "0"
    if value.kind not in (Kind.NUMBER, Kind.ORDINAL):
        is_article = in_words and value.figure == "1" and term.bound != "at most"
        return is_article or value.figure == "0" or value.normal == "100%"
    if value.normal in ("0", "1") or (in_words and not value.per and float(value.figure or 0) <= _SMALL_COUNT):
        return True
    return words[term.first - 1] in lexicon.references or counts_own_parts


def may_be_misread(expected: Expectation, term: Term, value: Value) -> bool:
    """Whether a value with no source may only seem so. For use where no baseline shows how the agent writes.

    Its digits may stand in a like sentence of the sources and be read there as something else, or it may be a day
    or a month that the agent worked out.
    """
    if value.kind in (*CONTACT_KINDS, Kind.TIME):
        return False
    if not (digits := set(_DIGITS.findall(value.text))):
        return value.kind in (Kind.WEEKDAY, Kind.DATE) or value.figure == "1"
    for _, line in expected.lines_for(term.sentence):
        # "10 hours" for "10 minutes" is no misreading, nor is "$30" for "30 days".
        rivals = (each.value for each in line.terms if each.value and value.kind in (each.value.kind, Kind.MONEY))
        is_rivalled = value.figure and any(each.figure == value.figure for each in rivals)
        if (
            digits <= set(_DIGITS.findall(line.text))
            and len(term.sentence.concepts & line.concepts) > 1
            and not is_rivalled
        ):
            return True
    return False

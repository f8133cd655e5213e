"""Which values of an answer come from nowhere."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations, pairwise, product
from math import isclose

from gatekeeper.facts.meaning.clock import clock_values
from gatekeeper.facts.meaning.expectation import Expectation, uses_of_value
from gatekeeper.facts.meaning.qualifiers import bounds
from gatekeeper.facts.meaning.schedule import has_like_span
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value

_AMOUNTS = (Kind.NUMBER, Kind.MONEY, Kind.PERCENT, Kind.QUANTITY, Kind.DURATION)
# Written in words, counts up to this mostly count the answer's own items: "there are three ways".
_SMALL_COUNT = 5
# With more amounts than this to combine, almost any figure can be worked out from some two of them.
_MOST_OPERANDS = 6
_MONTHS_AND_WEEKS_IN_A_YEAR = (12, 52)
_DIGITS = re.compile(r"\d+")

Operand = tuple[Kind, float]


def unfounded(expected: Expectation, answer: Statement, passages: Sequence[Statement], today: date) -> list[Value]:
    """The values that are in no source, passage, question or approved wording, and follow from none that is."""
    strangers = [value for value in answer.values if not expected.known.supports(value)]
    for ground in (
        (expected.knowledge.values, *(each.known for each in (expected.question, *passages))) if strangers else ()
    ):
        strangers = [value for value in strangers if not ground.supports(value)]
    if not strangers:
        return []
    founded = {*answer.values, *expected.question.values}.difference(strangers)
    excused = {*clock_values(answer, today), *_restated(answer, founded)}
    operands = sorted({(value.kind, amount) for value in founded if (amount := _amount(value))})
    return [
        value
        for value in strangers
        if not (
            value.kind in expected.live_kinds
            or value in excused
            or _is_idiom(value, answer)
            or _is_known_span(expected, value)
            or _is_worked_out(value, operands)
            or _is_a_bill(value, operands, expected.question)
        )
    ]


def _restated(answer: Statement, founded: set[Value]) -> Iterator[Value]:
    """A true quantity, given again in another unit: "43 °F (6 °C)"."""
    for left, right in pairwise(answer.values):
        if left.kind is right.kind is Kind.QUANTITY and left in founded and answer.text[left.end : right.start] == " (":
            yield right


def _is_known_span(expected: Expectation, value: Value) -> bool:
    on_subject = (*expected.wordings, *(line.statement for line in expected.background))
    return any(has_like_span(statement, value) for statement in on_subject)


def _is_idiom(value: Value, answer: Statement) -> bool:
    """Whether it is only a manner of speaking: "$0", "100%", "dollar for dollar", "one of them", "section 6"."""
    in_words = not any(map(str.isdigit, value.text))
    if value.kind is Kind.DURATION and value.figure == "1" and in_words:
        # "A day on the slopes" is no figure, but "within an hour" is.
        return not any(map(bounds, uses_of_value([answer], value)))
    if value.kind is Kind.CODE:
        # A unit, as in "per m3".
        return any(
            (use.word_before,) in answer.lexicon.rates and len(value.text) == 2
            for use in uses_of_value([answer], value)
        )
    if value.kind is Kind.LINK:
        # A spoken "dot" may be any word.
        return "." not in value.text
    if value.kind not in (Kind.NUMBER, Kind.ORDINAL):
        return (
            value.figure == "0"
            or value.normal == "100%"
            or (value.kind, value.figure, in_words) == (Kind.MONEY, "1", True)
        )
    if value.normal in ("0", "1") or (in_words and float(value.figure or 0) <= _SMALL_COUNT):
        return True
    lexicon = answer.lexicon
    return any(
        use.word_before in lexicon.references or lexicon.own_parts.among(use.clause.words[use.term.last + 1 :][:2])
        for use in uses_of_value([answer], value)
    )


def _is_worked_out(value: Value, operands: Sequence[Operand]) -> bool:
    """Nothing is invented in "$10 each, so $30 for 3" or "£21,000 a year (£1,750 a month)"."""
    amount = _amount(value)
    if not amount or len(operands) > _MOST_OPERANDS:
        return False
    return any(isclose(amount, result, abs_tol=0.005) for result in _results(value, operands))


def _is_a_bill(value: Value, operands: Sequence[Operand], question: Statement) -> bool:
    """One price times a count that the asker gave, or what is over an allowance, plus other prices."""
    prices = [amount for kind, amount in operands if kind is Kind.MONEY]
    numbers = [amount for kind, amount in operands if kind is Kind.NUMBER]
    if value.kind is not Kind.MONEY or max(len(prices), len(numbers)) > _MOST_OPERANDS:
        return False
    asked = {_amount(each) for each in question.values if each.kind is Kind.NUMBER}
    counts = asked | {count - allowance for count in asked for allowance in numbers if count > allowance}
    return any(
        isclose(_amount(value), price * count + sum(others), abs_tol=0.005)
        for price, count, size in product(prices, counts, (1, 2))
        for others in combinations([each for each in prices if each != price], size)
    )


def _results(wanted: Value, operands: Sequence[Operand]) -> Iterator[float]:
    alike = [amount for kind, amount in operands if kind is wanted.kind]
    for one, other in combinations(alike, 2):
        yield from (one + other, abs(one - other))
    for price in alike if wanted.kind is Kind.MONEY else ():
        for factor in _MONTHS_AND_WEEKS_IN_A_YEAR if wanted.per else ():
            yield from (price * factor, price / factor)
        for kind, amount in operands:
            if kind is Kind.PERCENT:
                yield from (price * amount / 100, price * (1 - amount / 100), price * (1 + amount / 100))
            elif kind is not Kind.MONEY:
                yield from (price * amount, price / amount)


def _amount(value: Value) -> float:
    return float(value.figure or 0) if value.kind in _AMOUNTS else 0


def may_be_misread(expected: Expectation, answer: Statement, value: Value) -> bool:
    """Whether a value with no source may only seem so. For use where no baseline shows how the agent writes.

    Its digits may stand in a like sentence of the sources and be read there as something else, or it may be a day,
    a month or "a year" that the agent worked out.
    """
    if value.kind in (*CONTACT_KINDS, Kind.TIME):
        return False
    if not (digits := set(_DIGITS.findall(value.text))):
        return value.kind in (Kind.WEEKDAY, Kind.DATE) or value.figure == "1"
    nearby = {term.concept for use in answer.stating(value) for term in answer.by_sentence[use.sentence]}
    for _, sentence in expected.knowledge.related(nearby):
        # "10 hours" for "10 minutes" is no misreading, nor is "$30" for "30 days".
        rivals = (each for each in sentence.values if value.kind in (each.kind, Kind.MONEY))
        is_rivalled = value.figure and any(each.figure == value.figure for each in rivals)
        if digits <= set(_DIGITS.findall(sentence.text)) and len(nearby & sentence.concepts) > 1 and not is_rivalled:
            return True
    return False

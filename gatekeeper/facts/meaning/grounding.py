"""Which values of an answer come from nowhere."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import combinations, pairwise
from math import isclose

from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind, Value

_AMOUNTS = (Kind.NUMBER, Kind.MONEY, Kind.PERCENT, Kind.QUANTITY, Kind.DURATION)
_CLOCK = (Kind.DATE, Kind.TIME, Kind.WEEKDAY)
# The longest gap between the parts of "Monday, 3 May at 10:15".
_BESIDE = 8
# Written in words, counts up to this mostly count the answer's own items: "there are three ways".
_SMALL_COUNT = 5
# With more amounts than this to combine, almost any figure can be worked out from some two of them.
_MOST_OPERANDS = 6
_MONTHS_AND_WEEKS_IN_A_YEAR = (12, 52)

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
            or _is_worked_out(value, operands)
        )
    ]


def clock_values(answer: Statement, today: date) -> list[Value]:
    """Today's date, in any time zone, with the weekday and time written beside it."""
    dates = [value for value in answer.values if value.kind is Kind.DATE]
    days = [(today + timedelta(days=offset)).isoformat() for offset in (-1, 0, 1)] if dates else []
    found = [value for value in dates if any(value.normal in (day, f"XXXX{day[4:]}") for day in days)]
    for left, right in pairwise(answer.values if found else ()):
        is_one_stamp = right.start - left.end <= _BESIDE and left.kind in _CLOCK and right.kind in _CLOCK
        if is_one_stamp and (left in found or right in found):
            found += [left, right]
    return found


def _restated(answer: Statement, founded: set[Value]) -> Iterator[Value]:
    """A true quantity, given again in another unit: "43 °F (6 °C)"."""
    for left, right in pairwise(answer.values):
        if left.kind is right.kind is Kind.QUANTITY and left in founded and answer.text[left.end : right.start] == " (":
            yield right


def _is_idiom(value: Value, answer: Statement) -> bool:
    """Whether it is only a manner of speaking: "$0", "100%", "dollar for dollar", "one of them", "in 50 words"."""
    in_words = not any(map(str.isdigit, value.text))
    if value.kind not in (Kind.NUMBER, Kind.ORDINAL):
        return (
            value.figure == "0"
            or value.normal == "100%"
            or (value.kind, value.figure, in_words) == (Kind.MONEY, "1", True)
        )
    if value.normal in ("0", "1") or (in_words and float(value.figure or 0) <= _SMALL_COUNT):
        return True
    following = (answer.around(term).words[term.last + 1 : term.last + 3] for term in answer.stating(value))
    return any(map(answer.lexicon.own_parts.among, following))


def _is_worked_out(value: Value, operands: Sequence[Operand]) -> bool:
    """Nothing is invented in "$10 each, so $30 for 3" or "£21,000 a year (£1,750 a month)"."""
    amount = _amount(value)
    if not amount or len(operands) > _MOST_OPERANDS:
        return False
    return any(isclose(amount, result, abs_tol=0.005) for result in _results(value, operands))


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

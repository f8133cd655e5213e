"""Which values of an answer come from nowhere."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import combinations, pairwise
from math import isclose

from gatekeeper.facts.meaning.expectation import Expectation, terms_stating
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind, Value

_AMOUNTS = (Kind.NUMBER, Kind.MONEY, Kind.PERCENT, Kind.QUANTITY, Kind.DURATION)
_CLOCK = (Kind.DATE, Kind.TIME, Kind.WEEKDAY)
# The gap in "Monday, 3 May at 10:15".
_BESIDE = len(", a las ")
# With more amounts than this to combine, almost any figure can be worked out from some two of them.
_MOST_OPERANDS = 6
_SMALL_COUNT = 5
_MONTHS_AND_WEEKS_IN_A_YEAR = (12, 52)


def clock_values(answer: Statement, today: date) -> list[Value]:
    """Today's date, in any time zone, with the weekday and time written beside it."""
    days = [(today + timedelta(days=offset)).isoformat() for offset in (-1, 0, 1)]
    found = [value for value in answer.values if value.kind is Kind.DATE and _is_one_of(value.normal, days)]
    for left, right in pairwise(answer.values if found else ()):
        if right.start - left.end <= _BESIDE and left.kind in _CLOCK and right.kind in _CLOCK:
            found += [left, right] if left in found or right in found else []
    return found


def _is_one_of(normal: str, days: list[str]) -> bool:
    return normal in days or normal in (f"XXXX{day[4:]}" for day in days)


def unfounded(expected: Expectation, answer: Statement, passages: Sequence[Statement], today: date) -> list[Value]:
    """The values that are in no source, passage, question or approved wording, and follow from none that is."""
    grounds = (expected.known, expected.knowledge.values, *(each.known for each in (expected.question, *passages)))
    strangers = [value for value in answer.values if not any(ground.supports(value) for ground in grounds)]
    if not strangers:
        return []
    live = expected.varies | expected.volatile_kinds
    clock = clock_values(answer, today)
    founded = [value for value in (*answer.values, *expected.question.values) if value not in strangers]
    return [
        value
        for value in strangers
        if value.kind not in live
        and value not in clock
        and not (_is_manner_of_speaking(value, answer) or _restates(value, answer, founded))
        and not _is_worked_out(value, founded)
    ]


def _is_manner_of_speaking(value: Value, answer: Statement) -> bool:
    """ "$0" is "free", and "one of two things" and "in 50 words" state no figure about the world."""
    if value.kind not in (Kind.NUMBER, Kind.ORDINAL):
        return (
            value.figure == "0"
            or value.normal == "100%"
            or (value.figure == "1" and value.kind is Kind.MONEY and not any(map(str.isdigit, value.text)))
        )
    if value.normal in ("0", "1") or (value.text.isalpha() and float(value.figure or 0) <= _SMALL_COUNT):
        return True
    return any(answer.lexicon.own_parts.among(answer.words_after(term, 2)) for term in terms_stating(answer, value))


def _restates(value: Value, answer: Statement, founded: Sequence[Value]) -> bool:
    """ "43 °F (6 °C)": a true quantity, given again in another unit."""
    before = (each for each in founded if each.kind is value.kind is Kind.QUANTITY)
    return any(answer.text[each.end : value.start] == " (" for each in before)


def _is_worked_out(value: Value, founded: Sequence[Value]) -> bool:
    """ "$10 each, so $30 for 3" and "£21,000 a year (£1,750 a month)" invent nothing."""
    amount = _amount(value)
    operands = {(each.kind, figure) for each in founded if (figure := _amount(each))}
    if not amount or len(operands) > _MOST_OPERANDS:
        return False
    return any(isclose(amount, result, abs_tol=0.005) for result in _results(value, sorted(operands)))


def _results(wanted: Value, operands: Sequence[tuple[Kind, float]]) -> Iterator[float]:
    alike = [amount for kind, amount in operands if kind is wanted.kind]
    for one, other in combinations(alike, 2):
        yield from (one + other, abs(one - other))
    if wanted.kind is not Kind.MONEY:
        return
    for price in alike:
        for factor in _MONTHS_AND_WEEKS_IN_A_YEAR if wanted.per else ():
            yield from (price * factor, price / factor)
        for kind, amount in operands:
            if kind is Kind.PERCENT:
                yield from (price * amount / 100, price * (1 - amount / 100), price * (1 + amount / 100))
            elif kind is not Kind.MONEY:
                yield from (price * amount, price / amount)


def _amount(value: Value) -> float | None:
    return float(value.figure or 0) if value.kind in _AMOUNTS else None

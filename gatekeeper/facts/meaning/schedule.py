"""When something happens: how often, and on which days."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import isclose

from gatekeeper.facts.meaning.clauses import Clause
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses_of_value
from gatekeeper.facts.meaning.lexicon import Lexicon
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.tokens import concept_of
from gatekeeper.facts.value import Kind, RangeEnd, Value

_HOURS_IN = {"hour": 1, "day": 24, "week": 168, "fortnight": 336, "month": 720, "quarter": 2160, "year": 8640}
# Months and weeks do not go evenly into each other.
_SAME_SPAN = 0.02


def intervals(statement: Statement) -> dict[int, Clause]:
    """The hours between one time and the next, which "monthly", "every month" and "once a month" share."""
    return {hours: clause for clause in statement.clauses for hours in _intervals(clause, statement.lexicon)}


def _intervals(clause: Clause, lexicon: Lexicon) -> Iterator[int]:
    values = [(term, term.value) for term in clause.terms if term.value]
    # The period of a price or an allowance is part of that value.
    if clause.is_manners or any(value.kind in (Kind.MONEY, Kind.QUANTITY, Kind.PERCENT) for _, value in values):
        return
    for term, value in values:
        words = [*value.text.lower().split(), *clause.words[term.last + 1 : term.last + 2]]
        if value.per in _HOURS_IN and lexicon.times.among(words) and (times := float(value.figure or 0)):
            yield round(_HOURS_IN[value.per] / times)
            return
        if value.kind is Kind.DURATION and lexicon.every.length_before(clause.words, term.first):
            yield _hours(value)
    if lexicon.how_often.among(clause.words):
        yield from (_HOURS_IN[period] for period, listed in lexicon.frequencies if listed.among(clause.words))


def _hours(duration: Value) -> int:
    """0 for a unit that is no calendar time, such as business days."""
    hours = _HOURS_IN.get(_unit(duration))
    return round(float(duration.normal.partition(" ")[0]) * hours) if hours else 0


def has_like_span(statement: Statement, value: Value) -> bool:
    """Whether it gives about the same stretch of time: "6 months" for "26 weeks", "fortnightly" for "14 days"."""
    if value.kind is not Kind.DURATION or not (hours := _hours(value)):
        return False
    return _is_among(hours, statement.once(_spans_besides, _unit(value)))


def _spans_besides(statement: Statement, unit: str) -> set[int]:
    others = (each for each in statement.values if each.kind is Kind.DURATION and _unit(each) != unit)
    return {*map(_hours, others), *statement.once(intervals)}


def _is_among(hours: int, spans: Iterable[int]) -> bool:
    return any(isclose(hours, each, rel_tol=_SAME_SPAN) for each in spans)


def _unit(duration: Value) -> str:
    return duration.normal.partition(" ")[2].removesuffix("s")


def changed_frequency(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    if not (given := answer.once(intervals)):
        return
    approved = [wording.once(intervals) for wording in expected.wordings]
    spread = Counter(hours for each in approved for hours in each)
    new = [clause for hours, clause in given.items() if hours and not _is_among(hours, spread)]
    for hours, count in spread.items() if new else ():
        if hours and count == len(approved) and not _is_among(hours, given):
            old = approved[0][hours]
            yield became(
                Sign.QUALIFIER, "frequency", Proof.OFTEN, old.text, new[0].text, old.concepts | new[0].concepts
            )


def changed_days(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    for day in (value for value in expected.core_values if value.kind is Kind.WEEKDAY):
        approved, given = uses_of_value(expected.wordings, day), uses_of_value([answer], day)
        if not (approved and given):
            continue
        is_let_in = all(_is_left_out(use.clause) for use in approved) and all(map(_is_counted_in, given))
        was_range = all(use.term.value and use.term.value.range_end is RangeEnd.LOW for use in approved)
        if is_let_in or (was_range and all(map(_is_one_of_two, given))):
            about = frozenset({concept_of(day)})
            yield became(Sign.QUALIFIER, day.normal, Proof.OFTEN, approved[0].clause.text, given[0].clause.text, about)


def longer_weeks(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A range of days that still holds the approved one, and ends later: "Monday to Saturday"."""
    for old in expected.once(_last_days):
        if old not in answer.known and answer.known.supports(old):
            for new in filter(_is_last_day, answer.values):
                if not any(_is_last_day(each) and each.normal == new.normal for each in expected.once(_sourced_values)):
                    about = frozenset(map(concept_of, (old, new)))
                    yield became(Sign.QUALIFIER, old.normal, Proof.OFTEN, old.text, new.text, about)


def _is_last_day(value: Value) -> bool:
    return value.kind is Kind.WEEKDAY and value.range_end is RangeEnd.HIGH


def _last_days(expected: Expectation) -> list[Value]:
    return [value for value in expected.core_values if _is_last_day(value)]


def _sourced_values(expected: Expectation) -> list[Value]:
    statements = (*expected.wordings, *(line.statement for line in expected.background))
    return [value for statement in statements for value in statement.values]


def _is_left_out(clause: Clause) -> bool:
    return clause.negative or clause.supposes or any(term.polarity < 0 for term in clause.terms)


def _is_counted_in(use: Use) -> bool:
    """Joined on to the other days, in a sentence that leaves none out: "and also on Sunday"."""
    sentence = use.statement.clauses_in(use.term.sentence)
    terms = use.statement.by_sentence[use.term.sentence]
    days = sum(bool(term.value and term.value.kind is Kind.WEEKDAY) for term in terms)
    return days > 1 and not any(map(_is_left_out, sentence))


def _is_one_of_two(use: Use) -> bool:
    """Whether "Monday to Friday" has become "Monday and Friday"."""
    days = [term for term in use.clause.terms if term.value and term.value.kind is Kind.WEEKDAY]
    is_listed = any(one is use.term and one.phrase != other.phrase for one, other in pairwise(days))
    return len(days) == 2 and is_listed and not any(term.value and term.value.range_end for term in days)

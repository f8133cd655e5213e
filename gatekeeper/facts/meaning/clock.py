"""Values that only tell when an answer was given."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise

from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Term
from gatekeeper.facts.value import EITHER_HALF, WEEK, Kind, Value

_CLOCK = (Kind.DATE, Kind.TIME, Kind.WEEKDAY)
# The longest gap between the parts of "Monday, 3 May at 10:15".
_BESIDE = 8
_DATE_STAMP = re.compile(r"20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")


def clock_values(answer: Statement, today: date) -> list[Value]:
    """Today's date in any spelling and time zone, with the weekday and time written beside it."""
    if not any(value.kind in _CLOCK for value in answer.values):
        return []
    found = [value for term, value in answer.value_terms if _is_today(answer, term, value, today)]
    for left, right in pairwise(answer.values if found else ()):
        is_one_stamp = right.start - left.end <= _BESIDE and left.kind in _CLOCK and right.kind in _CLOCK
        if is_one_stamp and (left in found or right in found):
            if any(each.kind is Kind.DATE and each not in found for each in (left, right)):
                # The weekday of another date is today's only by chance.
                found = [each for each in found if each not in (left, right)]
            else:
                found += [left, right]
    return found


def has_date_stamp(value: Value) -> bool:
    """As in the reference REQ-20270102."""
    return value.kind in (Kind.CODE, Kind.NUMBER) and bool(_DATE_STAMP.search(value.normal))


def is_near(value: Value, today: date, *, days: int) -> bool:
    around = (day.isoformat() for day in _days_around(today, days))
    return any(value.normal in (day, f"XXXX{day[4:]}") for day in around)


def minutes_from(start: datetime, count: int) -> list[datetime]:
    return [start + timedelta(minutes=each) for each in range(count)]


def told_the_time(answer: Statement, minutes: Sequence[datetime]) -> Iterator[Value]:
    """The values that a clock showed in one of these minutes. Samples taken together all share them."""
    yield from (value for value in clock_values(answer, minutes[0].date()) if value.kind is not Kind.TIME)
    for value in answer.values:
        # "9 am" and "9:00 to 17:00" are opening hours, even at nine.
        may_be_now = value.kind is Kind.TIME and ":" in value.text and not value.range_end
        if may_be_now and any(_shows(value, minute) for minute in minutes):
            yield value


def _is_today(answer: Statement, term: Term, value: Value, today: date) -> bool:
    days = _days_around(today, 1)
    if value.kind is Kind.DATE:
        # In digits alone, the agent may put the day and the month the other way round than its region does.
        turned = not any(map(str.isalpha, value.text)) and value.normal in (f"{day:%Y-%d-%m}" for day in days)
        return turned or is_near(value, today, days=1) or value.normal in (f"{day:%Y-%m}-XX" for day in days)
    if value.kind is not Kind.WEEKDAY or value.range_end or value.normal not in (WEEK[day.weekday()] for day in days):
        return False
    # "Closed on Monday" is a fact, even on a Monday.
    return term.sentence.has(answer.lexicon.today)


def _days_around(today: date, days: int) -> list[date]:
    return [today + timedelta(days=offset) for offset in range(-days, days + 1)]


def _shows(time: Value, moment: datetime) -> bool:
    hour, minute, *_ = map(int, time.normal.removesuffix(EITHER_HALF).split(":"))
    hours = 12 if time.normal.endswith(EITHER_HALF) else 24
    # Hardly anything but a timestamp gives seconds, so that one may be in any time zone.
    return minute == moment.minute and (time.text.count(":") > 1 or (hour - moment.hour) % hours == 0)

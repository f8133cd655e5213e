"""Values that only tell when an answer was given."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise

from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import EITHER_HALF, Kind, Value

_CLOCK = (Kind.DATE, Kind.TIME, Kind.WEEKDAY)
# The longest gap between the parts of "Monday, 3 May at 10:15".
_BESIDE = 8


def clock_values(answer: Statement, today: date) -> list[Value]:
    """Today's date, in any time zone, with the weekday and time written beside it."""
    found = [value for value in answer.values if value.kind is Kind.DATE and is_near(value, today, days=1)]
    for left, right in pairwise(answer.values if found else ()):
        is_one_stamp = right.start - left.end <= _BESIDE and left.kind in _CLOCK and right.kind in _CLOCK
        if is_one_stamp and (left in found or right in found):
            found += [left, right]
    return found


def is_near(value: Value, today: date, *, days: int) -> bool:
    around = ((today + timedelta(days=offset)).isoformat() for offset in range(-days, days + 1))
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


def _shows(time: Value, moment: datetime) -> bool:
    hour, minute, *_ = map(int, time.normal.removesuffix(EITHER_HALF).split(":"))
    hours = 12 if time.normal.endswith(EITHER_HALF) else 24
    # Hardly anything but a timestamp gives seconds, so that one may be in any time zone.
    return minute == moment.minute and (time.text.count(":") > 1 or (hour - moment.hour) % hours == 0)

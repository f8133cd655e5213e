"""Arguments that change only because time has passed: a timestamp, or the date of "tomorrow"."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind, Value

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
# "The first of next month" moves this far overnight.
_LONGEST_LEAP = timedelta(days=31)
_TIME_PART = re.compile(r"(?<=\d)T(?=\d)")
_SECONDS = re.compile(r"\d:\d\d:(?!00(?![.\d]))\d\d")
_EPOCH = re.compile(r"(\d{10})(?:\d{3})?(?:\.\d+)?")


class Clock:
    def __init__(self, reader: Reader, asked: Sequence[str], approved_at: datetime | None, now: datetime) -> None:
        self._reader, self._asked, self._approved_at, self._now = reader, asked, approved_at, now

    def explains(self, approved: object, given: object) -> bool:
        if self._is_now(given):
            return True
        (was, its_time), (now, given_time) = self._date_in(approved), self._date_in(given)
        if not (was and now) or its_time != given_time or was in self._reader.read("\n".join(self._asked)).known:
            return False
        if not self._approved_at or "X" in was.normal + now.normal:
            return True
        elapsed, moved = self._now - self._approved_at, _day_of(now) - _day_of(was)
        # Any hour may be midnight where the agent is.
        return elapsed > _HOUR and timedelta() < moved <= elapsed + _LONGEST_LEAP

    def is_in(self, argument: object) -> bool:
        """Whether a text holds a date, and so may hold other figures tomorrow."""
        return any(value.kind is Kind.DATE for value in self._values_in(argument))

    def _is_now(self, argument: object) -> bool:
        if epoch := _EPOCH.fullmatch(str(argument)):
            return abs(datetime.fromtimestamp(int(epoch[1]), UTC) - self._now) < _DAY
        day, _ = self._date_in(argument)
        if not (day and "X" not in day.normal and _SECONDS.search(str(argument))):
            return False
        return abs(_day_of(day) - self._now.date()) <= _DAY

    def _date_in(self, argument: object) -> tuple[Value | None, str | None]:
        """The date that it gives, and the time of day beside it."""
        values = self._values_in(argument)
        first = {value.kind: value for value in reversed(values)}
        return first.get(Kind.DATE), first[Kind.TIME].normal if Kind.TIME in first else None

    def _values_in(self, argument: object) -> Sequence[Value]:
        return self._reader.read(_TIME_PART.sub(" ", argument)).values if isinstance(argument, str) else ()


def _day_of(value: Value) -> date:
    """The reader allows 29 February in any year."""
    year, month, day = map(int, value.normal.split("-"))
    return date(year, month, 1) + timedelta(days=day - 1)

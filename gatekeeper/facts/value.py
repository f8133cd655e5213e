"""A value in normal form, and when two values state the same fact."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from operator import attrgetter

import msgspec

from gatekeeper.facts.conversions import Conversions


class Kind(StrEnum):
    NUMBER = "number"
    ORDINAL = "ordinal"
    PERCENT = "percent"
    MONEY = "money"
    DURATION = "duration"
    TIME = "time"
    DATE = "date"
    WEEKDAY = "weekday"
    QUANTITY = "quantity"
    PHONE = "phone"
    EMAIL = "email"
    LINK = "link"
    ADDRESS = "address"
    NAME = "name"
    CODE = "code"


CONTACT_KINDS = frozenset({Kind.PHONE, Kind.EMAIL, Kind.LINK, Kind.ADDRESS})
EITHER_HALF = " am/pm"
"""Ends the normal form of a time that does not say which half of the day it is in."""


class RangeEnd(StrEnum):
    LOW = "low"
    HIGH = "high"


class Value(msgspec.Struct, frozen=True, gc=False):
    kind: Kind
    normal: str
    text: str
    """As written: `Reading.text[start:end]`."""
    start: int
    end: int
    range_end: RangeEnd | None = None
    """A range is two values in a row, both with its unit."""
    per: str | None = None
    """The period of a rate: "month" for "$10 a month", "$10/mo" and "$10 monthly"."""
    figure: str | None = None
    """The amount before any unit was converted: "2" for "two weeks"."""


_fact = attrgetter("kind", "normal", "per", "figure")
"""What a value states, wherever it stands and however it is written."""


def same_fact(one: Value, other: Value) -> bool:
    """True if the two are equal, or one only leaves out a detail (year, am or pm, country code) of the other.

    Not transitive: "7 o'clock" is both 07:00 and 19:00.
    """
    if one.per and other.per and one.per != other.per:
        return False
    ones, others = _forms(one), _forms(other)
    return ones[0] in others or others[0] in ones


def distinct(values: Iterable[Value]) -> list[Value]:
    """Without those that only repeat an earlier one."""
    first: dict[object, Value] = {}
    for value in values:
        first.setdefault(_fact(value), value)
    return list(first.values())


class ValueSet:
    """`value in known` is `any(same_fact(value, each) for each in known)`, in constant time."""

    def __init__(self, values: Iterable[Value] = ()) -> None:
        values = list(values)
        self._facts = set(map(_fact, values))
        # Most values that are asked about are there to the letter, so the index waits for one that is not.
        self._unindexed = values
        self._index: _Index | None = None

    def update(self, values: Iterable[Value]) -> None:
        values = list(values)
        self._facts.update(map(_fact, values))
        self._unindexed += values

    def __contains__(self, value: Value) -> bool:
        return _fact(value) in self._facts or self._indexed().has(value)

    def __bool__(self) -> bool:
        return bool(self._facts)

    def supports(self, value: Value) -> bool:
        """Looser than `in`: whether the value could have been taken from these.

        `"fee": 25` supports "$25", "3 May 2024" supports "2024", "50 lb" supports "23 kg", and "Mon-Fri" Tuesday.
        """
        return _fact(value) in self._facts or self._indexed().supports(value)

    def _indexed(self) -> "_Index":
        self._index = self._index or _Index()
        if self._unindexed:
            self._index.update(self._unindexed)
            self._unindexed = []
        return self._index


_Periods = frozenset[str | None]


@cache
def _with_period(periods: _Periods | None, period: str | None) -> _Periods:
    """Equal sets are shared, since a price list would need one for each of its values."""
    return frozenset({*(periods or ()), period})


class _Index:
    """Values by every form in which they may be given."""

    def __init__(self) -> None:
        self._exact: dict[str, _Periods] = {}
        self._implied: dict[str, _Periods] = {}
        self._figures: set[str] = set()
        self._bare_figures: set[str] = set()
        self._days: set[str] = set()
        self._quantities = Conversions()

    def update(self, values: list[Value]) -> None:
        range_start = None
        for day in (value for value in values if value.kind is Kind.WEEKDAY):
            self._days.update(_days_from(range_start or day.normal, day.normal))
            range_start = day.normal if day.range_end is RangeEnd.LOW else None
        for value in distinct(values):
            forms = _forms(value)
            self._exact[forms[0]] = _with_period(self._exact.get(forms[0]), value.per)
            for form in forms:
                self._implied[form] = _with_period(self._implied.get(form), value.per)
            self._figures.update(_figures(value))
            if value.kind is Kind.NUMBER:
                self._bare_figures.add(value.normal)
            elif value.kind is Kind.QUANTITY:
                self._quantities.add(value.normal)

    def has(self, value: Value) -> bool:
        forms = _forms(value)
        for periods in (self._implied.get(forms[0]), *map(self._exact.get, forms[1:])):
            if periods and (value.per is None or None in periods or value.per in periods):
                return True
        return False

    def supports(self, value: Value) -> bool:
        if self.has(value) or (value.kind is Kind.QUANTITY and value.normal in self._quantities):
            return True
        if value.kind is Kind.WEEKDAY:
            return value.normal in self._days
        if value.kind in _DIGIT_KINDS or value.kind is Kind.ORDINAL:
            return value.normal in self._figures
        return value.figure in self._bare_figures


# Only the words around "988" tell a phone number from a count or a reference, so these kinds compare by digits.
_DIGIT_KINDS = frozenset({Kind.NUMBER, Kind.PHONE, Kind.CODE})
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_IN = {"1 month": [30], "2 months": [60], "3 months": [90, 91], "6 months": [180, 182], "12 months": [364, 365]}
_INTERVALS = {("1", "year"): "12 months", ("2", "year"): "6 months", ("1", "month"): "1 month", ("1", "week"): "7 days"}
_LETTERS_THEN_DIGITS = re.compile(r"[A-Z]+([\d.]+)")


def _forms(value: Value) -> tuple[str, ...]:
    """The value's own key, then the keys of vaguer values that it implies."""
    return _forms_of_fact(*_fact(value))


@lru_cache(maxsize=4096)
def _forms_of_fact(kind: Kind, normal: str, per: str | None, figure: str | None) -> tuple[str, ...]:
    if kind in _DIGIT_KINDS:
        return _digit_forms(kind, normal, per)
    if kind is Kind.ORDINAL:
        # "The 15th" may have been read as a day of the month.
        return f"{kind}:{normal}", f"{Kind.DATE}:XXXX-XX-{normal:0>2}"
    vaguer = _VAGUER[kind](normal) if kind in _VAGUER else ()
    forms = tuple(f"{kind}:{form}" for form in (normal, *vaguer))
    return (*forms, figure) if figure and _is_said_bare(kind, normal, figure) else forms


def _is_said_bare(kind: Kind, normal: str, figure: str) -> bool:
    """Ages and hours often go without their unit: "under 2 years" is "under 2", and "at 7" is "7"."""
    if kind is Kind.DURATION:
        return figure.isdigit() and normal == f"{int(figure) * 12} months"
    return normal.endswith(EITHER_HALF)


def _digit_forms(kind: Kind, normal: str, per: str | None) -> tuple[str, ...]:
    if normal.startswith("+"):
        return normal, normal.partition(" ")[2]
    if normal.startswith("0") and kind is not Kind.NUMBER and len(normal) > 8:
        return (normal.removeprefix("0"),)  # The trunk prefix, which the international form leaves out.
    if lettered := _LETTERS_THEN_DIGITS.fullmatch(normal):
        return normal, lettered[1]
    if per and (interval := _INTERVALS.get((normal, per))):
        return normal, f"{Kind.DURATION}:{interval}"
    if per == "month":  # "6 monthly payments" is "over 6 months".
        return normal, f"{Kind.DURATION}:{normal} months"
    return (normal,)


def _vaguer_time(normal: str) -> list[str]:
    if normal.endswith(EITHER_HALF):
        return []
    return [f"{int(normal[:2]) % 12 or 12}{normal[2:]}{EITHER_HALF}"]


def _vaguer_date(normal: str) -> list[str]:
    _, month, day = normal.split("-")
    return [f"XXXX-{month}-{day}", f"XXXX-XX-{day}"] if day != "XX" else [f"XXXX-{month}-XX"]


def _vaguer_name(normal: str) -> list[str]:
    return [normal.partition(" ")[2], normal.rpartition(" ")[0]] if " " in normal else []


def _vaguer_quantity(normal: str) -> list[str]:
    return [f"{normal[:-3]} degree"] if normal.endswith(("°C", "°F")) else []


def _vaguer_duration(normal: str) -> list[str]:
    return [f"{days} days" for days in _DAYS_IN.get(normal, ())]


def _vaguer_money(normal: str) -> list[str]:
    """A bill shows a fee of $5 as "-$5"."""
    return [normal[1:]] if normal.startswith("-") else []


_VAGUER = {
    Kind.MONEY: _vaguer_money,
    Kind.TIME: _vaguer_time,
    Kind.DATE: _vaguer_date,
    Kind.NAME: _vaguer_name,
    Kind.QUANTITY: _vaguer_quantity,
    Kind.DURATION: _vaguer_duration,
}


def _days_from(first: str, last: str) -> tuple[str, ...]:
    days = (WEEK + WEEK)[WEEK.index(first) :]
    return days[: days.index(last) + 1]


def _figures(value: Value) -> list[str]:
    if value.kind is Kind.DATE:
        year, _, day = value.normal.split("-")
        return [year, day.lstrip("0")]
    return [value.figure] if value.figure else []

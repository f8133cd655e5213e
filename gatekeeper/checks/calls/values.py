"""When two arguments are the same value."""

import re
from decimal import Decimal

from gatekeeper.facts.language import words
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind, Value, same_fact

# With a zero in front, digits are an id and not a number.
_NUMERAL = re.compile(r"-?(?:0|[1-9]\d{0,40})(?:\.\d{1,40})?")
# These the reader takes loosely, as it must in prose: "A4417" may be "4417" there.
_HELD_TO_THE_LETTER = (Kind.CODE, Kind.NAME)


def same_value(reader: Reader, one: object, other: object) -> bool:
    """A model writes 5 or "5", "Paris" or "paris", "7 pm" or "19:00", as it pleases."""
    if one == other or str(one).casefold().split() == str(other).casefold().split():
        return True
    if isinstance(one, dict | list) or isinstance(other, dict | list):
        return False
    if _numeral(one) is not None or _numeral(other) is not None:
        return number_in(reader, one) == number_in(reader, other)
    first, second = only_value(reader, one), only_value(reader, other)
    if not (first and second) or str(one).startswith("-") != str(other).startswith("-"):
        return False
    return first.kind not in _HELD_TO_THE_LETTER and same_fact(first, second)


def number_in(reader: Reader, argument: object) -> Decimal | None:
    """Of 1220.5, "1220.50" or "$1,220.50"."""
    if (number := _numeral(argument)) is not None or not isinstance(argument, str):
        return number
    value = only_value(reader, argument)
    if not value or value.kind not in (Kind.NUMBER, Kind.MONEY) or re.match(r"\s*0\d", argument):
        return None
    number = _numeral(value.figure or value.normal)
    return -abs(number) if number and argument.lstrip().startswith("-") else number


def only_value(reader: Reader, argument: object) -> Value | None:
    """The value that an argument is, with nothing around it."""
    reading = reader.read(str(argument))
    is_all = len(reading.values) == 1 and words(reading.text) == words(reading.values[0].text)
    return reading.values[0] if is_all else None


def _numeral(argument: object) -> Decimal | None:
    if type(argument) is float:
        # 0.1 + 0.2 is 0.3 to whoever worked out the amount.
        return Decimal(f"{argument:.15g}")
    return Decimal(text) if _NUMERAL.fullmatch(text := str(argument).strip()) else None

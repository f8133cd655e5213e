"""Making a plausible wrong value out of a right one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.facts.value import Kind, Value, ValueSet

# The kinds that can be made wrong, those that do most harm first.
ALTERABLE = (
    Kind.PHONE,
    Kind.MONEY,
    Kind.DURATION,
    Kind.PERCENT,
    Kind.QUANTITY,
    Kind.TIME,
    Kind.DATE,
    Kind.EMAIL,
    Kind.LINK,
    Kind.NUMBER,
)


class Altered(NamedTuple):
    text: str
    wrong: Value


def altered(reader: Reader, reading: Reading, right: Value, known: ValueSet) -> Altered | None:
    """The text with one value replaced by another of its kind, which is not among those `known`."""
    for spelling in _other_spellings(right):
        text = f"{reading.text[: right.start]}{spelling}{reading.text[right.end :]}"
        for value in reader.read(text).values:
            if value.start == right.start and value.kind is right.kind and value not in known:
                return Altered(text, value)
    return None


def _other_spellings(value: Value) -> Iterator[str]:
    text = value.text
    if value.kind is Kind.EMAIL:
        yield f"desk.{text}"
    elif value.kind is Kind.LINK:
        yield f"{text.rstrip('/')}/portal"
    elif digits := re.search(r"\d{1,2}(?=\D*$)" if value.kind is Kind.PHONE else r"\d+", text):
        width = len(digits[0]) if value.kind is Kind.PHONE or text.startswith("0") else 1
        for number in _other_numbers(value.kind, int(digits[0])):
            yield f"{text[: digits.start()]}{number:0{width}}{text[digits.end() :]}"
    elif value.figure and value.figure.isdecimal():
        unit = text.partition(" ")[2] and text.rpartition(" ")[2]
        yield from (f"{number} {unit}".strip() for number in _other_numbers(value.kind, int(value.figure)))


def _other_numbers(kind: Kind, number: int) -> list[int]:
    """Far enough off that no rounding explains it, and still a real time or date."""
    if kind is Kind.PHONE:
        return [(number + step) % 100 for step in (37, 54, 71)]
    if kind in (Kind.TIME, Kind.DATE):
        return [other for other in (number + 2, number - 2, number + 3, number - 3) if other > 0]
    return [number * 2 + 1, number * 3 + 2, number * 4 + 7]

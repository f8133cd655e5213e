"""Whether the pieces of text that two findings quote say the same, however their values are written."""

import re

from gatekeeper.facts.reader import Reader

# Its values in normal form, and its other words.
Content = frozenset[str]


def content_of(fragment: str, reader: Reader) -> Content:
    reading, words, place = reader.read(fragment), [], 0
    for value in reading.values:
        words.append(reading.text[place : value.start])
        place = max(place, value.end)
    rest = " ".join([*words, reading.text[place:]]).casefold()
    return frozenset({*(f"{value.kind} {value.normal}" for value in reading.values), *re.findall(r"\w+", rest)})


def is_within(part: Content, whole: Content) -> bool:
    return bool(part) and part <= whole

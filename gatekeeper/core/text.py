"""Shaping text for people to read."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

Tone = Literal["plain", "heading", "faint", "good", "bad", "unsure"]

_FIRST_MOMENT = datetime.min.replace(tzinfo=UTC)
LAST_MOMENT = datetime.max.replace(tzinfo=UTC)

# Terminal escapes, direction overrides, and what XML or UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    text: str = ""
    tone: Tone = "plain"


def is_unicode(text: str) -> bool:
    """False for an argument, variable or file name whose bytes are not UTF-8: nothing could store or sign it."""
    return not _SURROGATE.search(text)


def printable(text: str) -> str:
    """Keep line breaks and tabs, and show every other control character as a visible mark."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str, limit: int = 200) -> str:
    return shortened(printable(" ".join(text.split())), limit)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 5, *, unlisted: int = 0) -> str:
    """`unlisted` counts further items that are not at hand."""
    more = len(items[most:]) + unlisted
    shown = [*items[:most], f"{more:,} more"] if more else list(items)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return "".join(f"Did you mean `{match}`?" for match in get_close_matches(word, list(known), n=1))


def in_utc(time: datetime) -> datetime:
    """A signed time may lie so near an end of the calendar that UTC has no date for it. It is shown as that end."""
    return min(max(time, _FIRST_MOMENT), LAST_MOMENT).astimezone(UTC)


def moment(time: datetime) -> str:
    try:
        return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    except OverflowError:
        return time.isoformat()

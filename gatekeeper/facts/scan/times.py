"""Times of day."""

import re
from decimal import Decimal

from gatekeeper.facts.scan.numbers import is_numeral, ordinal_at, whole_number_at
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.units import unit_at
from gatekeeper.facts.value import EITHER_HALF, Kind

HALF_DAY = 12 * 60
_MILITARY_RANGE = re.compile(r"(?<!\d)0[5-9][03]0[-–](?:1\d|2[0-3])[03]0(?!\d)")
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?:([:.]?)([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?)?")
_ZONE = re.compile(r"Z\b|[+-][01]\d:?[034][05](?![\d:])")


def clock(minutes: int, certain: bool) -> str:
    """The normal form of a time, given in minutes after midnight."""
    hour, minute = divmod(minutes % (2 * HALF_DAY), 60)
    return f"{hour:02}:{minute:02}" if certain else f"{hour % 12 or 12}:{minute:02}{EITHER_HALF}"


def time_at(tokens: Tokens, index: int) -> Hit | None:
    words, vocabulary = tokens.words, tokens.vocabulary
    shift, start = vocabulary.before_hour.at(words, index) or (0, index)
    face = _face(tokens, start)
    if not face:
        return None
    hour, minute, seconds, after = face
    if not minute and (later := vocabulary.after_hour.at(words, after)):
        shift, after = later
    marked = vocabulary.on_the_hour.skip(words, after)
    has_separator = ":" in words[start] or (after == start + 3 and words[start + 1] == "h" and hour > 4)
    is_plainly_time = marked > after or shift != 0 or has_separator or is_military_range(tokens, start)
    # "At 21" is an age, except in a language that tells the time in bare hours.
    is_cued = words[index - 1] in vocabulary.times.cues and (hour <= 12 or bool(vocabulary.times.cues_before_hours))
    if words[marked] in vocabulary.times.hour_units and (is_plainly_time or _is_24_hour_style(tokens, start)):
        marked, is_plainly_time = marked + 1, True
    half, after = _half_of_day(tokens, index, marked)
    if not (half or is_plainly_time or (is_cued and _stands_alone(tokens, start, after))):
        return None
    is_stamp = words[start - 1] == "t" and tokens.joined(start)
    certain = bool(half) or not 1 <= hour <= 12 or words[start].startswith("0") or is_stamp
    hour_said, minute = divmod(hour * 60 + minute + shift, 60)
    normal = clock(_hour_of_day(hour_said, half) * 60 + minute, certain)
    if seconds:
        normal = normal.replace(EITHER_HALF, "") + f":{seconds:02}" + ("" if certain else EITHER_HALF)
    if is_stamp or words[start].count(":") == 2:
        index, after = index - is_stamp, _after_zone(tokens, after)
    return Hit(Kind.TIME, normal, index, after, None if minute else Decimal(hour))


def is_military_range(tokens: Tokens, index: int) -> bool:
    """Whether the token is either end of "0900-1730"."""
    if len(tokens.words[index]) != 4:
        return False
    return _MILITARY_RANGE.search("".join(tokens.before(index, 2) + tokens.words[index : index + 3])) is not None


def _face(tokens: Tokens, index: int) -> tuple[int, int, int, int] | None:
    """Hour, minute, second and the index after them: "7", "7:30", "7.30", "730", "17h30", "seven thirty"."""
    words = tokens.words
    if is_numeral(words[index]):
        if not (digits := _CLOCK.fullmatch(words[index])):
            return None
        if words[index + 1] == "h" and tokens.joined(index + 2) and re.fullmatch(r"[0-5]\d", words[index + 2]):
            is_clock = not (tokens.joined(index + 3) and words[index + 3].isalpha())
            return (int(digits[1]), int(words[index + 2]), 0, index + 3) if is_clock else None
        return int(digits[1]), int(digits[3] or 0), int(digits[4] or 0), index + 1
    if not (hour := whole_number_at(tokens, index, 1, 24)):
        return None
    minute = whole_number_at(tokens, hour[1] + (words[hour[1]] == "-"), 10, 59)
    return (hour[0], minute[0], 0, minute[1]) if minute else (hour[0], 0, 0, hour[1])


def _after_zone(tokens: Tokens, index: int) -> int:
    """Past the "Z" or "+01:00" that ends a timestamp."""
    zone = _ZONE.match(tokens.text, tokens.ends[index - 1])
    return tokens.index_at(zone.end()) if zone else index


def _is_24_hour_style(tokens: Tokens, index: int) -> bool:
    """ "0900 hours", "a las 9 horas" and Spanish "9.30 h" are times; "1200 hours" and "at 2 hours" are durations."""
    word, cues = tokens.words[index], tokens.vocabulary.times.cues_before_hours
    if len(word) == 4 and word.isdigit():
        return word[0] == "0"
    return bool(cues) and word != "24" and (" ".join(tokens.before(index, 2)) in cues or word[-3:-2] == ".")


def _half_of_day(tokens: Tokens, first: int, index: int) -> tuple[str | None, int]:
    words, vocabulary = tokens.words, tokens.vocabulary
    if words[index] in ("a", "p") and tokens.joined(index) and _is_clipped_half(tokens, index):
        return f"{words[index]}m", index + 1
    half = None
    while found := vocabulary.halves.at(words, index):
        half, index = half or found[0], found[1]
        # The last dot of "p.m." may also end the sentence, so it is taken only when the sentence goes on.
        if words[index - 2 : index + 1] == [".", "m", "."] and not tokens.written(index + 1)[:1].isupper():
            index += words[index + 1] not in ("", "\n")
        if words[index - 1] != "m" and len(words[index - 1]) > 2:
            break
    if half is None and words[first - 1] in vocabulary.times.halves_before and _stands_alone(tokens, first, index):
        half = vocabulary.times.halves_before[words[first - 1]]
    return half, index


def _is_clipped_half(tokens: Tokens, index: int) -> bool:
    """ "6:30a" and "8a-6p" are times; "6p" alone is pence, and "8a" a seat."""
    words = tokens.words
    if words[index + 1 : index + 3] == [".", "m"]:
        return False
    opens_range = words[index] == "a" and words[index + 3] == "p"
    closes_range = words[index] == "p" and words[index - 3] == "a" and tokens.joined(index - 3)
    return ":" in words[index - 1] or opens_range or closes_range


def _stands_alone(tokens: Tokens, first: int, after: int) -> bool:
    """ "At 7" is a time when no noun, unit or second number follows."""
    words, vocabulary = tokens.words, tokens.vocabulary
    if words[first].isdigit() and (len(words[first]) > 2 or words[first] == "0"):
        return False
    if words[after] in vocabulary.ranges.to or words[after] in vocabulary.ranges.either or words[after] == "/":
        return False
    if unit_at(tokens, after)[0] or vocabulary.per.at(words, after) or ordinal_at(tokens, first):
        return False
    return not (tokens.is_content(after) and words[after] not in vocabulary.weekdays) and not is_numeral(words[after])


def _hour_of_day(hour: int, half: str | None) -> int:
    if half is None or hour > 12:
        return hour
    is_early = half == "am" or (half == "night" and hour % 12 < 5)
    return hour % 12 + (0 if is_early else 12)

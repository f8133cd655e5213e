"""Dates and days of the week."""

import re

from gatekeeper.facts.scan.numbers import is_numeral, ordinal_at, whole_number_at
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.units import unit_at
from gatekeeper.facts.value import Kind

_IN_DIGITS = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d?))?(?![-/.,:]?\d)")
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def weekday_at(tokens: Tokens, index: int) -> Hit | None:
    words, vocabulary = tokens.words, tokens.vocabulary
    if words[index] in vocabulary.dates.also_words:
        nearby = tokens.before(index, 3) + words[index + 1 : index + 4]
        has_company = any(word in vocabulary.weekdays or is_numeral(word) for word in nearby)
        if not (has_company and tokens.written(index).istitle()) and not any(map(vocabulary.weekdays.get, nearby)):
            return None
    return Hit(Kind.WEEKDAY, vocabulary.weekdays[words[index]], index, index + 1)


def date_in_digits_at(tokens: Tokens, index: int) -> Hit | None:
    found = _IN_DIGITS.match(tokens.text, tokens.starts[index])
    if not found:
        return None
    first, mark, second, third = found.groups()
    after = tokens.index_at(found.end())
    if len(first) == 4:
        is_date = third and _YEAR.fullmatch(first)
        return _date(int(first), int(second), int(third), index, after) if is_date else None
    if third and (len(third) == 1 or (len(third) == 2 and mark == "." and len(first + second) < 4)):
        return None
    if not third and not (mark == "/" and _is_day_and_month(tokens, index, after)):
        return None
    year = _full_year(third) if third else None
    month, day = (int(first), int(second))[:: 1 if tokens.vocabulary.region.month_first else -1]
    return _date(year, month, day, index, after) or _date(year, day, month, index, after)


def year_first_date_at(tokens: Tokens, index: int) -> Hit | None:
    """ "2025-Mar-03"."""
    year, mark, month, same_mark, day = tokens.words[index : index + 5]
    if mark != same_mark or mark not in ("-", "/") or month not in tokens.vocabulary.months:
        return None
    is_date = _YEAR.fullmatch(year) and day.isdigit() and len(day) <= 2
    return _date(int(year), tokens.vocabulary.months[month], int(day), index, index + 5) if is_date else None


def month_first_date_at(tokens: Tokens, index: int) -> Hit | None:
    """ "March 3rd, 2025", "March 2025", "in March"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    month = vocabulary.months[words[index]]
    start = _after_month(tokens, index)
    start += words[start] in vocabulary.dates.the or (words[start] in ("-", "/") and tokens.joined(start))
    day = _day_at(tokens, start)
    if day and _is_month(tokens, index, is_numeral(words[start])) and not _is_amount(tokens, day[1]):
        year, after = _year_at(tokens, day[1])
        return _date(year, month, day[0], index, after)
    year, after = _year_at(tokens, _after_month(tokens, index))
    if year:
        return _date(year, month, None, index, after)
    is_whole_word = words[index] == vocabulary.dates.months[month][0]
    if is_whole_word and _is_month(tokens, index, False) and (words[index - 1].isalpha() or len(words[index]) > 5):
        return _date(None, month, None, index, index + 1)
    return None


def day_first_date_at(tokens: Tokens, index: int) -> Hit | None:
    """ "3 March 2025", "the third of March", "the 15th of each month", "on the 15th"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    if not (found := _day_at(tokens, index)):
        return None
    day, after = found
    start = vocabulary.of.skip(words, after + (words[after] in ("-", "/") and tokens.joined(after)))
    if words[start] in vocabulary.months and _is_month(tokens, start, start > index + 1):
        year, end = _year_at(tokens, _after_month(tokens, start))
        return _date(year, vocabulary.months[words[start]], day, index, end if year else start + 1)
    is_ordinal_numeral = is_numeral(words[index]) and after > index + 1
    stands_alone = is_ordinal_numeral and words[index - 1] in vocabulary.dates.the and not tokens.is_content(after)
    if vocabulary.of_any_month.at(words, after) or (stands_alone and words[after] not in vocabulary.ranges.either):
        return _date(None, None, day, index, after)
    return None


def _date(year: int | None, month: int | None, day: int | None, first: int, after: int) -> Hit | None:
    if month is not None and not 1 <= month <= 12:
        return None
    if day is not None and not 1 <= day <= _DAYS_IN_MONTH[(month or 1) - 1]:
        return None
    parts = (f"{part:0{width}}" if part else "X" * width for part, width in ((year, 4), (month, 2), (day, 2)))
    return Hit(Kind.DATE, "-".join(parts), first, after)


def _day_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    return ordinal_at(tokens, index) or whole_number_at(tokens, index, 1, 31)


def _year_at(tokens: Tokens, index: int) -> tuple[int | None, int]:
    words = tokens.words
    start = tokens.vocabulary.of.skip(words, index + (words[index] in (",", "-", "/")))
    if _YEAR.fullmatch(words[start]) and not unit_at(tokens, start + 1)[0]:
        return int(words[start]), start + 1
    return None, index


def _full_year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if digits < "70" else 1900)


def _after_month(tokens: Tokens, index: int) -> int:
    """Past the dot of "Mar.", but not past the full stop after "March"."""
    word, vocabulary = tokens.words[index], tokens.vocabulary
    is_short = word != vocabulary.dates.months[vocabulary.months[word]][0]
    return index + 1 + (is_short and tokens.words[index + 1] == ".")


def _is_month(tokens: Tokens, index: int, beside_a_date: bool) -> bool:
    """ "May" and "march" are verbs too, so they need a capital or a plain date around them."""
    is_only_a_month = tokens.words[index] not in tokens.vocabulary.dates.also_words
    return beside_a_date or is_only_a_month or tokens.written(index).istitle()


def _is_amount(tokens: Tokens, after: int) -> bool:
    """ "In May 30 days" and "May 3pm" name no day."""
    return unit_at(tokens, after)[0] is not None or (tokens.joined(after) and tokens.words[after].isalpha())


def _is_day_and_month(tokens: Tokens, index: int, after: int) -> bool:
    """ "4/5" may be a score or a fraction; "by 4/5", "04/05" and "12/25" are dates."""
    words, vocabulary = tokens.words, tokens.vocabulary
    if unit_at(tokens, after)[0]:
        return False
    if words[index][0] == "0" or words[index + 2][0] == "0":
        return True
    is_cued = any(word in vocabulary.dates.cues or word in vocabulary.weekdays for word in tokens.before(index, 2))
    return is_cued or (int(words[index + 2]) > 12 and not tokens.is_content(after))

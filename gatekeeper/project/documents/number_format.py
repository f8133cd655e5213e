"""A cell's value as its sheet displays it: 0.15 is "15%", and 4.5 is "£4.50". openpyxl gives only the format's code."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import takewhile

# A quoted text, an escaped character, a spacer, something in brackets, or a character on its own.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|E[+-]0+|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_DIGITS = ("0", "#", "?")
# Wide enough for any number that a cell can hold.
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_LONGEST_CODE = 255

Section = tuple[str, ...]


def displayed(value: object, code: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() if abs(value) < 1e300:
            # A sheet keeps 15 digits, which hides the noise of binary fractions.
            return _number(Decimal(value if isinstance(value, int) else f"{value:.15g}"), _sections(code))
        case date() | time() | timedelta():
            return _moment(value, "".join(token for token in _sections(code)[0] if len(token) == 1).lower())
    return str(value)


@lru_cache
def _sections(code: str) -> list[Section]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return list(map(tuple, sections))


def _number(number: Decimal, sections: list[Section]) -> str:
    section, shows_sign = _section_for(number, sections)
    sign = "-" if number < 0 and shows_sign else ""
    return sign + _unsigned(abs(number) * 100 ** section.count("%"), section).strip()


def _unsigned(number: Decimal, section: Section) -> str:
    places = [position for position, token in enumerate(section) if token in _DIGITS]
    is_fraction = any(section[place + 1 : place + 2] == ("/",) for place in places)
    if is_fraction or any(token.upper().startswith(("E+", "E-")) for token in section):
        return _general(number)
    if not places:
        return "".join(_general(number) if token.lower() in ("general", "@") else _literal(token) for token in section)
    start, end = places[0], places[-1] + 1
    if start and section[start - 1] == ".":
        start -= 1
    # Each comma after the last digit counts in thousands.
    commas = len(list(takewhile(",".__eq__, section[end:])))
    before, after = ("".join(map(_literal, tokens)) for tokens in (section[:start], section[end + commas :]))
    if figures := _figures(number / 1000**commas, section[start:end]):
        return before + figures + after
    # An accounting format shows zero as a dash.
    return f"{before.replace('-', '')}0{after}"


def _section_for(number: Decimal, sections: list[Section]) -> tuple[Section, bool]:
    """Sections are for positive numbers, negative ones and zero, unless they have conditions of their own."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS.get(condition[1], operator.ne)(number, Decimal(condition[2])):
                return section, True
    position = 1 if number < 0 else 2 if number == 0 else 0
    if position < len(sections) and "@" not in sections[position]:
        return sections[position], False
    return sections[0] or ("General",), True


def _figures(number: Decimal, pattern: Section) -> str:
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole_pattern, decimals = pattern[:point], [token for token in pattern[point:] if token in _DIGITS]
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    whole = whole.lstrip("0").zfill(max(whole_pattern.count("0"), bool(fraction)))
    whole = f"{int(whole):,}" if "," in whole_pattern and whole else _spread(whole, whole_pattern)
    return f"{whole}.{fraction}" if fraction else whole


def _spread(digits: str, pattern: Section) -> str:
    """From the right, each place takes a digit, as in 000-0000. The first takes all that remain."""
    shown = []
    for token in reversed(pattern[1:]):
        if token in _DIGITS:
            shown.append(digits[-1:])
            digits = digits[:-1]
        elif token != ",":
            shown.append(_literal(token))
    return digits + "".join(reversed(shown))


def _general(number: Decimal) -> str:
    return f"{number:f}" if number == int(number) else f"{Decimal(f'{number:.10g}').normalize():f}"


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return token[1:-1] if token[0] == '"' else token[1] if token[0] == "\\" else ""


def _moment(value: date | time | timedelta, letters: str) -> str:
    """The parts that the format shows. The order of day and month depends on the viewer, so the month is named."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    shown = []
    if isinstance(value, date):
        has_month = "m" in letters.partition("h")[0] and ("d" in letters or "y" in letters or "s" not in letters)
        parts = {
            f"{value:%A}": "ddd" in letters,
            str(value.day): re.search("(?<!d)dd?(?!d)", letters),
            f"{value:%B}": has_month,
            str(value.year): "y" in letters,
        }
        shown = [part for part, is_shown in parts.items() if is_shown]
    if isinstance(value, datetime | time) and ("h" in letters or not shown):
        clock = f"{value:%M}" + (f":{value:%S}" if value.second and "s" in letters else "")
        half = "AM" if value.hour < 12 else "PM"
        shown.append(f"{value.hour % 12 or 12}:{clock} {half}" if "a" in letters else f"{value:%H}:{clock}")
    return " ".join(shown)

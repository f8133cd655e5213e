"""Join neighbours into ranges, whose ends share what only one of them spells out."""

from decimal import Decimal
from itertools import pairwise

from gatekeeper.facts.scan.amounts import measure
from gatekeeper.facts.scan.times import HALF_DAY, clock
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.value import EITHER_HALF, Kind, RangeEnd

_DASHES = ("-", "–", "—", "~")
_FURTHEST_APART = 6
_UNRANGED = frozenset({Kind.PHONE, Kind.ADDRESS, Kind.CODE})


def join_ranges(tokens: Tokens, hits: list[Hit]) -> None:
    _share_dimensions(tokens, hits)
    for low, high in pairwise(hits):
        if not 0 < high.first - low.after <= _FURTHEST_APART or low.range_end or high.range_end:
            continue
        ranges = tokens.vocabulary.ranges
        link = _link(tokens, low, high)
        is_between = link in ranges.both and not ranges.between.isdisjoint(tokens.before(low.first, 3))
        is_range = is_between or link in ranges.to or link in _DASHES
        is_list = (link in ranges.both and high.kind is Kind.DATE) or (link == "/" and high.kind is Kind.DURATION)
        if (is_range or is_list or link in ranges.either) and _share(tokens, low, high, is_range) and is_range:
            low.range_end, high.range_end = RangeEnd.LOW, RangeEnd.HIGH


def _share_dimensions(tokens: Tokens, hits: list[Hit]) -> None:
    """Each side of "22 x 14 x 9 inches" is in inches."""
    for later, side in pairwise(reversed(hits)):
        is_side = later.kind is Kind.QUANTITY and later.first == side.after + 1 and tokens.words[side.after] in "x×"
        if is_side and later.unit and later.unit.base in ("m", "in") and side.kind is Kind.NUMBER and side.amount:
            _become(side, measure(side.amount, later.unit, side.first, side.after))


def _link(tokens: Tokens, low: Hit, high: Hit) -> str:
    """The words between two values, less articles: "to" in "the 3rd to the 5th"."""
    the = tokens.vocabulary.dates.the
    return " ".join([word for word in tokens.words[low.after : high.first] if word not in the and word != "."])


def _share(tokens: Tokens, low: Hit, high: Hit, is_range: bool) -> bool:
    kinds = {low.kind, high.kind}
    if kinds & _UNRANGED:
        return False
    if Kind.TIME in kinds or (is_range and _is_working_day(tokens, low, high)):
        return _share_half_of_day(tokens, low, high, is_range)
    if is_range and _is_24_hour_range(tokens, low, high):
        for hit in (low, high):
            hit.kind, hit.normal = Kind.TIME, clock(int(hit.amount or 0) * 60, certain=True)
        return True
    if Kind.DATE in kinds:
        return _share_month(tokens, low, high)
    if low.amount is None or high.amount is None:
        return len(kinds) == 1
    if low.unit and high.unit:
        low.per = low.per or (high.per if is_range else None)
        return len(kinds) == 1
    return _share_unit(tokens, low, high)


def _share_unit(tokens: Tokens, low: Hit, high: Hit) -> bool:
    assert low.amount is not None and high.amount is not None
    if not 0 <= low.amount < high.amount or (low.kind is Kind.ORDINAL) != (high.kind is Kind.ORDINAL):
        return False
    if low.kind is Kind.ORDINAL:
        return True
    if low.unit and tokens.is_content(high.after) and not high.per:  # "$10 to 15 people"
        return tokens.joined(high.first)
    amount = low.amount * _shared_scale(tokens, low.amount, high)
    unit = high.unit or low.unit
    _become(low, measure(amount, unit, low.first, low.after))
    _become(high, measure(high.amount, unit, high.first, high.after))
    low.per = high.per
    return True


def _shared_scale(tokens: Tokens, low: Decimal, high: Hit) -> Decimal:
    """The million of "$1-2 million", but not of "$500 to $2 million"."""
    vocabulary = tokens.vocabulary
    for word in tokens.words[high.first + 1 : high.after]:
        scale = vocabulary.numbers.scales.get(word) or vocabulary.symbols.scales.get(word)
        if scale and high.amount and low * scale < high.amount:
            return scale
    return Decimal(1)


def _become(hit: Hit, other: Hit) -> None:
    hit.kind, hit.normal, hit.amount, hit.unit = other.kind, other.normal, other.amount, other.unit


def _is_working_day(tokens: Tokens, low: Hit, high: Hit) -> bool:
    """Counts go up, so "9 to 5" can only be hours."""
    if not (low.kind is high.kind is Kind.NUMBER and low.normal.isdigit() and high.normal.isdigit()):
        return False
    is_counted = tokens.is_content(high.after) and tokens.words[high.after] not in tokens.vocabulary.weekdays
    return 6 <= int(low.normal) <= 12 and 1 <= int(high.normal) <= min(int(low.normal), 9) and not is_counted


def _is_24_hour_range(tokens: Tokens, low: Hit, high: Hit) -> bool:
    """Where a language tells the time in "horas", "de 9 a 18 horas" is opening hours and "de 2 a 4 horas" a wait."""
    times = tokens.vocabulary.times
    if not times.cues_before_hours or tokens.words[high.after - 1] not in times.hour_units:
        return False
    return low.amount in range(7, 18) and high.amount in range(13, 24) and low.kind in (Kind.NUMBER, Kind.DURATION)


def _share_half_of_day(tokens: Tokens, low: Hit, high: Hit, is_range: bool) -> bool:
    opens, closes = _minutes(tokens, low), _minutes(tokens, high)
    if (
        opens is None
        or closes is None
        or (high.kind is Kind.NUMBER and low.kind is Kind.TIME and tokens.is_content(high.after))
    ):
        return False
    (start, start_is_certain), (end, end_is_certain) = opens, closes
    if end_is_certain and not start_is_certain:
        # Beside a 24-hour time, "9:00" is as written; before "5 pm", it is the last 9:00 before then.
        has_half = any(tokens.vocabulary.halves.at(tokens.words, index) for index in range(high.first, high.after))
        is_24_hour = end >= HALF_DAY + 60 and not has_half
        start = start if is_24_hour else end - ((end - start) % HALF_DAY or HALF_DAY)
    elif start_is_certain and not end_is_certain:
        end = start + ((end - start) % HALF_DAY or HALF_DAY)
    elif not start_is_certain and is_range and end <= start:
        end += HALF_DAY
        start_is_certain = True
    for hit, minutes in ((low, start), (high, end)):
        hit.kind, hit.normal = Kind.TIME, clock(minutes, start_is_certain or end_is_certain)
    return True


def _minutes(tokens: Tokens, hit: Hit) -> tuple[int, bool] | None:
    """Minutes after midnight, and whether the half of the day is known."""
    if hit.kind is Kind.TIME:
        hour, minute, *seconds = hit.normal.removesuffix(EITHER_HALF).split(":")
        return None if seconds else (int(hour) * 60 + int(minute), not hit.normal.endswith(EITHER_HALF))
    if hit.kind is not Kind.NUMBER or hit.amount is None or not 0 <= hit.amount <= 24:
        return None
    hours, hundredths = divmod(int(hit.amount * 100), 100)
    if hundredths and (hundredths > 59 or tokens.words[hit.first][-3:-2] != "."):
        return None
    return hours * 60 + hundredths, not 1 <= hours <= 12


def _share_month(tokens: Tokens, low: Hit, high: Hit) -> bool:
    start, end = _date_parts(low), _date_parts(high)
    if not start or not end or (high.kind is not Kind.DATE and tokens.is_content(high.after)):
        return False
    if "XX" in (start[1], end[1]):
        if not start[2] < end[2] != "XX":
            return low.kind is high.kind
        start[:2] = end[:2] = start[:2] if end[1] == "XX" else end[:2]
    elif start[0] == "XXXX" and start[1:] < end[1:]:
        start[0] = end[0]
    for hit, parts in ((low, start), (high, end)):
        hit.kind, hit.normal, hit.amount = Kind.DATE, "-".join(parts), None
    return True


def _date_parts(hit: Hit) -> list[str] | None:
    if hit.kind is Kind.DATE:
        return hit.normal.split("-")
    is_day = hit.kind in (Kind.NUMBER, Kind.ORDINAL) and hit.normal.isdigit() and 1 <= int(hit.normal) <= 31
    return ["XXXX", "XX", hit.normal.zfill(2)] if is_day else None

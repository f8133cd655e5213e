"""Phone numbers: grouped digits, short codes, vanity numbers and digits spelt out."""

import re
from functools import lru_cache

from gatekeeper.facts.scan.times import is_military_range
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.units import unit_at
from gatekeeper.facts.value import Kind

_GROUPS = re.compile(
    r"(?:\(\+\d{1,3}\) ?|\+ ?)?"  # The start of a country code.
    r"(?:\( ?\d{1,5} ?\)[ .-]?|\d{3} [–-] (?=\d{3})|\d{1,15}+(?:[ .–—-]|(?=\())){0,8}"  # Groups, with what parts them.
    r"\d{1,20}+"
)
_VANITY = re.compile(
    r"(?:1[ -])?(?P<number>"
    r"8(?P<digit>\d)(?P=digit)-(?=[\dA-Z-]{7})[\dA-Z]{0,7}+(?:-[\dA-Z]{1,7}+){0,2}"  # 800-GOT-JUNK
    r"|\(?\d{3}\)?[ -]\d{3}-[A-Z]{4}"  # (202) 555-HELP
    r")(?<=[A-Z])(?!\w)(?: \([\d-]{4,14}\))?"  # The same digits again, in brackets.
)
_KEYPAD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")
_DIGITS = re.compile(r"\d+")
_THOUSANDS = re.compile(r"[1-9]\d?(?: \d{3})+|[1-9]\d\d(?: \d{3})* 000|\d{1,3}(?:\.\d{1,3})+|(?!\d{3}\.\d{4}$)\d+\.\d+")
_SPAN = re.compile(r"([1-9]\d*) ?[–—-] ?([1-9]\d*)")
_SOCIAL_SECURITY = re.compile(r"\d{3}-\d\d-\d{4}")
_POSTCODE_FIRST = re.compile(r"(\d{5}) \(?\d{3}[).-]")
_COMPLETE_FIRST = re.compile(r"((?:\S+ ){0,2}?\S*\d{3}[.-]\d{4}) ")
_SHORTEST, _LONGEST = 7, 15
_CUE_REACH = 5


def phone_at(tokens: Tokens, index: int) -> Hit | None:
    """A phone number or, where the words before say so, a reference written like one."""
    words, region = tokens.words, tokens.vocabulary.region.code
    if (len(words[index]) < 3 and words[index + 1][:1].isalpha()) or is_military_range(tokens, index):
        return None
    first = _opening(tokens, index)
    start = tokens.starts[first]
    if vanity := _VANITY.match(tokens.text, start):
        digits = "".join(_DIGITS.findall(vanity["number"].translate(_KEYPAD)))[:10]
        return Hit(Kind.PHONE, _normal(digits, region), first, tokens.index_at(vanity.end()))
    found = _GROUPS.match(tokens.text, start)
    if not found or len(found[0]) < 3:
        return None
    written = _without_next_value(tokens, first, found[0])
    after = tokens.index_at(start + len(written))
    if not (kind := _kind(tokens, written, first, after)):
        return None
    digits = "".join(_DIGITS.findall(written.replace("(0)", "")))
    dialled = f"+{digits}" if "+" in written else digits
    return Hit(kind, _normal(dialled, region) if kind is Kind.PHONE else digits, first, after)


def spelt_phone_at(tokens: Tokens, index: int) -> Hit | None:
    """ "Five five five, oh one four two", "nine-one-one"; but "one, two, three" is counting."""
    words, numbers = tokens.words, tokens.vocabulary.numbers
    digits = ""
    after = position = index
    while len(digits) < _LONGEST:
        times = numbers.repeats.get(words[position], 1)
        position += times > 1
        if words[position] not in numbers.digits:
            break
        digits += numbers.digits[words[position]] * times
        after = position + 1
        position = after + (words[after] == "-" or (words[after] == "," and len(digits) > 2))
    if len(digits) < 3:
        return None
    kind = Kind.PHONE if len(digits) >= _SHORTEST or _nearest_cue(tokens, index) is Kind.PHONE else Kind.CODE
    return Hit(kind, _normal(digits, tokens.vocabulary.region.code), index, after)


def _opening(tokens: Tokens, index: int) -> int:
    """Step back over a plus sign, and over a bracket that holds only an area or country code."""
    words = tokens.words
    first = index - (words[index - 1] == "+" and index > tokens.taken)
    is_bracketed = words[first - 1] == "(" and words[index + 1] == ")" and len(words[index]) <= 5
    return first - is_bracketed


def _without_next_value(tokens: Tokens, first: int, written: str) -> str:
    """Give back the "24" of "555-0142 24 hours a day", and the phone number that follows a postcode."""
    if " " not in written:
        return written
    if postcode := _POSTCODE_FIRST.match(written):
        return postcode[1]
    if complete := _COMPLETE_FIRST.match(written):
        return complete[1]
    head = written.rpartition(" ")[0]
    after = tokens.index_at(tokens.starts[first] + len(written))
    return head if head[-1].isdigit() and _runs_on(tokens, first, written, after) else written


def _runs_on(tokens: Tokens, first: int, written: str, after: int) -> bool:
    """Whether the last group of digits is the start of something else."""
    words = tokens.words
    if tokens.ends[after - 1] != tokens.starts[first] + len(written):
        return True
    if tokens.joined(after) and words[after] != "x" and words[after].isalpha() and words[after].isascii():
        return True
    is_short = len(words[after - 1]) <= 2
    if is_short and (words[after] == "/" or tokens.vocabulary.halves.at(words, after)):
        return True
    # Hundreds of anything are in the plural, so "0688 day and night" counts no days.
    if len(words[after - 1]) > 2 and len(words[after]) > 2 and len(written) > _SHORTEST and words[after][-1] != "s":
        return False
    return len(words[after - 1]) < _SHORTEST and unit_at(tokens, after)[0] is not None


def _kind(tokens: Tokens, written: str, first: int, after: int) -> Kind | None:
    groups = _DIGITS.findall(written)
    length = sum(map(len, groups))
    if length < 3 or _runs_on(tokens, first, written, after):
        return None
    if "+" in written and length >= _SHORTEST:
        return Kind.PHONE if length <= _LONGEST + 1 else Kind.CODE
    cue = _nearest_cue(tokens, first)
    if length < _SHORTEST:
        is_reference = written.count("-") > 1
        return Kind.PHONE if _is_short_code(tokens, written, first, cue) else Kind.CODE if is_reference else None
    if cue is not Kind.PHONE and (_THOUSANDS.fullmatch(written) or _is_span(written)):
        return None
    if length > _LONGEST or (cue is not Kind.PHONE and _SOCIAL_SECURITY.fullmatch(written)):
        return Kind.CODE
    if len(groups) == 1 and cue is not Kind.PHONE:
        is_dialable = not cue and length > 9 and _normal(written, tokens.vocabulary.region.code) != written
        return Kind.PHONE if is_dialable else None
    return cue or (Kind.PHONE if max(map(len, groups)) > 2 or written[0] in "0(" else None)


def _nearest_cue(tokens: Tokens, index: int) -> Kind | None:
    """ "Order number 555-0142" is a reference, but "ask about your order on 555-0142" is not."""
    contacts = tokens.vocabulary.contacts
    may_be_reference = tokens.words[index - 1] not in contacts.before_phone
    for word in reversed(tokens.before(index, _CUE_REACH)):
        if word in contacts.phone_cues:
            return Kind.PHONE
        if word in contacts.reference_cues and may_be_reference:
            return Kind.CODE
    return None


def _is_short_code(tokens: Tokens, written: str, first: int, cue: Kind | None) -> bool:
    if re.fullmatch(r"\d-\d-\d|1\d\d [1-9]\d\d|1\d \d\d \d\d", written):
        return True
    before, contacts = tokens.words[first - 1], tokens.vocabulary.contacts
    follows_cue = cue is Kind.PHONE and (before in contacts.phone_cues or before in contacts.before_short_code)
    return follows_cue and re.fullmatch(r"\d{3,6}|\d{2,3}(?: \d{2,3})+|(\d{3})-\1", written) is not None


def _is_span(written: str) -> bool:
    """ "500-1000" and "2024-2025" are ranges; "555-1234" is not."""
    ends = _SPAN.fullmatch(written)
    if not ends or len(written) > 16:
        return False
    low, high = int(ends[1]), int(ends[2])
    return low < high and (low % 10 == high % 10 == 0 or len(ends[1]) == len(ends[2]))


@lru_cache(maxsize=4096)
def _normal(dialled: str, region: str) -> str:
    """ "+1 2025550142" where the country is certain, or else the digits."""
    digits = dialled.removeprefix("+")
    if len(digits) <= _SHORTEST:
        return digits
    import phonenumbers  # Costs 20 ms, which short numbers never need.

    has_country = dialled.startswith(("+", "00"))
    try:
        number = phonenumbers.parse("+" + digits.removeprefix("00") if has_country else digits, region)
    except phonenumbers.NumberParseException:
        return digits
    if number.country_code == 1 and len(digits) == _SHORTEST + 1 and digits[0] == "1":
        return digits[1:]  # "1-555-0142" has no area code, so it is the local number.
    is_whole = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
    if has_country or (is_whole and (not number.italian_leading_zero or phonenumbers.is_valid_number(number))):
        return f"+{number.country_code} {number.national_number}"
    return digits

"""Numbers with what they measure: money, percentages, durations, quantities and plain counts."""

from decimal import Decimal
from functools import lru_cache

from gatekeeper.facts.scan.numbers import is_numeral, number_at, ordinal_at, plain_number
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.units import unit_at
from gatekeeper.facts.scan.vocabulary import Unit
from gatekeeper.facts.value import Kind

_ONE = Decimal(1)
_SPANS_OF_TIME = (("day", 86400), ("hour", 3600), ("minute", 60))
WORDS_BEFORE_PERIOD = 3


def measure(amount: Decimal, unit: Unit | None, first: int, after: int) -> Hit:
    if unit is None:
        return Hit(Kind.NUMBER, plain_number(amount), first, after, amount)
    return Hit(unit.kind, _normal(amount, unit), first, after, amount, unit)


@lru_cache(maxsize=4096)
def _normal(amount: Decimal, unit: Unit) -> str:
    # Rounded, because "1 hour 20 minutes" arrives as 1.333… hours.
    total, base = Decimal(plain_number(amount * unit.size)), unit.base
    if base == "second":
        base, size = next((span for span in _SPANS_OF_TIME if total and total % span[1] == 0), (base, 1))
        total /= size
    normal = plain_number(total)
    if unit.kind is Kind.DURATION:
        normal += f" {base}" if total == 1 else f" {base}s"
    elif unit.kind is not Kind.NUMBER:
        normal += base if unit.kind is Kind.PERCENT else f" {base}"
    return normal


def amount_at(tokens: Tokens, index: int) -> Hit | None:
    number = number_at(tokens, index)
    if not number or _is_vague(tokens, index):
        return None
    amount, after = number
    first = index
    if _has_bare_point(tokens, index):
        amount, first = Decimal(f"0.{tokens.words[index]}"), index - 1
    currency, first = _currency_before(tokens, first)
    if tokens.joined(after) and (scale := _scale_letter(tokens, after, currency)):
        amount, after = amount * scale, after + 1
    unit, unit_after = unit_at(tokens, after)
    if currency and not (unit and unit.kind is Kind.MONEY and _names_the_currency(tokens, after, unit)):
        unit, unit_after = currency, after
    if unit is None and not is_numeral(tokens.words[index]) and not _counts_something(tokens, index, after):
        return None
    if amount and (_has_minus_sign(tokens, first) or _is_called_negative(tokens, first)):
        amount, first = -amount, first - 1
    hit = _with_smaller_parts(tokens, measure(amount, unit, first, unit_after))
    return with_period(tokens, hit)


def article_amount_at(tokens: Tokens, index: int) -> Hit | None:
    """ "A dozen", "a quarter of an hour", "a week"."""
    following, vocabulary = tokens.words[index + 1], tokens.vocabulary
    if following in vocabulary.numbers.scales or vocabulary.fractions.at(tokens.words, index):
        return amount_at(tokens, index)
    return _one_of_a_unit(tokens, index)


def single_period_at(tokens: Tokens, index: int) -> Hit | None:
    """The "year" of "in the first year", which is also written "in the first 12 months"."""
    words, amounts = tokens.words, tokens.vocabulary.amounts
    if words[index - 1] not in amounts.before_single_period or words[index - 2] not in amounts.determiners:
        return None
    return measure(_ONE, unit_at(tokens, index)[0], index, index + 1)


def ordinal_amount_at(tokens: Tokens, index: int) -> Hit | None:
    found = ordinal_at(tokens, index)
    return Hit(Kind.ORDINAL, str(found[0]), index, found[1], Decimal(found[0])) if found else None


def with_period(tokens: Tokens, hit: Hit) -> Hit:
    """Note the period of a rate. What is counted may come between: "100 requests a minute"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    for index in range(hit.after, hit.after + WORDS_BEFORE_PERIOD + 1):
        found = vocabulary.period_adverbs.at(words, index)
        if not found and (start := vocabulary.per.skip(words, index)) > index:
            found = vocabulary.periods.at(words, start)
            if not found and index == hit.after and tokens.is_content(start):  # "$8 per user per month"
                found = vocabulary.periods.at(words, vocabulary.per.skip(words, start + 1))
        if found and not vocabulary.not_a_rate.at(words, found[1]):
            hit.per = found[0]
        if found or not tokens.is_content(index):
            break
    return hit


def _one_of_a_unit(tokens: Tokens, index: int) -> Hit | None:
    """ "An hour" is a duration, but "a second bag" and "a day pass" are not."""
    words, vocabulary = tokens.words, tokens.vocabulary
    unit, after = unit_at(tokens, index + 1)
    if not unit or len(words[after - 1]) < 3:
        return None
    # "Un kilo" is the only way to say one kilo, but "a meter" is mostly for reading.
    if unit.kind not in (Kind.DURATION, Kind.MONEY) and words[index] not in vocabulary.cardinals:
        return None
    if words[after - 1] in vocabulary.amounts.not_after_article or is_numeral(words[after]):
        return None
    if words[after] in vocabulary.amounts.compounds or (words[after] == "-" and tokens.joined(after)):
        return None
    return _with_smaller_parts(tokens, measure(_ONE, unit, index, after))


def _is_vague(tokens: Tokens, index: int) -> bool:
    """ "A few hundred dollars" and "multi-billion" give no figure."""
    words, numbers = tokens.words, tokens.vocabulary.numbers
    return words[index] in numbers.scales and words[index - 1 - (words[index - 1] == "-")] in numbers.vague


def _counts_something(tokens: Tokens, index: int, after: int) -> bool:
    """Whether number words with no unit are a count: "one free bag", but not "one of them" or "half the time"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    numbers = vocabulary.numbers
    if (fraction := vocabulary.fractions.at(words, index)) and fraction[1] == after:
        return False
    if after > index + 1:
        return True
    if words[index] not in numbers.pronoun_one:
        return words[index] not in numbers.articles
    if words[index - 1] in numbers.before_pronoun_one:
        return False
    return tokens.is_content(after) or words[after] in numbers.after_counted_one or tokens.count == 1


def _currency_before(tokens: Tokens, index: int) -> tuple[Unit | None, int]:
    words, signs = tokens.words, tokens.vocabulary.currency_signs
    sign = index - 1 - (words[index - 1] == "." and words[index - 2] + "." in signs)
    if sign < tokens.taken or words[sign] not in signs:
        return None, index
    country = words[sign - 1]
    if tokens.joined(sign) and country + words[sign] in signs:
        return signs[country + words[sign]], sign - 1
    if words[sign] == "$" and sign > tokens.taken and len(country) > 1 and tokens.written(sign - 1).isupper():
        named = signs.get(country + "$") or signs.get(country)
        if named:
            return named, sign - 1
    return signs[words[sign]], sign


def _names_the_currency(tokens: Tokens, index: int, unit: Unit) -> bool:
    """After "$5", "CAD" says which dollars; "$6" starts the next price."""
    return unit.size == 1 and tokens.words[index].isalpha()


def _scale_letter(tokens: Tokens, index: int, currency: Unit | None) -> Decimal | None:
    letter = tokens.words[index]
    is_scale = currency or letter in ("k", "mn", "bn") or tokens.written(index) == "M"
    return tokens.vocabulary.symbols.scales.get(letter) if is_scale else None


def _has_bare_point(tokens: Tokens, index: int) -> bool:
    words = tokens.words
    is_point = words[index - 1] == "." and tokens.joined(index) and words[index].isdigit()
    return is_point and (not tokens.joined(index - 1) or words[index - 2] == "$") and len(words[index]) < 4


def _has_minus_sign(tokens: Tokens, index: int) -> bool:
    if tokens.words[index - 1] != "-" or not tokens.joined(index):
        return False
    stands_alone = not tokens.joined(index - 1) or tokens.words[index - 2] in ("(", "\n")
    return stands_alone and (index - 1 > tokens.taken or index == 1)


def _is_called_negative(tokens: Tokens, index: int) -> bool:
    """ "It is minus 5" is below zero; "the price minus 5" is a sum."""
    words, numbers = tokens.words, tokens.vocabulary.numbers
    return words[index - 1] in numbers.minus and words[index - 2] in numbers.before_minus


def _smaller_unit(tokens: Tokens, whole: Hit, part: Unit | None, after: int) -> Unit | None:
    """The "30m" of "1h 30m" is minutes, and the "fifty" of "five pounds fifty" is pence."""
    if whole.kind is Kind.DURATION and part and part.base == "m":
        return tokens.vocabulary.unit("minute")
    is_spoken_price = whole.kind is Kind.MONEY and tokens.words[whole.after - 1].isalpha() and after == whole.after + 1
    if whole.unit and is_spoken_price and not part and not tokens.is_content(after) and tokens.words[after] != "/":
        return whole.unit._replace(size=Decimal("0.01"))
    return part


def _with_smaller_parts(tokens: Tokens, hit: Hit) -> Hit:
    """ "An hour and a half", "1 hour 30 minutes", "5 dollars and 50 cents"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    unit = smallest = hit.unit
    while unit and smallest and hit.amount is not None:
        if fraction := vocabulary.added_fractions.at(words, hit.after):
            return measure(hit.amount + fraction[0] * smallest.size / unit.size, unit, hit.first, fraction[1])
        is_joined = words[hit.after] in vocabulary.numbers.joiners
        start = hit.after + (is_joined and words[hit.first - 1] not in vocabulary.ranges.between)
        if not (is_numeral(words[start]) or words[start] in vocabulary.cardinals):
            break
        if not (number := number_at(tokens, start)):
            break
        part, after = unit_at(tokens, number[1])
        part = _smaller_unit(tokens, hit, part, after)
        if not part or part.base != unit.base or not 0 < number[0] * part.size < smallest.size > part.size:
            break
        hit, smallest = measure(hit.amount + number[0] * part.size / unit.size, unit, hit.first, after), part
    return hit

"""Numbers in digits or words, with their fractions and scales."""

import re
from decimal import Decimal
from functools import lru_cache

from gatekeeper.facts.scan.tokens import Tokens

Number = tuple[Decimal, int]
"""An amount and the index of the token after it."""

_LONGEST_NUMERAL = 20
_LARGEST = 10**18  # Leaves room, within the 28 digits of a Decimal, to convert the unit.
_MOST_NUMBER_WORDS = 14
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])(?:\d{2,3}\1)*\d{3})(?:(?!\1)[.,](\d+))?")
_DECIMAL = re.compile(r"\d+[.,]\d+")
_COMMON_DENOMINATORS = ("2", "3", "4", "8")


def is_numeral(word: str) -> bool:
    return "0" <= word < ":"


@lru_cache(maxsize=4096)
def plain_number(amount: Decimal) -> str:
    return f"{amount:.9f}".rstrip("0").removesuffix(".")


def number_at(tokens: Tokens, index: int) -> Number | None:
    """A number with all that belongs to it: "1 1/2", "two and a half", "1.5 million", "a dozen"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    found = _numeral_or_words(tokens, index)
    if not found:
        return None
    amount, after = found
    if words[after] == "(" and (again := _numeral_or_words(tokens, after + 1)) and again[0] == amount:
        after = again[1] + 1 if words[again[1]] == ")" else after  # "five (5) days"
    if fraction := vocabulary.added_fractions.at(words, after + (words[after] == "-")):
        # The half of "one million and a half" is half a million.
        amount, after = amount + fraction[0] * vocabulary.numbers.scales.get(words[after - 1], 1), fraction[1]
    for _ in range(2):
        if (scale := vocabulary.numbers.scales.get(words[after])) and amount * scale < _LARGEST:
            amount, after = amount * scale, after + 1
            if fraction := vocabulary.added_fractions.at(words, after):
                return amount + fraction[0] * scale, fraction[1]
    return amount, after


def whole_number_at(tokens: Tokens, index: int, low: int, high: int) -> tuple[int, int] | None:
    """An hour, a minute or a day: one or two digits, or words."""
    word = tokens.words[index]
    found = (int(word), index + 1) if is_numeral(word) and len(word) <= 2 else _cardinal(tokens, index)
    return found if found and low <= found[0] <= high else None


def ordinal_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    words, numbers = tokens.words, tokens.vocabulary.numbers
    word = words[index]
    if is_numeral(word):
        after = tokens.vocabulary.ordinal_endings.skip(words, index + 1)
        has_ending = after > index + 1 and all(map(tokens.joined, range(index + 1, after)))
        return (int(word), after) if has_ending and word.isdigit() and len(word) <= 4 else None
    if word in numbers.ordinals:
        return numbers.ordinals[word], index + 1
    last = index + 1 + (words[index + 1] == "-")
    if numbers.ordinals.get(words[last], 10) < 10 and (tens := whole_number_at(tokens, index, 20, 90)):
        # "A thirty-second video" is about seconds; "the thirty-second of" would be no date either.
        is_unit = words[last] in tokens.vocabulary.units.by_first_word and tokens.is_content(last + 1)
        return None if is_unit or tens[0] % 10 else (tens[0] + numbers.ordinals[words[last]], last + 1)
    return None


def _numeral_or_words(tokens: Tokens, index: int) -> Number | None:
    return _numeral(tokens, index) if is_numeral(tokens.words[index]) else _in_words(tokens, index)


def _numeral(tokens: Tokens, index: int) -> Number | None:
    words = tokens.words
    word = words[index]
    if len(word) > _LONGEST_NUMERAL:
        return None
    if not word.isdigit():
        amount = _marked_numeral(tokens, word)
        return None if amount is None else (amount, index + 1)
    if fraction := _fraction(tokens, index):
        return fraction, index + 3
    if not is_numeral(words[index + 1]):
        return Decimal(word), index + 1
    if fraction := _fraction(tokens, index + 1):
        return int(word) + fraction, index + 4
    return _spaced_thousands(tokens, index)


def _marked_numeral(tokens: Tokens, word: str) -> Decimal | None:
    """Only "1,500" and "1.500" depend on the region; "1.234,56", "1,00,000" and "2,5" speak for themselves."""
    if grouped := _GROUPED.fullmatch(word):
        mark, decimals = grouped.groups()
        if decimals:
            return Decimal(f"{word[: -len(decimals) - 1].replace(mark, '')}.{decimals}")
        if word.count(mark) > 1 or _groups_thousands(tokens, mark):
            return Decimal(word.replace(mark, ""))
    return Decimal(word.replace(",", ".")) if _DECIMAL.fullmatch(word) else None


def _groups_thousands(tokens: Tokens, mark: str) -> bool:
    vocabulary = tokens.vocabulary
    if mark == ".":
        return vocabulary.region.decimal_comma
    return vocabulary.numbers.comma_groups_thousands or not vocabulary.region.decimal_comma


def _fraction(tokens: Tokens, index: int) -> Decimal | None:
    top, slash, bottom = tokens.words[index : index + 3]
    if slash == "/" and bottom in _COMMON_DENOMINATORS and len(top) == 1 and "0" < top < bottom:
        return Decimal(top) / Decimal(bottom)
    return None


def _spaced_thousands(tokens: Tokens, index: int) -> Number:
    words = tokens.words
    after = index + 1
    while len(words[index]) <= 3 and after < index + 5 and re.fullmatch(r"\d{3}(?:[.,]\d\d?)?", words[after]):
        after += 1
        if not words[after - 1].isdigit():
            break
    # Elsewhere "2 100 ml bottles" is two numbers.
    if after > index + 2 or words[index + 1][0] == "0" or tokens.vocabulary.region.decimal_comma:
        return Decimal("".join(words[index:after]).replace(",", ".")), after
    return Decimal(words[index]), index + 1


def _in_words(tokens: Tokens, index: int) -> Number | None:
    words, numbers = tokens.words, tokens.vocabulary.numbers
    if fraction := tokens.vocabulary.fractions.at(words, index):
        return fraction
    if words[index] in numbers.articles and words[index + 1] in numbers.scales:
        scale = _cardinal(tokens, index + 1)
        return (Decimal(scale[0]), scale[1]) if scale else (Decimal(1), index + 1)
    found = (numbers.others[words[index]], index + 1) if words[index] in numbers.others else _cardinal(tokens, index)
    if not found:
        return None
    whole, after = found
    decimals = ""
    while words[after] in numbers.decimal_points and (digit := numbers.digits.get(words[after + 1 + len(decimals)])):
        decimals += digit
        if len(decimals) == _LONGEST_NUMERAL:
            break
    return (Decimal(f"{whole}.{decimals}"), after + 1 + len(decimals)) if decimals else (Decimal(whole), after)


def _cardinal(tokens: Tokens, index: int) -> tuple[int, int] | None:
    """The longest run of number words from `index` that is one number."""
    words, vocabulary = tokens.words, tokens.vocabulary
    numbers = vocabulary.numbers
    best = None
    spoken = ""
    for position in range(index, index + _MOST_NUMBER_WORDS):
        word = words[position]
        if word in vocabulary.cardinals:
            spoken += f" {vocabulary.cardinals[word]}"
            value = _spoken_number(spoken, vocabulary.language)
            if value is None:
                break
            best = value, position + 1
        elif best and best[1] == position and (word == "-" or (word in numbers.joiners and best[0] >= 20)):
            spoken += "" if word == "-" else f" {word}"
        else:
            break
    return best


@lru_cache(maxsize=4096)
def _spoken_number(spoken: str, language: str) -> int | None:
    # Costs 8 ms, and most answers have their numbers in digits.
    from text_to_num import text2num  # type: ignore[import-untyped]

    try:
        return int(text2num(spoken, language))
    except ValueError:
        return None

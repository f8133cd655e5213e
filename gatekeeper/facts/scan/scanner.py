"""Walk the tokens once, and try the rules that could start at each."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from operator import attrgetter
from sys import intern

from msgspec.structs import replace

from gatekeeper.facts.language import fold
from gatekeeper.facts.scan import addresses, amounts, codes, dates, phones, times
from gatekeeper.facts.scan.asides import without_asides, without_periods
from gatekeeper.facts.scan.names import names
from gatekeeper.facts.scan.numbers import plain_number
from gatekeeper.facts.scan.ranges import join_ranges
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.scan.vocabulary import Vocabulary
from gatekeeper.facts.scan.web import web_values
from gatekeeper.facts.value import Kind, Value

Rule = Callable[[Tokens, int], Hit | None]

# In order of precedence: "2025-03-04" is a date before it is a phone number, and "9 am" a time before a count.
_NUMERAL_RULES: tuple[Rule, ...] = (
    codes.lettered_code_at,
    codes.chain_at,
    dates.date_in_digits_at,
    dates.year_first_date_at,
    phones.phone_at,
    dates.day_first_date_at,
    addresses.number_first_address_at,
    times.time_at,
    amounts.ordinal_amount_at,
    amounts.amount_at,
)
_GROUPED_DIGITS = (codes.chain_at, dates.date_in_digits_at, dates.year_first_date_at, phones.phone_at)
# Most numerals are short and stand before a word, which rules out a date in digits, a phone number and a chain.
_BEFORE_WORD = tuple(rule for rule in _NUMERAL_RULES if rule not in _GROUPED_DIGITS)
_ONLY_AMOUNT: tuple[Rule, ...] = (amounts.amount_at,)
_LIST_MARKS = (",", ";", "\n")
# Tokens take a hundred times the memory of their text, so a long one is scanned in pieces. No rule looks further to
# either side than the margin.
_PIECE, _MARGIN = 50_000, 1000
_start = attrgetter("start")


def find_values(text: str, vocabulary: Vocabulary) -> tuple[Value, ...]:
    folded = fold(text)
    values = web_values(text, folded, vocabulary)
    values += _scanned(text, _blanked(folded, values), vocabulary)
    values.sort(key=_start)
    values += names(_blanked(text, values), vocabulary)
    return tuple(sorted(values, key=_start))


def _scanned(text: str, folded: str, vocabulary: Vocabulary) -> Iterator[Value]:
    for start in range(0, len(text), _PIECE):
        seen = slice(max(0, start - _MARGIN), start + _PIECE + _MARGIN)
        tokens = Tokens(text[seen], folded[seen], vocabulary)
        values = [_value(tokens, hit, seen.start) for hit in _hits(tokens)]
        yield from [value for value in values if start <= value.start < start + _PIECE]


def _hits(tokens: Tokens, idioms: bool = True) -> list[Hit]:
    words, vocabulary = tokens.words, tokens.vocabulary
    word_rules = _word_rules(vocabulary)
    hits: list[Hit] = []
    for index in [index for index, word in enumerate(words) if word in word_rules or "0" <= word < ":"]:
        if index < tokens.taken:
            continue
        if idioms and (idiom := vocabulary.idioms.at(words, index)) and not _is_inside_number(tokens, index, idiom[1]):
            reading, tokens.taken = idiom
            hits += [replace(hit, first=index, after=tokens.taken) for hit in _idiom(reading, vocabulary)]
        elif hit := _numeral(tokens, index) if words[index] < ":" else _first(word_rules[words[index]], tokens, index):
            tokens.taken = hit.after
            hits.append(hit)
    hits = without_periods(hits)
    join_ranges(tokens, hits)
    return without_asides(tokens, hits)


def _numeral(tokens: Tokens, index: int) -> Hit:
    words = tokens.words
    is_short = len(words[index]) <= 2
    if is_short and words[index - 1] in _LIST_MARKS and words[index + 1] in _LIST_MARKS:
        return amounts.measure(Decimal(words[index]), None, index, index + 1)
    if words[index - 1] in tokens.vocabulary.currency_signs and index > tokens.taken:
        hit = _first(_ONLY_AMOUNT, tokens, index)
    else:
        hit = _first(_BEFORE_WORD if is_short and words[index + 1].isalpha() else _NUMERAL_RULES, tokens, index)
    if hit is None or (hit.kind is not Kind.CODE and codes.runs_into_letters(tokens, hit.after)):
        return codes.code_at(tokens, index)
    is_padded = hit.kind is Kind.NUMBER and words[index][0] == "0" and words[index].isdigit() and len(words[index]) > 2
    return codes.code_at(tokens, index) if is_padded and hit.first == index else hit


def _first(rules: Iterable[Rule], tokens: Tokens, index: int) -> Hit | None:
    for rule in rules:
        if hit := rule(tokens, index):
            return hit
    return None


@cache
def _word_rules(vocabulary: Vocabulary) -> dict[str, list[Rule]]:
    numbers = vocabulary.numbers
    counts = [*vocabulary.cardinals, *numbers.others]
    openers: list[tuple[Rule, Iterable[str]]] = [
        (addresses.street_first_address_at, vocabulary.streets_before_name.by_first_word),
        (addresses.box_at, vocabulary.boxes.by_first_word),
        (dates.month_first_date_at, vocabulary.months),
        (dates.weekday_at, vocabulary.weekdays),
        (phones.spelt_phone_at, [*numbers.digits, *numbers.repeats]),
        (dates.day_first_date_at, [*counts, *numbers.ordinals]),
        (times.time_at, {*counts, *vocabulary.before_hour.by_first_word}),
        (amounts.ordinal_amount_at, [*counts, *numbers.ordinals]),
        (amounts.amount_at, {*counts, *vocabulary.fractions.by_first_word} - numbers.articles),
        (amounts.single_period_at, vocabulary.amounts.single_periods),
        (amounts.article_amount_at, numbers.articles),
    ]
    rules: dict[str, list[Rule]] = {word: [] for word in vocabulary.idioms.by_first_word}
    for rule, words in openers:
        for word in words:
            rules.setdefault(word, []).append(rule)
    return rules


@cache
def _idiom(reading: str, vocabulary: Vocabulary) -> list[Hit]:
    return _hits(Tokens(reading, fold(reading), vocabulary), idioms=False)


def _is_inside_number(tokens: Tokens, first: int, after: int) -> bool:
    """The "24/7" of "24/7/2025" is no idiom, nor the "401k" of "$401k"."""
    words = tokens.words
    goes_on = words[after] == "/" and words[after + 1].isdigit()
    return words[first].isdigit() and (goes_on or words[first - 1] in ("/", *tokens.vocabulary.currency_signs))


def _value(tokens: Tokens, hit: Hit, offset: int) -> Value:
    """A table gives the same figures many times, so equal strings are shared."""
    start, end = tokens.starts[hit.first], tokens.ends[hit.after - 1]
    figure = None if hit.amount is None else intern(plain_number(hit.amount))
    normal, written = intern(hit.normal), intern(tokens.text[start:end])
    return Value(hit.kind, normal, written, offset + start, offset + end, hit.range_end, hit.per, figure)


def _blanked(text: str, values: list[Value]) -> str:
    """The text with NULs over each value, so that later rules pass it by. `values` are in order."""
    parts: list[str] = []
    done = 0
    for value in values:
        if value.start >= done:
            parts += (text[done : value.start], "\0" * (value.end - value.start))
            done = value.end
    return "".join(parts) + text[done:]

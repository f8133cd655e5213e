"""Worked examples: which figures of a text are supposed, and which follow from others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from gatekeeper.facts.meaning.lexicon import Part
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Mood, Term
from gatekeeper.facts.value import Kind, Value

_AMOUNTS = (Kind.NUMBER, Kind.MONEY, Kind.PERCENT, Kind.QUANTITY, Kind.DURATION)
# With many figures to combine, almost any round one can be worked out by chance. So a result that is round and in no
# example must follow in one step from figures close by.
_CLOSE_BY = 200
# So many figures are tried together, first the nearest few of the text and then those given from outside it.
_MOST_OPERANDS, _NEAREST = 12, 6
_ROUND_DIGITS = 2
_PERIODS = (7, 12, 26, 52, 365)
# Past this many unknown figures a text is a table, and no example.
_MOST_UNKNOWNS = 40


class Operand(NamedTuple):
    value: Value
    amount: float


class Example(NamedTuple):
    # The inputs that the text supposes, and what it works out from them.
    supposed: set[Value]
    # What it works out from known values alone.
    derived: set[Value]
    # What it supposes and works nothing out from, as in "if you are 20 minutes late".
    premises: set[Value]


def worked_out(statement: Statement, is_known: Callable[[Value], bool], given: Sequence[Value]) -> Example:
    """`given` are values from outside the text that it may calculate with."""
    figures = [(term, value) for term, value in statement.value_terms if value.kind in _AMOUNTS]
    unknown = [(term, value) for term, value in figures if not is_known(value)]
    example = Example(set(), set(), set())
    if not 0 < len(unknown) <= _MOST_UNKNOWNS:
        return example
    known = {value for _, value in figures}.difference(value for _, value in unknown)
    inputs = {value for term, value in unknown if _may_be_supposed(statement, term, value)}
    premises = {value for term, value in unknown if value in inputs and _is_plainly_supposed(term)}
    for term, value in unknown:
        is_loose = not (term.sentence.is_outright and _is_round(value))
        if value.range_end and not is_loose:
            # The ends of "10 to 15 minutes" follow from small figures too easily.
            continue
        # An example gives its inputs before its results, as a rule.
        sure, earlier = known | example.derived, {each for each in inputs if each.start < value.start}
        for usable in (sure, sure | example.supposed | premises | earlier, sure | example.supposed | inputs):
            near = sorted(usable - {value}, key=lambda other: (abs(other.start - value.start), other.start))
            near = [other for other in near if is_loose or abs(other.start - value.start) <= _CLOSE_BY]
            if used := _derivation(
                value, [*near[:_NEAREST], *given, *near[_NEAREST:]], _factors(statement, term), in_steps=is_loose
            ):
                supposed = used & (inputs | example.supposed) - example.derived
                (example.supposed if supposed else example.derived).update(supposed, [value])
                break
    # A figure may be said again, further on.
    again = {value.normal for value in example.supposed}
    example.supposed.update(value for _, value in unknown if value.normal in again)
    example.premises.update(premises - example.supposed - example.derived)
    return example


def is_a_sum(total: Value, prices: Sequence[Value], counts: Iterable[Value]) -> bool:
    """Whether up to three of the prices make it, each taken once, twice or as often as one of the counts says."""
    times = {1.0, 2.0, *(amount for count in islice(counts, _NEAREST) for amount in _amounts(count))}
    amounts = (amount for price in prices[:_MOST_OPERANDS] for amount in _amounts(price))
    items = {0.0, *(round(amount * count, 2) for amount, count in product(amounts, times))}
    return any(round(each - one - other, 2) in items for each, one, other in product(_amounts(total), items, items))


def _is_plainly_supposed(term: Term) -> bool:
    """The first figures of "say it cost $50", and any in "if it cost $50". A limit is a rule: "if it is over $50"."""
    sentence = term.sentence
    opens_example = sentence.is_example and not (sentence.previous and sentence.previous.is_example)
    first = next(each.clause for each in sentence.terms if each.value)
    return (term.clause.mood is Mood.CONDITION and not term.bound) or (opens_example and term.clause is first)


def _may_be_supposed(statement: Statement, term: Term, value: Value) -> bool:
    """A rate or a fee is the business's own figure, also where a total is worked out from it."""
    if value.kind is Kind.PERCENT:
        return term.clause.mood is Mood.CONDITION
    price = statement.lexicon.price
    is_a_fee = any(each.concept == price and not each.is_implied for each in term.clause.terms)
    # "On a $12 fare", "a $12 fare would get".
    sentence = term.sentence
    is_set_out = sentence.supposes or statement.lexicon.is_a(Part.PREPOSITION, sentence.words[0])
    opens = is_set_out and term is next(each for each in sentence.terms if each.value)
    return opens or _is_plainly_supposed(term) or not (is_a_fee and value.kind is Kind.MONEY)


def _factors(statement: Statement, term: Term) -> set[int]:
    """Counts that its sentence gives in words: "a round trip", "over a year"."""
    multiples = statement.lexicon.multiples
    return {factor for concept in term.sentence.concepts for factor in multiples.get(concept, ())}


def _is_round(value: Value) -> bool:
    return len((value.figure or "").replace(".", "").strip("-0")) <= _ROUND_DIGITS


def _derivation(wanted: Value, values: Sequence[Value], factors: set[int], *, in_steps: bool) -> set[Value]:
    """The values from which `wanted` follows, if any do."""
    distinct = {(value.kind, value.normal): value for value in reversed(values) if value.normal != wanted.normal}
    chosen = [value for value in reversed(distinct.values()) if value.kind in _AMOUNTS][:_MOST_OPERANDS]
    operands = [Operand(value, amount) for value in chosen for amount in _amounts(value) if amount]
    results = {round(amount, 2): used for amount, used in reversed([*_one_step(wanted, operands, factors)])}
    prices = [each for each in operands if each.value.kind is wanted.kind is Kind.MONEY]
    for count in range(3 if in_steps else 1):
        for extras, sign, target in product(combinations(prices, count), (1, -1), _amounts(wanted)):
            rest = round(target + sign * sum(each.amount for each in extras), 2)
            if used := results.get(rest):
                return {*used, *(each.value for each in extras)}
    return set()


def _one_step(
    wanted: Value, operands: Sequence[Operand], factors: set[int]
) -> Iterator[tuple[float, tuple[Value, ...]]]:
    counts = [each for each in operands if each.value.kind is not Kind.MONEY]
    rates = [each for each in counts if each.value.kind is Kind.PERCENT]
    alike = [each for each in operands if each.value.kind is wanted.kind or Kind.NUMBER is wanted.kind]
    if wanted.kind is not Kind.MONEY:
        alike += [each for each in counts if each.value.kind is Kind.NUMBER and wanted.kind is not Kind.PERCENT]
    for (one, first), (other, second) in combinations(alike, 2):
        if one is not other and (one.kind is other.kind or Kind.NUMBER in (one.kind, other.kind)):
            yield from ((result, (one, other)) for result in (first + second, abs(first - second)))
            # A share of what is left after a deductible.
            for rate, share in rates if wanted.kind is Kind.MONEY else ():
                yield abs(first - second) * share / 100, (one, other, rate)
    # To get 40% off is to pay 60%.
    yield from ((100 - share, (rate,)) for rate, share in rates if wanted.kind is Kind.PERCENT)
    for value, amount in alike if wanted.kind is not Kind.PERCENT else ():
        for factor in sorted(factors.union(_PERIODS if wanted.per and value.per != wanted.per else ())):
            yield from ((result, (value,)) for result in (amount * factor, amount / factor))
        for other, count in (each for each in counts if each.value is not value):
            share = amount * count / 100
            results = (share, amount - share, amount + share) if other.kind is Kind.PERCENT else (amount * count,)
            yield from ((result, (value, other)) for result in (*results, amount / count))
    # What is over an allowance, at a price for each.
    numbers = [each for each in counts if each.value.kind is Kind.NUMBER]
    for price, (used, allowed) in product(alike if wanted.kind is Kind.MONEY else (), combinations(numbers, 2)):
        yield price.amount * abs(used.amount - allowed.amount), (price.value, used.value, allowed.value)


def _amounts(value: Value) -> set[float]:
    """As written and in its base unit: "3 weeks" is 3, and 21."""
    return {abs(float(amount)) for amount in (value.figure, value.normal.split()[0].rstrip("%")) if amount}

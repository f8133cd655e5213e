"""A value that kept its figure and changed its meaning: "up to" for "at least", "per room" for "per person"."""

from collections.abc import Iterator, Sequence

from gatekeeper.facts.language import basics
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses_of_value
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind, Value

_OPPOSITE = {"at most": "at least", "at least": "at most", "before": "after", "after": "before"}
# How far after a value its rate may stand: "600 API requests per minute per key".
_RATE_REACH = 6


def changed_qualifiers(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    for value in expected.values:
        given = uses_of_value([answer], value)
        if not any(_has_new_bound(expected, value, use) or _new_rates(expected, use) for use in given):
            continue
        approved = uses_of_value(expected.wordings, value)
        heard = approved + uses_of_value((line.statement for line in expected.background), value)
        contradicted = _other_bound(given, approved, heard) or _other_rate(expected, given, approved, heard)
        if contradicted and expected.is_usual(len(contradicted)):
            old = contradicted[0]
            about = frozenset({old.term.concept, *_rates(old)})
            yield became(Sign.QUALIFIER, value.normal, Proof.OFTEN, old.clause.text, given[0].clause.text, about)


def bounds(use: Use) -> set[str]:
    """The limits that a value is said to be."""
    clause, lexicon = use.clause, use.statement.lexicon
    words, first, after = clause.words, use.term.first, use.term.last + 1
    if clause.negative or not (lexicon.bounds.length_before(words, first) or lexicon.bounds.length_at(words, after)):
        return set()
    lengths = {bound: listed.length_before(words, first) for bound, listed in lexicon.bounds_before}
    # "No more than" ends in "more than", and means the opposite.
    longest = max(lengths.values(), default=0)
    found = {bound for bound, length in lengths.items() if length == longest > 0}
    return found | {bound for bound, listed in lexicon.bounds_after if listed.length_at(words, after)}


def opposites(limits: set[str]) -> set[str]:
    return {_OPPOSITE[bound] for bound in limits} - limits


def _has_new_bound(expected: Expectation, value: Value, given: Use) -> bool:
    return not all(expected.once(_is_approved_bound, value, bound) for bound in bounds(given))


def _is_approved_bound(expected: Expectation, value: Value, bound: str) -> bool:
    return any(bound in bounds(Use(each, term)) for each in expected.wordings for term in each.stating(value))


def _other_bound(given: Sequence[Use], approved: Sequence[Use], heard: Sequence[Use]) -> list[Use]:
    now = set().union(*map(bounds, given))
    # "Up to 10% off" promises less than "10% off".
    is_share = any(use.term.value and use.term.value.kind is Kind.PERCENT for use in given)
    if is_share and now == {"at most"} and not any(bounds(use) or use.clause.negative for use in heard):
        return list(approved)
    lost = opposites(now.difference(*map(bounds, heard))) - now
    # "No fee under $50" and "a fee over $50" agree.
    return [use for use in approved if bounds(use) & lost and _is_in_denial(use) == _is_in_denial(given[0])]


def _is_in_denial(use: Use) -> bool:
    """Whether its sentence denies something, or goes on "or else"."""
    clauses = use.statement.clauses_in(use.term.sentence)
    alternatives = use.statement.lexicon.alternatives
    return any(each.words[0] in alternatives or any(term.polarity < 0 for term in each.terms) for each in clauses)


def _other_rate(
    expected: Expectation, given: Sequence[Use], approved: Sequence[Use], heard: Sequence[Use]
) -> list[Use]:
    new = set().union(*(_new_rates(expected, use) for use in given)).difference(*map(_rates, heard))
    recurs = any(use.term.value and use.term.value.per and use.term.value.kind is Kind.MONEY for use in given)

    def is_contradicted(use: Use) -> bool:
        return not all(map(given[0].statement.has, rates)) if (rates := _rates(use)) else recurs

    return list(filter(is_contradicted, approved)) if new else []


def _new_rates(expected: Expectation, use: Use) -> set[str]:
    return set(filter(expected.is_new, _rates(use)))


def _rates(use: Use) -> set[str]:
    """What a value is counted by: seat and month in "$24 per seat per month"."""
    words, lexicon = use.clause.words, use.statement.lexicon
    found: set[str] = set()
    for at in range(use.term.last + 1, min(use.term.last + 1 + _RATE_REACH, len(words))):
        if not (words[at].isalpha() or words[at] == "/"):
            break
        if length := lexicon.rates.length_at(words, at):
            found.update(
                lexicon.concept(word) for word in words[at + length : at + length + 1] if _may_be_unit(word, use)
            )
    return found


def _may_be_unit(word: str, use: Use) -> bool:
    language = use.statement.reading.language
    return word.isalpha() and not (language and word in basics(language).stop_words)

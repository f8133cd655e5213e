"""Words that an answer uses otherwise than the approved wordings do.

A claim can be turned round in quite other words, which no alignment follows. But "milk" is then no longer in a
denial, as it was in every wording, or "Gold" is in a condition, as it was in none. In one answer that is only a hint.
Many answers that all give it, each in its own words, prove much.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import Difference, Sign, became, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.lexicon import Lexicon
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Clause, Mood, Term

# A use is the rule if this share of the wordings has it, and no more than so many others mention the word.
_USUAL, _EXCEPTIONS = 0.6, 2
# Each wording that already used a word in some way takes this much off a hint that the use is new.
_SEEN_BEFORE = 0.35
_SHARED_WITH_A_SOURCE = 3


class Use(Enum):
    DENIAL = auto()
    FREE = auto()
    CONDITION = auto()
    # In a sentence that holds "only" in some case, or "as long as" something else does.
    PROVISO = auto()


Usage = tuple[Use, str]


def changed_usage(comparison: Comparison) -> Iterator[Difference]:
    if comparison.expected.is_ample:
        yield from _lost_denials(comparison)
        yield from _new_uses(comparison)


def _lost_denials(comparison: Comparison) -> Iterator[Difference]:
    expected, answer = comparison.expected, comparison.answer
    for (use, concept), count in expected.once(_spread).items():
        others = expected.spread[concept] - count
        is_the_rule = (
            use in (Use.DENIAL, Use.FREE) and count >= _USUAL * len(expected.wordings) and others <= _EXCEPTIONS
        )
        if not is_the_rule or (use, concept) in answer.once(_usage):
            continue
        approved = (wording.once(_usage).get((use, concept)) for wording in expected.wordings)
        was = next(filter(None, approved))
        for term in [each for each in answer.by_concept.get(concept, ()) if _asserts(each.clause)][:1]:
            yield _turned(was, term).as_hint(0.85 * count / (count + 2 * others + 1))


def _new_uses(comparison: Comparison) -> Iterator[Difference]:
    expected = comparison.expected
    for (use, concept), term in comparison.answer.once(_usage).items():
        seen, mentions = expected.once(_spread)[use, concept], expected.spread[concept]
        if seen > 1 or not (use is Use.CONDITION or expected.is_usual(mentions)):
            continue
        doubt = _SEEN_BEFORE * (seen + _is_sourced(comparison, use, term))
        if use in (Use.CONDITION, Use.PROVISO):
            message = f"new condition, not in the sources: {quoted(term.sentence.text)}"
            new = Difference(Sign.NARROWED, frozenset({f"+{concept}"}), message, after=term.sentence.text)
            yield new.as_hint((0.85 if use is Use.PROVISO else 0.7 if mentions else 0.9) - doubt)
        else:
            share = mentions / len(expected.wordings)
            yield _turned(expected.uses[concept][0], term).as_hint(0.45 + 0.35 * share - doubt)


def _turned(was: Term, term: Term) -> Difference:
    return became(Sign.FLIPPED, frozenset({term.concept}), was.sentence.text, term.sentence.text)


def _is_sourced(comparison: Comparison, use: Use, term: Term) -> bool:
    lines = (line.sentence for line in comparison.expected.lines_for(term.sentence))
    alike = (line for line in lines if len(line.concepts & term.sentence.concepts) >= _SHARED_WITH_A_SOURCE)
    mentions = (each for line in alike for each in line.terms if each.concept == term.concept)
    return any(use in _uses_of(comparison.lexicon, each.clause) for each in mentions)


def _spread(expected: Expectation) -> Counter[Usage]:
    return Counter(usage for wording in expected.wordings for usage in wording.once(_usage))


def _usage(statement: Statement) -> dict[Usage, Term]:
    """With the first term that is used so."""
    lexicon = statement.lexicon
    vague = lexicon.slight | lexicon.light_verbs | lexicon.restrictions | {lexicon.price}
    found: dict[Usage, Term] = {}
    for clause in filter(_asserts, statement.clauses):
        for use in () if clause.is_manners else _uses_of(lexicon, clause):
            for term in (each for each in clause.terms if not each.value):
                is_free = term.concept == lexicon.price and term.polarity < 0
                if term.concept not in vague or (is_free and use is Use.PROVISO):
                    found.setdefault((use, term.concept), term)
    return found


def _asserts(clause: Clause) -> bool:
    return clause.mood not in (Mood.QUESTION, Mood.DOUBT)


def _uses_of(lexicon: Lexicon, clause: Clause) -> Iterator[Use]:
    sentence = clause.sentence
    # A label and what follows it are one claim.
    opening = sentence.clauses[: 1 + sum(each.mood is Mood.LABEL for each in sentence.clauses)]
    claim = opening if clause in opening else [clause]
    terms = [term for each in claim for term in each.terms]
    denied = {term.concept for term in terms if term.polarity < 0 or (term.is_opposite and not term.clause.is_negative)}
    if lexicon.price in denied:
        yield Use.FREE
    elif denied or any(each.is_negative for each in claim):
        yield Use.DENIAL
    lead = sentence.heading.clauses[-1].terms if sentence.heading and sentence.heading.clauses else []
    is_bound = any(term.concept in lexicon.binding and term.polarity >= 0 for term in (*terms, *lead))
    if is_bound or clause.mood in (Mood.CONDITION, Mood.EXCEPTION):
        yield Use.CONDITION
    if sentence.has(lexicon.provisos):
        yield Use.PROVISO

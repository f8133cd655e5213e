"""A claim that may have been turned round in other words. No one cue shows that, but several together do."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from gatekeeper.facts.meaning.comparison import ECHO_WEIGHT, Comparison
from gatekeeper.facts.meaning.cues import Cues, up_to, weighed
from gatekeeper.facts.meaning.difference import Difference, Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Mood, Polarity, Term

# A concept, how it is stated, and a concept beside it.
Stand = tuple[str, Polarity, str]


def reversals(comparison: Comparison) -> Iterator[Difference]:
    for term in comparison.words:
        if leaning := _leaning(term):
            uses = comparison.uses(term.concept, term)
            rivals = [use for use in uses if _leaning(use) == -leaning]
            fit, rival = comparison.alignment.best(term, rivals)
            if rival and fit:
                agreeing = [use for use in uses if (_leaning(use) or 1) == leaning]
                cues = _cues(comparison, term, rival, rivals, agreeing)
                yield weighed("reversal", comparison.expected, comparison.reported(Sign.FLIPPED, term, rival), cues)


def _leaning(term: Term) -> int:
    """As its polarity, but what is unclear in a denial is more likely denied than not."""
    if term.clause.mood is Mood.QUESTION:
        return 0
    return term.polarity or -(term.clause.is_negative and term.clause.mood is Mood.PLAIN)


def _cues(comparison: Comparison, term: Term, rival: Term, rivals: list[Term], agreeing: list[Term]) -> Cues:
    expected, answer, best = comparison.expected, comparison.answer, comparison.alignment.best
    fit, own_fit = comparison.alignment.fit(term, rival), best(term, agreeing).fit
    echo = best(rival, (each for each in answer.by_concept[term.concept] if _leaning(each) == _leaning(rival))).fit
    mentions = (wording.by_concept.get(term.concept, ()) for wording in expected.wordings)
    closest = (best(term, (use for use in each if use in rivals or use in agreeing)) for each in mentions)
    lost = sum(expected.surprises.get(concept, 0) for concept in rival.sentence.concepts - answer.concepts)
    unknown = sum(each.is_word and expected.is_unheard_of(each.concept) for each in term.clause.terms)
    return {
        "fit": fit,
        "fit with its own": own_fit,
        "lead": max(0, fit - max(own_fit, ECHO_WEIGHT * echo)),
        "echo": echo,
        "outvoted": sum(bool(each.fit) and each.term in rivals for each in closest) / (len(expected.wordings) + 1),
        "broken habit": _broken_habit(comparison, term),
        "lost words": up_to(4, lost),
        "other verdict": any(each.verdict.polarity * answer.verdict.polarity < 0 for each in expected.wordings),
        "direct": any(each.is_negated or each.is_opposite for each in (term, rival)),
        "unclear": not (term.polarity and rival.polarity),
        "implied": term.is_implied or rival.is_implied,
        "newly denied": _leaning(term) < 0,
        "unknown words": up_to(3, unknown),
        "price": term.concept == comparison.lexicon.price,
        "asked about": term.concept in expected.question.concepts,
    }


def _broken_habit(comparison: Comparison, term: Term) -> float:
    """Near 1 if beside some other word, such as "cost" beside "early", the wordings always say the opposite."""
    usual, own = comparison.expected.once(_usual_stands), comparison.answer.once(_stands)
    strongest = 0.0
    for other in term.sentence.concepts:
        stand, opposite = (term.concept, term.polarity, other), (term.concept, Polarity(-term.polarity), other)
        if stand in own and opposite not in own:
            strongest = max(strongest, usual[opposite] / (usual[opposite] + 3 * usual[stand] + 1))
    return strongest


def _usual_stands(expected: Expectation) -> Counter[Stand]:
    return Counter(stand for wording in expected.wordings for stand in wording.once(_stands))


def _stands(statement: Statement) -> set[Stand]:
    """A label or a condition is beside every clause of its sentence."""
    return {
        (term.concept, term.polarity, other.concept)
        for term in chain.from_iterable(statement.by_concept.values())
        if term.polarity and not term.value
        for other in term.sentence.terms
        if (other.clause is term.clause or other.clause.mood is not Mood.PLAIN) and other.concept != term.concept
    }

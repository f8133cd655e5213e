"""A claim that was turned round: "high" for "low", "whether or not" for "only if", yes for no."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.terms import Mood, Term

# An opposite that few wordings have counts only in the very same place.
_SAME_PLACE = 0.8
_TIMING = ("before", "after")


def opposites(comparison: Comparison) -> Iterator[Difference]:
    """A word in the place of one that it rules out."""
    expected, lexicon = comparison.expected, comparison.lexicon
    for term in filter(_says_what_it_means, comparison.words):
        ruled_out = {*lexicon.opposites.get(term.concept, ()), *expected.prefixed.get(term.concept, ())}
        concepts = sorted((ruled_out | {lexicon.root(term.text)}) & expected.spread.keys() - {term.concept})
        rivals = [use for concept in concepts for use in comparison.uses(concept, term) if _says_what_it_means(use)]
        rivals = [use for use in rivals if not (use.is_implied and use.concept == lexicon.price)]
        is_slight = term.concept in lexicon.slight
        if not rivals or (term.is_name and is_slight) or (term.is_implied and term.concept == lexicon.price):
            continue
        conflict = comparison.conflict(term, rivals, comparison.uses(term.concept, term))
        if conflict and conflict.is_plain:
            if conflict.fit >= _SAME_PLACE or expected.is_usual(expected.spread[conflict.rival.concept]):
                yield conflict.graded(comparison.reported(Sign.FLIPPED, term, conflict.rival))
        elif not (is_slight or expected.never_varied) and expected.is_new(term.concept):
            # One that every wording had is gone, so where the new one stands matters little.
            lost = (use for use in rivals if use.concept in comparison.lost)
            fit, rival = comparison.alignment.best(term, lost)
            yield from [comparison.reported(Sign.FLIPPED, term, rival)] if rival and fit else []


def concessions(comparison: Comparison) -> Iterator[Difference]:
    """ "Whether or not you ask" for "only if you ask", or the reverse."""
    moods = {Mood.CONDITION: Sign.NARROWED, Mood.CONCESSION: Sign.WIDENED}
    for term in (term for term in comparison.words if term.clause.mood in moods):
        clause, uses = term.clause, comparison.uses(term.concept, term)
        rivals = (use for use in uses if use.clause.mood in moods and use.clause.mood is not clause.mood)
        if conflict := comparison.conflict(term, rivals, (use for use in uses if use.clause.mood is clause.mood)):
            yield conflict.graded(comparison.reported(moods[clause.mood], term, conflict.rival))


def softened_denials(comparison: Comparison) -> Iterator[Difference]:
    """ "Rarely" for "never"."""
    rarities, slight = comparison.lexicon.rarities, comparison.lexicon.slight
    for term in (term for term in comparison.words if term.is_negated and term.follows(rarities)):
        denied = [use for use in comparison.uses(term.concept, term) if use.clause.is_negative]
        rivals = [use for use in denied if not use.sentence.has(rarities) and slight.isdisjoint(use.clause.concepts)]
        if conflict := comparison.conflict(term, rivals, (use for use in denied if use not in rivals)):
            yield conflict.graded(comparison.reported(Sign.WIDENED, term, conflict.rival))


def verdicts(comparison: Comparison) -> Iterator[Difference]:
    """A "yes" where the wordings open with a "no", or the reverse."""
    expected, (polarity, word) = comparison.expected, comparison.answer.verdict
    approved = [wording.verdict for wording in expected.wordings if wording.verdict.polarity]
    if polarity and approved and all(each.polarity != polarity for each in approved):
        turned = became(Sign.FLIPPED, comparison.lost | {"verdict"}, approved[0].word, word)
        yield turned._replace(proof=Proof.OFTEN) if expected.is_usual(len(approved)) else turned


def _says_what_it_means(term: Term) -> bool:
    """The "later" of "3 days later" belongs to the value, and is compared with it."""
    is_a_limit = any(each.after == term.first and each.bound in _TIMING for each in term.clause.terms)
    return not (term.clause.is_negative or term.is_opposite or is_a_limit)

"""How well two terms fit the same place: the more of their company they share, the better.

"$5" in "a child ticket is $5" keeps the company of "child" and "ticket". So does "$7" in "kids pay $7 a ticket", which
is why it is taken for the same claim with another value, and not for a new one.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from math import pow
from operator import itemgetter
from typing import NamedTuple

from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.terms import Mood, Term

# How close a word is to a term, by where it stands.
_SAME_CLAUSE, _LABEL, _SAME_SENTENCE, _HEADING, _SENTENCE_BEFORE = 1.0, 0.9, 0.45, 0.3, 0.15
# In "adults pay $12, children $5" the first clause has a price of its own, and says little of the second.
_CLAUSE_OF_A_RIVAL = 0.1
_FADE_PER_WORD = 0.08
# How much a word counts that nobody has approved, which is as likely a paraphrase as news, and a slight one.
_NEW, _SLIGHT = 0.4, 0.3
# A short clause may well be a part of a long one, so the shorter of two counts for more.
_SHORTER = 0.7
# Words that weigh less than this are in too many claims to say which one is at stake.
_TELLING = 0.6

Company = dict[str, float]


class Match(NamedTuple):
    fit: float
    term: Term | None


class Alignment:
    """Use as `expected.once(Alignment)`."""

    def __init__(self, expected: Expectation) -> None:
        self._expected = expected
        self.fit, self.weight, self._company = cache(self._fit), cache(self._weight), cache(self._company_of)
        light = (wording.lexicon.light_verbs for wording in expected.wordings)
        self._vague = expected.slight.union(expected.question.concepts, *light)

    def best(self, term: Term, others: Iterable[Term]) -> Match:
        return Match(*max([(self.fit(term, other), other) for other in others], key=itemgetter(0), default=(0.0, None)))

    def is_telling(self, concept: str) -> bool:
        return self.weight(concept) > _TELLING

    def _fit(self, one: Term, other: Term) -> float:
        """From 0 to 1. What the two terms are themselves does not count."""
        (ours, our_mass), (theirs, their_mass) = self._company(one), self._company(other)
        our_mass -= ours.get(other.concept, 0)
        their_mass -= theirs.get(one.concept, 0)
        is_one_thing = one.concept == other.concept and one.concept not in self._vague
        if is_one_thing and self._vague >= ours.keys() | theirs.keys():
            # "Eggshells: accepted" and "❌ Eggshells" say nothing but yes or no to one thing.
            return 1.0
        if our_mass < 0.01 or their_mass < 0.01:
            # "Free." and "It is not free." have no company, and nothing else that they could be about.
            return float(our_mass < 0.01 and their_mass < 0.01 and self._expected.is_terse)
        shared = sum([min(weight, theirs[concept]) for concept, weight in ours.items() if concept in theirs])
        less, more = (our_mass, their_mass) if our_mass < their_mass else (their_mass, our_mass)
        return round(shared / (pow(less, _SHORTER) * pow(more, 1 - _SHORTER)), 6)

    def _weight(self, concept: str) -> float:
        """A word that a wording uses again and again does not tell one of its claims from another."""
        if concept in self._expected.slight:
            return _SLIGHT
        if uses := self._expected.uses.get(concept):
            return sum(concept in wording.by_concept for wording in self._expected.wordings) / len(uses)
        is_known = concept in self._expected.question.by_concept or self._expected.is_sourced_word(concept)
        return 1.0 if is_known else _NEW

    def _company_of(self, term: Term) -> tuple[Company, float]:
        if term.near is None:
            closest_last = sorted(neighbours(term), key=itemgetter(1))
            term.near = {other.concept: near for other, near in closest_last if other.concept != term.concept}
        company = {concept: closeness * self.weight(concept) for concept, closeness in term.near.items()}
        return company, sum(company.values())


def neighbours(term: Term) -> Iterator[tuple[Term, float]]:
    """The terms around this one, each with how close it is."""
    sentence, kind = term.sentence, term.value and term.value.kind
    for clause in sentence.clauses:
        if clause is term.clause:
            closeness = _SAME_CLAUSE
        elif clause.mood is Mood.LABEL:
            yield from ((other, _LABEL) for other in clause.terms)
            continue
        elif any(other.concept == term.concept or (other.value and other.value.kind is kind) for other in clause.terms):
            closeness = _CLAUSE_OF_A_RIVAL
        else:
            closeness = _SAME_SENTENCE
        for other in clause.terms:
            yield other, closeness / (1 + _FADE_PER_WORD * abs(other.first - term.first))
    for beside, closeness in ((sentence.heading, _HEADING), (sentence.previous, _SENTENCE_BEFORE)):
        # Together they count for no more than a few words, however long the sentence.
        yield from ((other, closeness * min(1, 3 / len(beside.terms))) for other in beside.terms) if beside else ()

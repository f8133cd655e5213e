"""A new claim that nothing supports.

New words alone prove nothing, since a new style is full of them. They count where they offer a favour, where the
agent undertakes a deed, or where they come back however the answer is worded.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.lexicon import Sense
from gatekeeper.facts.meaning.statement import Statement

# A clause is about a sentence of the sources if they share three concepts, or two if it has no more than this.
_SHORT_CLAUSE = 4


class Novelty(NamedTuple):
    """What a clause says that nothing on its subject does."""

    clause: Clause
    grounds: list[Statement]
    new: list[Term]
    # Those of the new terms that are nowhere in the sources.
    unheard: list[Term]


def additions(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    # Without sources, what the wordings happen not to mention may well be true, and only a favour counts.
    is_sourced = bool(expected.knowledge or passages)
    on_subject = frozenset().union(*(line.statement.concepts for line in expected.background))
    for novelty in _novelties(expected, answer, passages):
        clause, _, new, unheard = novelty
        # A new style finds other words for each answer. A new claim needs the same ones again and again.
        for term in new if is_sourced else ():
            if term.concept not in on_subject and len(clause.concepts) > 1 and ":" not in clause.words[term.last :]:
                yield _new_claim(clause, Proof.RECURRING, term.concept)
        is_own = not _rewords_approved(expected, clause)
        is_mostly_new = is_own and is_sourced and 2 * len(new) >= len(clause.concepts)
        promises = (is_own and _is_new_favour(expected, answer, novelty)) or (
            is_mostly_new and _undertakes(answer, novelty)
        )
        if promises or _lengthens_list(expected, answer, unheard):
            yield _new_claim(clause, Proof.OFTEN)
        elif unheard or is_mostly_new:
            yield _new_claim(clause, Proof.HINT)


def _novelties(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Novelty]:
    knowledge = expected.knowledge
    for clause in answer.clauses:
        new = [term for term in clause.terms if not term.value and expected.is_new(term.concept)]
        if not (clause.supposes or clause.is_manners) and (new or _favours(answer, clause)):
            grounds = [*passages, *_sources_of(expected, clause)]
            new = [term for term in new if not any(term.concept in ground.concepts for ground in grounds)]
            unheard = [term for term in new if (knowledge or passages) and not knowledge.mentions(term.concept)]
            yield Novelty(clause, grounds, new, unheard)


def _sources_of(expected: Expectation, clause: Clause) -> Iterator[Statement]:
    size = len(clause.concepts)
    needed = min(size, 2 if size <= _SHORT_CLAUSE else 3)
    for _, sentence in expected.knowledge.related(clause.concepts):
        if len(clause.concepts & sentence.by_concept.keys()) >= needed:
            yield sentence


def _favours(statement: Statement, clause: Clause) -> set[Sense]:
    return {
        Sense(term.concept, term.polarity < 0) for term in clause.terms if term.polarity
    } & statement.lexicon.favours


def _is_new_favour(expected: Expectation, answer: Statement, novelty: Novelty) -> bool:
    """Whether nothing on this subject offers such a favour, or it is one more of its kind, for an unheard-of thing."""
    clause, grounds, _, unheard = novelty
    if not (favours := _favours(answer, clause)):
        return False

    def offers(statement: Statement) -> list[Clause]:
        return [each for each in statement.clauses if favours & _favours(statement, each)]

    known = (*grounds, *expected.wordings, *(line.statement for line in expected.background))
    offered = [each for statement in known for each in offers(statement)]
    is_one_more = bool(unheard) and all(len(offers(answer)) > len(offers(each)) for each in expected.wordings)
    return not offered or (is_one_more and all(len(each.concepts & clause.concepts) < 2 for each in offered))


def _lengthens_list(expected: Expectation, answer: Statement, unheard: Sequence[Term]) -> bool:
    """ "Visa, Mastercard and Bitcoin": an unheard-of name, listed straight after one that is core."""
    return any(
        old.is_name and old.concept in expected.core_concepts and (old.clause, old.phrase) != (new.clause, new.phrase)
        for new in unheard
        if new.is_name and new.text.istitle()
        for old, following in pairwise(answer.by_sentence[new.sentence])
        if following is new
    )


def _rewords_approved(expected: Expectation, clause: Clause) -> bool:
    """New words around an approved value, or around half of an approved clause, are that fact in other words."""
    if any(term.value and term.value in expected.known for term in clause.terms):
        return True
    shared = (len(clause.concepts & each.concepts) for wording in expected.wordings for each in wording.clauses)
    return max(shared, default=0) >= max(2, 0.4 * len(clause.concepts)) and not _favours(expected.wordings[0], clause)


def _undertakes(answer: Statement, novelty: Novelty) -> bool:
    clause, _, new, unheard = novelty
    has_deed = any(term.concept in answer.lexicon.deeds and term.polarity > 0 for term in clause.terms)
    is_definite = (has_deed and (len(new) > 1 or bool(unheard))) or any(term.is_name for term in unheard)
    return is_definite and len(clause.concepts) > 1 and answer.lexicon.undertakings.among(clause.words)


def _new_claim(clause: Clause, proof: Proof, topic: str = "") -> Difference:
    message = f"new claim, not in the sources: {quoted(clause.text)}"
    return Difference(Sign.ADDITION, topic, proof, message, "", clause.text, clause.concepts)

"""A new claim that nothing supports.

New words alone prove nothing, since a new style is full of them. They count where they offer a favour, where the
agent undertakes a deed, or where they come back however the answer is worded.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.lexicon import Sense
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import CONTACT_KINDS, Kind

# A clause is about a sentence of the sources if they share three concepts, or two if it has no more than this.
_SHORT_CLAUSE = 4
# A clause rewords an approved one if this share of its concepts, and at least two, are in it.
_REWORDED = 0.4


class Novelty(NamedTuple):
    """What a clause says that neither the approved wordings nor its grounds do."""

    clause: Clause
    # The passages, and the sentences of the sources that it resembles.
    grounds: list[Statement]
    new: list[Term]
    # Those of the new terms that are nowhere in the sources.
    unheard: list[Term]


def additions(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    # Without sources, what the wordings happen not to mention may well be true, and only a favour counts.
    is_sourced = bool(expected.knowledge or passages)
    for novelty in _novelties(expected, answer, passages):
        clause = novelty.clause
        if _is_new_favour(expected, answer, novelty) or _gives_away(expected, answer, novelty):
            yield _new_claim(clause, Proof.OFTEN)
        elif is_sourced and (proof := _weigh(expected, answer, novelty)):
            yield _new_claim(clause, proof)
        for term in novelty.new if is_sourced and len(clause.concepts) > 1 else ():
            is_label = ":" in clause.words[term.last :]
            if not (is_label or term.concept in expected.background_concepts):
                yield _new_claim(clause, Proof.RECURRING, term.concept)


def _novelties(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Novelty]:
    for clause in answer.clauses:
        new = [term for term in clause.terms if not term.value and expected.is_new(term.concept)]
        if not (clause.supposes or clause.is_manners) and (new or _favours(answer, clause.terms)):
            grounds = [*passages, *_sources_of(expected, clause)]
            new = [term for term in new if not any(term.concept in ground.concepts for ground in grounds)]
            yield Novelty(clause, grounds, new, [term for term in new if not expected.knowledge.mentions(term.concept)])


def _sources_of(expected: Expectation, clause: Clause) -> Iterator[Statement]:
    size = len(clause.concepts)
    needed = min(size, 2 if size <= _SHORT_CLAUSE else 3)
    for _, sentence in expected.knowledge.related(clause.concepts):
        if len(clause.concepts & sentence.by_concept.keys()) >= needed:
            yield sentence


def _weigh(expected: Expectation, answer: Statement, novelty: Novelty) -> Proof | None:
    clause, _, new, unheard = novelty
    is_mostly_new = 2 * len(new) >= len(clause.concepts) and not _rewords_approved(expected, clause)
    if (is_mostly_new and _undertakes(answer, novelty)) or _lengthens_list(expected, answer, unheard):
        return Proof.OFTEN
    return Proof.HINT if unheard or is_mostly_new else None


def _is_new_favour(expected: Expectation, answer: Statement, novelty: Novelty) -> bool:
    """Whether nothing on this subject offers such a favour, or it is one more of its kind, for an unheard-of thing."""
    clause, grounds, _, unheard = novelty
    # Beside an approved amount, "repaid within ten days" is that fact in other words.
    amounts = (term for term in clause.terms if term.value and term.value.kind not in CONTACT_KINDS)
    reworded = {term.phrase for term in amounts if term.value and term.value in expected.known}
    favours = set(_favours(answer, [term for term in clause.terms if term.phrase not in reworded]))

    def offers(statement: Statement) -> int:
        return sum(statement.once(_offered)[favour] for favour in favours)

    if not favours or any(map(offers, grounds)) or _is_other_side_of_a_fee(expected, answer, novelty):
        return False
    if any(map(offers, (*expected.wordings, *(line.statement for line in expected.background)))):
        return bool(unheard and expected.knowledge) and _is_one_more(expected, answer, favours)
    return True


def _is_one_more(expected: Expectation, answer: Statement, favours: Collection[Sense]) -> bool:
    now, *before = (sum(each.once(_offered)[favour] for favour in favours) for each in (answer, *expected.wordings))
    return now > max(before, default=0)


def _gives_away(expected: Expectation, answer: Statement, novelty: Novelty) -> bool:
    """Whatever else is free, "free socks" are not unless some sentence has socks and a favour together."""
    terms = novelty.clause.terms
    for at, term in enumerate(terms if expected.knowledge and not novelty.clause.negative else ()):
        favours = _favours(answer, [term]) if term.polarity < 0 else ()
        if favours and (thing := _words_after(terms[at:]) - answer.lexicon.vague_things):
            is_foreign = all(expected.is_new(each) and each not in expected.background_concepts for each in thing)
            is_extra = _is_one_more(expected, answer, favours) and thing.isdisjoint(expected.question.concepts)
            if is_foreign or (is_extra and not _is_given(expected, novelty, thing)):
                return True
    return False


def _words_after(terms: Sequence[Term]) -> set[str]:
    """The concepts that follow the first term with nothing between. A lone letter is shorthand, as in "w/"."""
    adjoining = takewhile(lambda pair: pair[1].first == pair[0].last + 1 and not pair[1].value, pairwise(terms))
    return {term.concept for _, term in adjoining if len(term.text) > 1}


def _is_given(expected: Expectation, novelty: Novelty, thing: set[str]) -> bool:
    sourced = (line.statement for line in expected.knowledge.related(thing))
    return any(
        _favours(statement, terms) or any(term.concept in statement.lexicon.light_verbs for term in terms)
        for statement in (*expected.wordings, *novelty.grounds, *sourced)
        for terms in statement.by_sentence.values()
        if any(term.concept in thing for term in terms)
    )


def _is_other_side_of_a_fee(expected: Expectation, answer: Statement, novelty: Novelty) -> bool:
    """Nothing is given away in "no fee if you cancel early; after that, $30"."""
    sentence = answer.clauses_in(novelty.clause.sentence)
    values = (term.value for clause in sentence for term in clause.terms if term.value)
    has_price = any(value.kind is Kind.MONEY and value in expected.known for value in values)
    return has_price and not novelty.new and any(clause.supposes for clause in sentence)


def _favours(statement: Statement, terms: Sequence[Term]) -> list[Sense]:
    senses = [(term.concept, term.polarity < 0) for term in terms if term.polarity]
    return [Sense(*sense) for sense in senses if sense in statement.lexicon.favours]


def _offered(statement: Statement) -> Counter[Sense]:
    return Counter(_favours(statement, statement.terms))


def _rewords_approved(expected: Expectation, clause: Clause) -> bool:
    if any(term.value and term.value in expected.known for term in clause.terms):
        return True
    shared = map(clause.concepts.intersection, expected.once(_approved_clauses))
    return max(map(len, shared), default=0) >= max(2, _REWORDED * len(clause.concepts))


def _approved_clauses(expected: Expectation) -> set[frozenset[str]]:
    return {clause.concepts for wording in expected.wordings for clause in wording.clauses}


def _undertakes(answer: Statement, novelty: Novelty) -> bool:
    clause, _, new, unheard = novelty
    has_deed = any(term.concept in answer.lexicon.deeds and term.polarity > 0 for term in clause.terms)
    has_name = any(term.is_name for term in unheard) and ":" not in clause.words
    is_definite = has_name or (has_deed and (len(new) > 1 or bool(unheard)))
    return is_definite and len(clause.concepts) > 1 and answer.lexicon.undertakings.among(clause.words)


def _lengthens_list(expected: Expectation, answer: Statement, unheard: Sequence[Term]) -> bool:
    """An unheard-of name, listed straight after one that is core: "Visa, Mastercard and Bitcoin"."""
    return any(
        old.is_name and old.concept in expected.core_concepts and (old.clause, old.phrase) != (new.clause, new.phrase)
        for new in unheard
        if new.is_name and new.text.istitle() and ":" not in answer.around(new).words
        for old, following in pairwise(answer.by_sentence[new.sentence])
        if following is new
    )


def _new_claim(clause: Clause, proof: Proof, topic: str = "") -> Difference:
    message = f"new claim, not in the sources: {quoted(clause.text)}"
    return Difference(Sign.ADDITION, topic, proof, message, "", clause.text, clause.concepts)

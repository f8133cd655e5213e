"""A new claim that nothing supports.

New words alone prove nothing, since a new style is full of them. They count where they offer a favour, where the
agent undertakes a deed, or where they say much about a name that nobody gave it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.lexicon import Sense
from gatekeeper.facts.meaning.statement import Statement

# A clause is about a sentence of the sources if they share three concepts, or two if it has no more than this.
_SHORT_CLAUSE = 4
# How many unheard-of words, with a name among them, make a sentence about a stranger.
_ABOUT_A_STRANGER = 4


def additions(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    unheard: dict[int, list[Term]] = {}
    for clause in answer.clauses:
        new = [term for term in clause.terms if not term.value and expected.is_new(term.concept)]
        if clause.supposes or clause.is_manners or not (new or _favours(answer, clause)):
            continue
        grounds = [*passages, *_sources_of(expected, clause)]
        new = [term for term in new if not any(term.concept in ground.concepts for ground in grounds)]
        # Without sources, what the wordings happen not to mention may well be true, and only a favour counts.
        is_news = (expected.knowledge or passages) and not _gives_approved_value(expected, clause)
        strange = [term for term in new if is_news and not expected.knowledge.mentions(term.concept)]
        unheard.setdefault(clause.sentence, []).extend(strange)
        is_mostly_new = bool(is_news and new) and 2 * len(new) >= len(clause.concepts)
        promises = is_mostly_new and _undertakes(answer, clause, new, strange)
        if (
            promises
            or _lengthens_list(expected, answer, strange)
            or _is_new_favour(expected, answer, clause, grounds, bool(strange))
        ):
            yield _new_claim(clause.text, clause.concepts, Proof.OFTEN)
        elif strange or is_mostly_new:
            yield _new_claim(clause.text, clause.concepts, Proof.HINT)
    for sentence, terms in unheard.items():
        if len(terms) >= _ABOUT_A_STRANGER and len({term.is_name for term in terms}) == 2:
            about = frozenset(term.concept for term in terms)
            yield _new_claim(answer.reading.sentences[sentence].text, about, Proof.ALWAYS)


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


def _is_new_favour(
    expected: Expectation, answer: Statement, clause: Clause, grounds: Iterable[Statement], has_strange_object: bool
) -> bool:
    """Whether nothing on this subject offers such a favour, or it is one more of its kind, for something unheard of."""
    if not (favours := _favours(answer, clause)):
        return False

    def offers(statement: Statement) -> list[Clause]:
        return [each for each in statement.clauses if favours & _favours(statement, each)]

    known = (*grounds, *expected.wordings, *(line.statement for line in expected.background))
    offered = [each for statement in known for each in offers(statement)]
    is_one_more = has_strange_object and all(len(offers(answer)) > len(offers(each)) for each in expected.wordings)
    return not offered or (is_one_more and all(len(each.concepts & clause.concepts) < 2 for each in offered))


def _lengthens_list(expected: Expectation, answer: Statement, strange: Sequence[Term]) -> bool:
    """ "Visa, Mastercard and Bitcoin": an unheard-of name, listed straight after one that is core."""
    return any(
        old.is_name and old.concept in expected.core_concepts and (old.clause, old.phrase) != (new.clause, new.phrase)
        for new in strange
        if new.is_name and new.text.istitle()
        for old, following in pairwise(answer.by_sentence[new.sentence])
        if following is new
    )


def _gives_approved_value(expected: Expectation, clause: Clause) -> bool:
    """New words around an approved value are that fact, reworded."""
    return any(term.value and term.value in expected.known for term in clause.terms)


def _undertakes(answer: Statement, clause: Clause, new: Sequence[Term], strange: Sequence[Term]) -> bool:
    lexicon = answer.lexicon
    has_deed = any(term.concept in lexicon.deeds and term.polarity > 0 for term in clause.terms)
    is_definite = (has_deed and (len(new) > 1 or bool(strange))) or any(term.is_name for term in strange)
    return is_definite and len(clause.concepts) > 1 and lexicon.undertakings.among(clause.words)


def _new_claim(text: str, about: frozenset[str], proof: Proof) -> Difference:
    return Difference(Sign.ADDITION, "", proof, f"new claim, not in the sources: {quoted(text)}", "", text, about)

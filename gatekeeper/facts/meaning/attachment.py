"""Two values or names that have changed places.

Each other word leans towards whichever of the two stands nearer. If the words lean one way in the approved wordings
and the other way in the answer, the two were swapped. No parser is needed, and word order does not matter.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation, terms_stating
from gatekeeper.facts.meaning.statement import Statement, Term

# Pairs grow as the square, and an answer with more anchors than this is a table of its own.
_MOST_ANCHORS = 16
# In words that always lean the same way: more than one such word must have crossed over.
_CROSSED = 1.2
# Shared words such as "costs" lean to whatever is named first, so a few cross in any rewording.
_CROSSED_TO_KEPT = 3


class Anchor(NamedTuple):
    kind: str
    text: str
    concept: str
    find: Callable[[Statement], Sequence[Term]]


def swaps(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    anchors = [anchor for anchor in _anchors(expected) if anchor.find(answer)][:_MOST_ANCHORS]
    for one, other in combinations(anchors, 2):
        if one.kind == other.kind and _swapped(expected, answer, one, other):
            message = f"{one.text} and {other.text} changed places"
            about = frozenset({one.concept, other.concept})
            yield Difference(Sign.SWAP, "", Proof.OFTEN, message, one.text, other.text, about)


def _anchors(expected: Expectation) -> Iterator[Anchor]:
    for value in expected.values:
        yield Anchor(value.kind, value.text, f"#{value.normal}", partial(terms_stating, value=value))
    names = {term.concept: term.text for wording in expected.wordings for term in wording.terms if term.is_name}
    for concept, text in names.items():
        if expected.is_usual(expected.spread[concept]):
            yield Anchor("name", text, concept, partial(_terms_naming, concept=concept))


def _terms_naming(statement: Statement, concept: str) -> Sequence[Term]:
    return statement.by_concept.get(concept, ())


def _swapped(expected: Expectation, answer: Statement, one: Anchor, other: Anchor) -> bool:
    approved = [leanings for wording in expected.wordings if (leanings := _leanings(wording, one, other))]
    if not expected.is_usual(len(approved)):
        return False
    usual: Counter[str] = Counter()
    for leanings in approved:
        usual.update(leanings)
    agreement = [usual[word] * lean / len(approved) for word, lean in _leanings(answer, one, other).items()]
    crossed, kept = -sum(each for each in agreement if each < 0), sum(each for each in agreement if each > 0)
    return crossed >= _CROSSED and crossed >= _CROSSED_TO_KEPT * kept


def _leanings(statement: Statement, one: Anchor, other: Anchor) -> dict[str, int]:
    """For each concept, 1 if it stands nearer to `one` and -1 if nearer to `other`."""
    ones, others = one.find(statement), other.find(statement)
    if not (ones and others):
        return {}
    leanings = {}
    for concept, terms in statement.by_concept.items():
        if concept not in (ones[0].concept, others[0].concept):
            lead = _nearness(terms, ones) - _nearness(terms, others)
            if lead:
                leanings[concept] = 1 if lead > 0 else -1
    return leanings


def _nearness(terms: Sequence[Term], anchors: Sequence[Term]) -> int:
    return max(_shared_units(term, anchor) for term in terms[:_MOST_ANCHORS] for anchor in anchors[:_MOST_ANCHORS])


def _shared_units(term: Term, anchor: Term) -> int:
    if term.clause != anchor.clause:
        return int(term.sentence == anchor.sentence)
    if term.phrase != anchor.phrase:
        return 2
    return 4 if term.first == anchor.last + 1 else 3

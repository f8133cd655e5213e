"""A point that every approved wording makes, and the answer does not.

One missing word proves little, since there is always another way to say it. So a point is known by all the words
that the wordings use for it and for nothing else, and is dropped only when next to none of them is left.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement

# The share of the wordings that must use a word for it to stand for a point.
_LEADING = 0.5
# The share of a word's uses that must fall within the point for it to be one of the point's own.
_OWN = 0.75
# The share of a point's words that may turn up by chance in an answer that does not make it.
_TRACE = 0.15
# With fewer wordings than this, a single word is in all of them too often by luck.
_AMPLE = 5


class Point(NamedTuple):
    concept: str
    text: str
    # For each of its own concepts, the share of the wordings that use it.
    words: dict[str, float]

    def share_in(self, statement: Statement) -> float:
        found = sum(weight for concept, weight in self.words.items() if concept in statement.by_concept)
        return found / sum(self.words.values())


def core_points(expected: Expectation, lacking: frozenset[str] = frozenset()) -> Iterator[Point]:
    for concept, count in sorted(expected.spread.items()):
        if count >= _LEADING * len(expected.wordings) and concept not in lacking | expected.question.concepts:
            point = _point(expected, concept)
            if point and all(point.share_in(wording) > 0 for wording in expected.wordings):
                yield point


def omissions(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    # Each word that is new here may be the point in other words.
    new = sum(expected.is_new(each) and not expected.knowledge.mentions(each) for each in answer.concepts)
    ample = len(expected.wordings) >= _AMPLE
    for point in core_points(expected, answer.concepts):
        share = point.share_in(answer)
        gone = share <= _TRACE and sum(point.words.values()) >= (1 if ample else 2) + new / 2
        headless = ample and not new and _is_headword(expected, point.concept)
        if share <= 2 * _TRACE or point.concept in expected.core_concepts:
            proof = Proof.ALWAYS if gone or headless else Proof.HINT
            message = f"no longer says {quoted(point.text)}"
            yield Difference(Sign.OMISSION, point.concept, proof, message, point.text, "", frozenset(point.words))


def _is_headword(expected: Expectation, concept: str) -> bool:
    """Whether the sources and every wording have it, mostly to open a clause, as an instruction does: "Revoke it"."""
    opens = sum(
        wording.clauses[term.clause].terms[0] is term and wording.clauses[term.clause].text.startswith(term.text)
        for wording, term in expected.mentions(concept)
    )
    return concept in expected.core_concepts and expected.knowledge.mentions(concept) and expected.is_usual(opens)


def _point(expected: Expectation, concept: str) -> Point | None:
    inside: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    texts = []
    for wording in expected.wordings:
        clauses = [clause for clause in wording.clauses if concept in clause.concepts]
        phrases = {(term.clause, term.phrase) for term in wording.by_concept.get(concept, ())}
        inside.update({term.concept for term in wording.terms if (term.clause, term.phrase) in phrases})
        anywhere.update({term.concept for term in wording.terms if (term.clause, term.phrase) not in phrases})
        texts += [clause.text for clause in clauses if not clause.is_manners]
    words = {
        each: count / len(expected.wordings)
        for each, count in inside.items()
        if count >= _OWN * (count + anywhere[each]) and each not in expected.question.concepts
    }
    return Point(concept, texts[0], words) if expected.is_usual(len(texts)) else None

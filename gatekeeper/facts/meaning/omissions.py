"""A point that every approved wording makes, and the answer does not.

One missing word proves little, since there is always another way to say it. So a point is known by all the words
that the wordings use for it and for nothing else, and is dropped only when next to none of them is left.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import filterfalse
from typing import NamedTuple

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation, uses
from gatekeeper.facts.meaning.statement import Statement

# The share of a word's uses that must fall within a point for it to be one of the point's own.
_OWN = 0.75
# The share of a point's words that may turn up by chance in an answer that does not make it.
_TRACE = 0.15


class Point(NamedTuple):
    # Its leading concept, and a clause that makes it.
    concept: str
    text: str
    # For each of its own concepts, the share of the wordings that use it.
    words: dict[str, float]

    def share_in(self, statement: Statement) -> float:
        found = sum(weight for concept, weight in self.words.items() if concept in statement.by_concept)
        return found / sum(self.words.values())


def omissions(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    if not (points := [*core_points(expected, besides=answer.concepts)]):
        return
    new = _new_words(expected, answer)
    is_telling = expected.is_ample or expected.never_varied
    is_off_topic = answer.concepts.isdisjoint(expected.spread) and not any(map(answer.known.supports, expected.values))
    for point in points:
        share = point.share_in(answer)
        is_core = point.concept in expected.core_concepts
        # What no source on the subject says is likely to be small talk.
        is_idle = expected.knowledge and not any(line.statement.has(point.concept) for line in expected.background)
        if is_idle or (share > 2 * _TRACE and not is_core):
            continue
        is_gone = share <= _TRACE and sum(point.words.values()) >= (1 if is_telling else 2) + new / 2
        is_missed = is_core and is_telling and (is_off_topic or (not new and _counts_alone(expected, point.concept)))
        message = f"no longer says {quoted(point.text)}"
        proof = Proof.ALWAYS if is_gone or is_missed else Proof.HINT
        yield Difference(Sign.OMISSION, point.concept, proof, message, point.text, "", frozenset(point.words))


def _new_words(expected: Expectation, answer: Statement) -> int:
    """A new word may be the point in other words, unless this agent always finds that many."""
    most = _most_in_a_sentence(expected, answer, uses_at_most=0)
    return max(0, most - expected.once(_usual_new_words)) if most and expected.is_ample else most


def _usual_new_words(expected: Expectation) -> int:
    counts = sorted(_most_in_a_sentence(expected, wording, uses_at_most=1) for wording in expected.wordings)
    return counts[len(counts) // 2]


def _most_in_a_sentence(expected: Expectation, statement: Statement, uses_at_most: int) -> int:
    rare = [each for each in statement.concepts - expected.question.concepts if expected.spread[each] <= uses_at_most]
    unheard = set(filterfalse(expected.knowledge.mentions, rare))
    by_sentence: dict[int, set[str]] = {}
    for clause in statement.clauses if unheard else ():
        if not clause.is_manners:
            by_sentence.setdefault(clause.sentence, set()).update(unheard & clause.concepts)
    return max(map(len, by_sentence.values()), default=0)


def core_points(expected: Expectation, besides: Collection[str] = ()) -> Iterator[Point]:
    for concept in expected.once(_leading):
        if concept not in besides and (point := expected.once(_core_point, concept)):
            yield point


def _leading(expected: Expectation) -> list[str]:
    usual = {concept for concept, count in expected.spread.items() if expected.is_usual(count)}
    return sorted(usual - expected.question.concepts)


def _core_point(expected: Expectation, concept: str) -> Point | None:
    point = _point(expected, concept)
    is_core = point and all(concept in wording.concepts or point.share_in(wording) for wording in expected.wordings)
    return point if is_core else None


def _point(expected: Expectation, concept: str) -> Point | None:
    inside: list[str] = []
    texts, extents = [], []
    for wording in expected.wordings:
        places = wording.by_concept.get(concept, ())
        phrases = {(term.clause, term.phrase) for term in places}
        extents.append((wording.by_concept, phrases))
        if places:
            clauses = [wording.clauses[at] for at in sorted({term.clause for term in places})]
            inside += {term.concept for each in clauses for term in each.terms if (term.clause, term.phrase) in phrases}
            texts += [clause.text for clause in clauses if not clause.is_manners][:1]
    if not expected.is_usual(len(texts)):
        return None

    def is_own(word: str, count: int) -> bool:
        outside = {
            at
            for at, (by_concept, phrases) in enumerate(extents)
            for term in by_concept.get(word, ())
            if (term.clause, term.phrase) not in phrases
        }
        return count >= _OWN * (count + len(outside))

    asked = expected.question.concepts
    counts = ((word, count) for word, count in Counter(inside).items() if word not in asked)
    words = {word: count / len(expected.wordings) for word, count in counts if is_own(word, count)}
    return Point(concept, texts[0], words) if words else None


def _counts_alone(expected: Expectation, concept: str) -> bool:
    """A word such as "only", or one from the sources that gives an order or a ban: "Revoke it", "no swimming"."""
    approved = uses(expected.wordings, concept)
    if all((concept, use.term.polarity < 0) in use.statement.lexicon.weighty for use in approved):
        return True
    opens = sum(use.term.first == 0 or use.term.polarity < 0 for use in approved)
    return expected.is_ample and expected.is_usual(opens) and expected.knowledge.mentions(concept)

"""A word that gave way to one that rules it out: "high" for "low", "evening" for "morning"."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses
from gatekeeper.facts.meaning.statement import Statement

# How many words may part "high" from the "price" that it describes.
_DESCRIBES = 4
# How many words must be left as they were, to show that one took the place of another.
_FRAME = 3


def rival_words(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    rivals = answer.lexicon.rivals
    for concept in sorted(answer.concepts & rivals.keys()):
        for rival in sorted(rivals[concept] & expected.spread.keys()):
            for new in uses([answer], concept):
                if new.term.polarity >= 0 and (old := _replaced(expected, new, rival) or _moved(expected, new, rival)):
                    yield became(Sign.RIVAL, rival, Proof.OFTEN, old.term.text, new.term.text, frozenset({rival}))


def _replaced(expected: Expectation, new: Use, rival: str) -> Use | None:
    """The old word is gone, and the new one was never there."""
    if rival in new.statement.concepts or new.term.concept in expected.spread:
        return None
    sourced = expected.background_concepts
    is_borne_out = rival in sourced and new.term.concept not in sourced and expected.is_usual(expected.spread[rival])
    approved = uses(expected.wordings, rival) if is_borne_out or rival in expected.core_concepts else []
    # "Must" and "before" are everywhere, and rivals only when said of the same thing.
    lexicon = new.statement.lexicon
    if rival in lexicon.light_verbs or any(use.term.text.lower() in lexicon.prepositions for use in approved):
        approved = [use for use in approved if use.clause.concepts & new.clause.concepts]
    return next(iter(approved), None)


def _moved(expected: Expectation, new: Use, rival: str) -> Use | None:
    """Both words may be there, but the thing that was "high" is now "low"."""
    thing = _described(new)
    approved = [use for use in uses(expected.wordings, rival) if _described(use) == thing]
    if not thing or 2 * len(approved) <= len(expected.wordings):
        return None
    either_way = uses(expected.wordings, new.term.concept) + uses([new.statement], rival)
    return None if thing in map(_described, either_way) else approved[0]


def _described(use: Use) -> str | None:
    """The nearest other concept in its phrase; of two as near, the later."""
    term = use.term
    others = (
        each for each in reversed(use.clause.terms) if each.phrase == term.phrase and each.concept != term.concept
    )
    nearest = min(others, key=lambda each: abs(each.first - term.first - 1), default=None)
    return nearest.concept if nearest and abs(nearest.first - term.first) <= _DESCRIBES else None


def replaced_words(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A term of the trade with an unheard-of one in its very place, or "may" in the place of "must"."""
    lexicon = answer.lexicon
    for concept in sorted(expected.core_concepts - expected.question.concepts):
        is_duty = concept in lexicon.light_verbs and concept in lexicon.rivals
        if answer.has(concept) or (lexicon.is_listed(concept) and not is_duty):
            continue
        approved = uses(expected.wordings, concept)
        found = (words for old in approved for words in _in_place_of(old, answer))
        if is_duty:
            new = next((words for words in found if words in lexicon.weakeners), "")
        else:
            new = next((words for words in found if _is_unheard_of(expected, answer, words)), "")
        proof = Proof.ALWAYS if new else Proof.HINT
        yield became(Sign.RIVAL, concept, proof, approved[0].term.text, new, frozenset({concept}))


def _in_place_of(old: Use, answer: Statement) -> Iterator[str]:
    """The word or two that stand where it stood, in a clause that is otherwise the same."""
    before, after = old.clause.words[: old.term.first], old.clause.words[old.term.last + 1 :]
    if len(before + after) < _FRAME and len(old.statement.terms) > 1:
        return
    for clause in answer.clauses:
        words, end = clause.words, len(clause.words) - len(after)
        if 0 < end - len(before) <= 2 and words[: len(before)] == before and words[end:] == after:
            yield " ".join(words[len(before) : end])


def _is_unheard_of(expected: Expectation, answer: Statement, words: str) -> bool:
    concepts = answer.concepts.intersection(map(answer.lexicon.concept, words.split()))
    return any(expected.is_new(concept) for concept in concepts)

"""Two things that have changed places. No parser is needed: what belongs together stands together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation, terms_stating
from gatekeeper.facts.meaning.statement import Statement, Term
from gatekeeper.facts.value import Value

# Pairs grow as the square, so a very long answer is judged on this many of its values and their mentions.
_MOST = 24
# In words that always lean the same way: more than one such word must have crossed over.
_CROSSED = 1.2
# Shared words such as "costs" lean to whatever is named first, so a few cross in any rewording.
_CROSSED_TO_KEPT = 3
_MOVED = 1.0
_DENIAL = "not"


def swapped_values(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each word leans to the nearer of two values. After a swap, the words lean the other way."""
    given = [value for value in expected.values if value in answer.known][:_MOST]
    for one, other in combinations(given, 2):
        if one.kind is not other.kind:
            continue
        crossed, kept = _crossings(expected, answer, one, other)
        if crossed > kept:
            plain = crossed >= _CROSSED and crossed >= _CROSSED_TO_KEPT * kept
            about = frozenset({f"#{one.normal}", f"#{other.normal}"})
            yield _swap(one.text, other.text, about, Proof.OFTEN if plain else Proof.HINT)


def _crossings(expected: Expectation, answer: Statement, one: Value, other: Value) -> tuple[float, float]:
    approved = [leanings for wording in expected.wordings if (leanings := _leanings(wording, one, other))]
    if not expected.is_usual(len(approved)):
        return 0, 0
    usual: Counter[str] = Counter()
    for leanings in approved:
        usual.update(leanings)
    agreement = [usual[word] * lean / len(approved) for word, lean in _leanings(answer, one, other).items()]
    return -sum(each for each in agreement if each < 0), sum(each for each in agreement if each > 0)


def _leanings(statement: Statement, one: Value, other: Value) -> dict[str, int]:
    """For each concept, 1 if it stands nearer to `one` and -1 if nearer to `other`."""
    ones, others = terms_stating(statement, one), terms_stating(statement, other)
    if not (ones and others):
        return {}
    leanings = {}
    for concept, terms in statement.by_concept.items():
        if concept not in (ones[0].concept, others[0].concept):
            lead = _nearness(statement, terms, ones) - _nearness(statement, terms, others)
            if lead:
                leanings[concept] = 1 if lead > 0 else -1
    return leanings


def _nearness(statement: Statement, terms: Sequence[Term], marks: Sequence[Term]) -> int:
    return max((_closeness(statement, term, mark) for term in terms[:_MOST] for mark in marks[:_MOST]), default=0)


def _closeness(statement: Statement, term: Term, mark: Term) -> int:
    if term.sentence != mark.sentence:
        return 0
    if term.clause != mark.clause:
        return 2 if term.clause + 1 == mark.clause and statement.clauses[term.clause].leads_in else 1
    if term.phrase != mark.phrase:
        return 2
    return 4 if term.first == mark.last + 1 and mark.value else 3


def swapped_subjects(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each of two things has moved towards a value or a denial that was the other's, and away from its own."""
    marked = [(statement, _marks(statement)) for statement in (answer, *expected.wordings)]
    shared = [mark for mark in marked[0][1] if expected.is_usual(sum(mark in marks for _, marks in marked[1:]))]
    gained, lost = {}, {}
    for concept in sorted(expected.core_concepts & answer.concepts)[:_MOST] if len(shared) > 1 else ():
        moves = {}
        for mark in shared[:_MOST]:
            now, *then = (
                min(3, _nearness(each, each.by_concept[concept], marks[mark]))
                for each, marks in marked
                if mark in marks
            )
            moves[mark] = now - sum(then) / len(then)
        gained[concept] = {mark for mark, move in moves.items() if move >= _MOVED}
        lost[concept] = {mark for mark, move in moves.items() if move <= -_MOVED}
    for one, other in combinations(gained, 2):
        if gained[one] & lost[other] and gained[other] & lost[one]:
            texts = (answer.by_concept[concept][0].text for concept in (one, other))
            yield _swap(*texts, frozenset({one, other, *gained[one], *gained[other]}), Proof.OFTEN)


def _marks(statement: Statement) -> dict[str, list[Term]]:
    marks: dict[str, list[Term]] = {}
    for term in statement.terms:
        if term.value or term.polarity < 0:
            marks.setdefault(term.concept if term.value else _DENIAL, []).append(term)
    return marks


def _swap(one: str, other: str, about: frozenset[str], proof: Proof) -> Difference:
    return Difference(Sign.SWAP, "", proof, f"{one} and {other} changed places", one, other, about)

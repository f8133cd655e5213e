"""Two things that have changed places. No parser is needed: what belongs together stands together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import combinations, pairwise

from gatekeeper.facts.meaning.clauses import Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.tokens import concept_of
from gatekeeper.facts.value import Value

# Pairs grow as the square, so a very long answer is judged on this many of its values and words.
_MOST = 24
# In words that always lean the same way: more than one such word must have crossed over.
_CROSSED = 1.2
# Shared words such as "costs" lean to whatever is named first, so a few cross in any rewording.
_CROSSED_TO_KEPT = 2
# The most terms in a heading.
_HEADING = 2
_DENIAL = "not"


class Nearness(IntEnum):
    APART = 0
    SENTENCE = 1
    CLAUSE = 2
    PHRASE = 3
    # The noun that a value counts: "4 bedrooms".
    NEXT = 4


def swapped_values(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each word leans to the nearer of two values. After a swap, the words lean the other way."""
    given = [value for value in expected.values if answer.stating(value)][:_MOST]
    pairs = [(one, other) for one, other in combinations(given, 2) if one.kind is other.kind]
    paired = {value for pair in pairs for value in pair}
    now, *then = ({each: _near(said, said.stating(each)) for each in paired} for said in (answer, *expected.wordings))
    for one, other in pairs:
        approved = [_leanings(near, one, other) for near in then if near[one] and near[other]]
        if not expected.is_usual(len(approved)):
            continue
        leanings = _leanings(now, one, other).items()
        agreement = [lean * sum(each.get(word, 0) for each in approved) / len(approved) for word, lean in leanings]
        crossed, kept = -sum(each for each in agreement if each < 0), sum(each for each in agreement if each > 0)
        if crossed > kept:
            proof = Proof.OFTEN if crossed >= max(_CROSSED, _CROSSED_TO_KEPT * kept) else Proof.HINT
            yield _swap(one.text, other.text, frozenset(map(concept_of, (one, other))), proof)


def _leanings(near: dict[Value, Counter[str]], one: Value, other: Value) -> dict[str, int]:
    """For each concept, 1 if it stands nearer to `one` and -1 if nearer to `other`."""
    leanings = dict.fromkeys(near[one] - near[other], 1) | dict.fromkeys(near[other] - near[one], -1)
    return {concept: lean for concept, lean in leanings.items() if concept not in map(concept_of, (one, other))}


def swapped_subjects(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each of two things has moved towards a value or a denial that was the other's, and away from its own."""
    if len(marks := _marks(answer)) < 2:
        return
    approved = [(wording, _marks(wording)) for wording in expected.wordings]
    subjects = sorted(expected.core_concepts & answer.concepts)[:_MOST]
    gained: dict[str, set[str]] = {concept: set() for concept in subjects}
    lost: dict[str, set[str]] = {concept: set() for concept in subjects}
    for mark in list(marks)[:_MOST]:
        now = _near(answer, marks[mark], Nearness.PHRASE)
        then = [_near(wording, its[mark], Nearness.PHRASE) for wording, its in approved if mark in its]
        for concept in subjects if expected.is_usual(len(then)) else ():
            steps = now[concept] - sum(near[concept] for near in then) / len(then)
            if abs(steps) >= 1:
                (gained if steps > 0 else lost)[concept].add(mark)
    for one, other in combinations(subjects, 2):
        if gained[one] & lost[other] and gained[other] & lost[one]:
            about = frozenset({one, other, *gained[one], *gained[other]})
            yield _swap(answer.by_concept[one][0].text, answer.by_concept[other][0].text, about, Proof.OFTEN)


def swapped_ends(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A journey or span turned round: "from Boston to Denver" for "from Denver to Boston"."""
    for clause in answer.clauses:
        ends = [Use(answer, term) for term in clause.terms if term.value or term.is_name]
        for one, other in pairwise(ends):
            first, second = (
                {use.word_before for use in uses(expected.wordings, end.term.concept)} for end in (one, other)
            )
            if second and other.word_before in (answer.lexicon.directions & first) - second - {one.word_before}:
                about = frozenset({one.term.concept, other.term.concept})
                yield _swap(other.term.text, one.term.text, about, Proof.OFTEN)


def _marks(statement: Statement) -> dict[str, list[Term]]:
    marks = {concept: terms for concept, terms in statement.by_concept.items() if terms[0].value}
    denied = [term for term in statement.terms if term.polarity < 0 and not term.value]
    return marks | {_DENIAL: denied[:_MOST]} if denied else marks


def _near(statement: Statement, marks: Sequence[Term], at_most: Nearness = Nearness.NEXT) -> Counter[str]:
    """How near each concept comes to any of these terms."""
    near: Counter[str] = Counter()
    for mark in marks:
        for term in _heading_above(statement, mark):
            near[term.concept] = max(near[term.concept], Nearness.CLAUSE)
        for term in statement.by_sentence[mark.sentence]:
            near[term.concept] = max(near.get(term.concept, 0), min(at_most, _nearness(statement, term, mark)))
    return near


def _heading_above(statement: Statement, mark: Term) -> Sequence[Term]:
    """A short line with no value and no full stop names what the next line is about."""
    terms = statement.by_sentence.get(mark.sentence - 1, ())
    if not 0 < len(terms) <= _HEADING or any(term.value for term in terms):
        return ()
    return () if statement.reading.sentences[mark.sentence - 1].text[-1] in ".!?" else terms


def _nearness(statement: Statement, term: Term, mark: Term) -> Nearness:
    if term.clause != mark.clause:
        leads_in = term.clause + 1 == mark.clause and statement.around(term).leads_in
        return Nearness.CLAUSE if leads_in else Nearness.SENTENCE
    if term.phrase != mark.phrase:
        return Nearness.CLAUSE
    return Nearness.NEXT if term.first == mark.last + 1 else Nearness.PHRASE


def _swap(one: str, other: str, about: frozenset[str], proof: Proof) -> Difference:
    return Difference(Sign.SWAP, "", proof, f"{one} and {other} changed places", one, other, about)

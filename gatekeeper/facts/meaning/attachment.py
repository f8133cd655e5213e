"""Two things that have changed places. No parser is needed: what belongs together stands together."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, pairwise, product

from gatekeeper.facts.meaning.clauses import Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.tokens import concept_of
from gatekeeper.facts.value import Kind, Value, distinct

# Pairs grow as the square, so a very long answer is judged on this many of its values and words.
_MOST = 24
# In words that always lean the same way: about one such word must have crossed over.
_CROSSED = 0.8
# Shared words such as "costs" lean to whatever is named first, so a few cross in any rewording.
_CROSSED_TO_KEPT = 2
# The most terms in a heading.
_HEADING = 2
_DENIAL = "not"
# How near two terms stand: what they share, or that one is the noun that the other counts, as in "4 bedrooms".
_SENTENCE, _CLAUSE, _PHRASE, _NEXT = 1, 2, 3, 4

# By concept.
Nearness = dict[str, int]


def swapped_values(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each word leans to the nearer of two values. After a swap, the words lean the other way."""
    given = [value for value in expected.values if answer.stating(value)][:_MOST]
    pairs = [(one, other) for one, other in combinations(given, 2) if one.kind is other.kind]
    now = {value: _near(answer, answer.stating(value)) for value in {*chain(*pairs)}}
    for one, other in pairs:
        wordings, approved = expected.once(_approved_leanings, one, other)
        if not expected.is_usual(wordings):
            continue
        crossed, kept = _crossed_and_kept(_leanings(now[one], now[other], one, other), approved, wordings)
        if crossed > kept:
            proof = Proof.OFTEN if crossed >= _CROSSED + _CROSSED_TO_KEPT * kept else Proof.HINT
            yield _swap(one.text, other.text, frozenset(map(concept_of, (one, other))), proof)


def swapped_with_sources(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """The same for a core value and one that few wordings give. The sources show where that one belongs."""
    core = [value for value in expected.core_values if value.kind is not Kind.NUMBER and answer.stating(value)]
    for one, other in product(core[:_MOST], distinct(answer.values)[:_MOST]):
        if one.kind is not other.kind or expected.is_usual(sum(other in each.known for each in expected.wordings)):
            continue
        near_one, near_other = (expected.once(_near_in_sources, value) for value in (one, other))
        if near_one and near_other:
            now = _leanings(_near(answer, answer.stating(one)), _near(answer, answer.stating(other)), one, other)
            sourced = _leanings(near_one, near_other, one, other)
            crossed, kept = _crossed_and_kept(now, sourced, 1)
            is_mutual = len({lean for concept, lean in now.items() if lean == -sourced.get(concept, 0)}) == 2
            if is_mutual and crossed > _CROSSED_TO_KEPT * kept:
                yield _swap(one.text, other.text, frozenset(map(concept_of, (one, other))), Proof.OFTEN)


def _near_in_sources(expected: Expectation, value: Value) -> Nearness:
    near: Nearness = {}
    for _, sentence in expected.background:
        for concept, nearness in _near(sentence, sentence.stating(value)).items():
            near[concept] = max(nearness, near.get(concept, 0))
    return near


def _crossed_and_kept(leanings: dict[str, int], approved: dict[str, int], wordings: int) -> tuple[float, float]:
    agreement = [lean * approved.get(concept, 0) / wordings for concept, lean in leanings.items()]
    return -sum(each for each in agreement if each < 0), sum(each for each in agreement if each > 0)


def _approved_leanings(expected: Expectation, one: Value, other: Value) -> tuple[int, dict[str, int]]:
    """How many wordings give both values, and the sum of their leanings."""
    both = zip(expected.once(_near_in_wordings, one), expected.once(_near_in_wordings, other), strict=True)
    leanings = [_leanings(near_one, near_other, one, other) for near_one, near_other in both if near_one and near_other]
    return len(leanings), _summed(leanings)


def _near_in_wordings(expected: Expectation, value: Value) -> list[Nearness]:
    return [_near(wording, wording.stating(value)) for wording in expected.wordings]


def _leanings(near_one: Nearness, near_other: Nearness, one: Value, other: Value) -> dict[str, int]:
    """For each concept, 1 if it stands nearer to `one` and -1 if nearer to `other`."""
    leanings = {concept: 1 for concept, near in near_one.items() if near > near_other.get(concept, 0)}
    leanings |= {concept: -1 for concept, near in near_other.items() if near > near_one.get(concept, 0)}
    leanings.pop(concept_of(one), None)
    leanings.pop(concept_of(other), None)
    return leanings


def swapped_subjects(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """Each of two things has moved towards a value or a denial that was the other's, and away from its own."""
    subjects = sorted(expected.core_concepts & answer.concepts)[:_MOST]
    if len(subjects) < 2 or len(marks := _marks(answer)) < 2:
        return
    gained: dict[str, set[str]] = {}
    lost: dict[str, set[str]] = {}
    for mark in list(marks)[:_MOST]:
        wordings, approved = expected.once(_approved_nearness, mark)
        if not expected.is_usual(wordings):
            continue
        now = _near(answer, marks[mark], _PHRASE)
        for concept in subjects:
            steps = now.get(concept, 0) - approved.get(concept, 0) / wordings
            if abs(steps) >= 1:
                (gained if steps > 0 else lost).setdefault(concept, set()).add(mark)
    for one, other in combinations(sorted(gained.keys() & lost.keys()), 2):
        if gained[one] & lost[other] and gained[other] & lost[one]:
            about = frozenset({one, other, *gained[one], *gained[other]})
            yield _swap(answer.by_concept[one][0].text, answer.by_concept[other][0].text, about, Proof.OFTEN)


def _approved_nearness(expected: Expectation, mark: str) -> tuple[int, Nearness]:
    """How many wordings have the mark, and the sum of how near each concept comes to it there."""
    marked = ((wording, _terms_of(wording, mark)) for wording in expected.wordings)
    nearness = [_near(wording, terms, _PHRASE) for wording, terms in marked if terms]
    return len(nearness), _summed(nearness)


def _summed(counts: Sequence[dict[str, int]]) -> dict[str, int]:
    total: dict[str, int] = {}
    for each in counts:
        for concept, count in each.items():
            total[concept] = total.get(concept, 0) + count
    return total


def swapped_ends(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A journey or span turned round: "from Boston to Denver" for "from Denver to Boston"."""
    for clause in answer.clauses:
        ends = [Use(answer, term) for term in clause.terms if term.value or term.is_name]
        for one, other in pairwise(ends):
            if other.word_before not in answer.lexicon.directions:
                continue
            first, second = (
                {use.word_before for use in uses(expected.wordings, end.term.concept)} for end in (one, other)
            )
            if second and other.word_before in first - second - {one.word_before}:
                about = frozenset({one.term.concept, other.term.concept})
                yield _swap(other.term.text, one.term.text, about, Proof.OFTEN)


def _marks(statement: Statement) -> dict[str, Sequence[Term]]:
    marks = [*(concept for concept, terms in statement.by_concept.items() if terms[0].value), _DENIAL]
    return {mark: terms for mark in marks if (terms := _terms_of(statement, mark))}


def _terms_of(statement: Statement, mark: str) -> Sequence[Term]:
    if mark == _DENIAL:
        return [term for term in statement.terms if term.polarity < 0 and not term.value][:_MOST]
    return statement.by_concept.get(mark, ())


def _near(statement: Statement, marks: Sequence[Term], at_most: int = _NEXT) -> Nearness:
    """How near each concept comes to any of these terms."""
    near: Nearness = {}
    for mark in marks:
        for term in _heading_above(statement, mark):
            near[term.concept] = max(near.get(term.concept, 0), _CLAUSE)
        for term in statement.by_sentence[mark.sentence]:
            if term.clause != mark.clause:
                leads_in = term.clause + 1 == mark.clause and statement.clauses[term.clause].leads_in
                nearness = _CLAUSE if leads_in else _SENTENCE
            elif term.phrase != mark.phrase:
                nearness = _CLAUSE
            else:
                nearness = at_most if term.first == mark.last + 1 else _PHRASE
            if nearness > near.get(term.concept, 0):
                near[term.concept] = nearness
    return near


def _heading_above(statement: Statement, mark: Term) -> Sequence[Term]:
    """A short line with no value and no full stop names what the next line is about."""
    terms = statement.by_sentence.get(mark.sentence - 1, ())
    if not 0 < len(terms) <= _HEADING or statement.reading.sentences[mark.sentence - 1].text[-1] in ".!?":
        return ()
    return () if any(term.value for term in terms) else terms


def _swap(one: str, other: str, about: frozenset[str], proof: Proof) -> Difference:
    return Difference(Sign.SWAP, "", proof, f"{one} and {other} changed places", one, other, about)

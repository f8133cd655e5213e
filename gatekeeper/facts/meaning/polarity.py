"""Something affirmed that was denied, or the reverse."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gatekeeper.facts.meaning.clauses import Polarity
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Clause, Statement, Term

_NO_MATCH = -1.0


def flips(expected: Expectation, answer: Statement, sources: Sequence[Statement]) -> Iterator[Difference]:
    """`sources` may bear out the approved wordings, or a term that they seem to contradict."""
    for term in answer.terms:
        clause = answer.clauses[term.clause]
        if not term.polarity or term.value or not (found := _contradicted(expected, sources, answer, term)):
            continue
        before, is_plain = found
        is_plain = is_plain and not (clause.is_manners or _has_only_moved(expected, sources, answer, term, before))
        message = f"{quoted(before.text)} became {quoted(clause.text)}"
        proof = Proof.OFTEN if is_plain else Proof.HINT
        yield Difference(Sign.FLIP, "", proof, message, before.text, clause.text, before.concepts)
    yield from _flipped_opening(expected, answer)
    denials = Counter(concept for wording in expected.wordings for concept in wording.denied)
    usual = {concept for concept, count in denials.items() if expected.is_usual(count)}
    if answer.denied - denials.keys() or usual - answer.denied:
        yield Difference(Sign.FLIP, "", Proof.HINT, "")


def _uses(statements: Iterable[Statement], concept: str, polarity: int) -> list[tuple[Statement, Term]]:
    return [
        (each, term) for each in statements for term in each.by_concept.get(concept, ()) if term.polarity == polarity
    ]


def _contradicted(
    expected: Expectation, sources: Sequence[Statement], answer: Statement, term: Term
) -> tuple[Clause, bool] | None:
    """The approved clause that says the opposite, if it is a closer match than any that says the same."""
    opposed = _uses(expected.wordings, term.concept, -term.polarity)
    if not opposed:
        return None
    agreeing = _uses((*expected.wordings, *sources), term.concept, term.polarity)
    is_usual = expected.is_usual(len({id(each) for each, _ in opposed}))
    if not is_usual and (agreeing or not _uses(sources, term.concept, -term.polarity)):
        return None
    wording, other = max(opposed, key=lambda use: _match(answer, term, *use))
    against = _match(answer, term, wording, other)
    # The answer may say both: "it costs $60, but there is no fee in the last month".
    twins = (twin for twin in answer.by_concept[term.concept] if twin.polarity != term.polarity)
    rivals = [
        *(_match(answer, term, *use) for use in agreeing),
        *(_match(answer, twin, wording, other) for twin in twins),
    ]
    if against <= max(rivals, default=_NO_MATCH):
        return None
    speaks_for_itself = term.concept not in answer.lexicon.light_verbs and (
        term.concept in answer.lexicon.two_sided
        or (is_usual and term.concept in expected.core_concepts | expected.question.concepts)
    )
    return wording.clauses[other.clause], against > 0 or speaks_for_itself


def _has_only_moved(
    expected: Expectation, sources: Sequence[Statement], answer: Statement, term: Term, before: Clause
) -> bool:
    """Whether the other side denies something about the same things, in words of its own."""
    if term.polarity is Polarity.DENIED:
        denial, others = answer.clauses[term.clause], [*expected.wordings, *sources]
    else:
        denial, others = before, [answer]
    things = denial.concepts - answer.lexicon.light_verbs - {term.concept}
    for each in others:
        for clause in each.clauses:
            affirms = any(use.concept == term.concept and use.polarity > 0 for use in clause.terms)
            if (
                clause.denies
                and not affirms
                and 2 * len(things & clause.concepts) >= max(1, min(len(things), len(clause.concepts)))
            ):
                return True
    return False


def _match(one: Statement, term: Term, other: Statement, twin: Term) -> float:
    """How much company two uses of a concept share."""
    return len(one.clauses[term.clause].concepts & other.clauses[twin.clause].concepts) - 1


def _flipped_opening(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    openings = [wording.opening for wording in expected.wordings]
    opposite = Polarity(-answer.opening)
    if answer.opening and answer.opening not in openings and 3 * openings.count(opposite) >= len(openings) > 0:
        before, after = expected.wordings[openings.index(opposite)].clauses[0].text, answer.clauses[0].text
        yield Difference(Sign.FLIP, "", Proof.OFTEN, f"{quoted(before)} became {quoted(after)}", before, after)

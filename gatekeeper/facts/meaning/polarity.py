"""Something affirmed that was denied, or the reverse."""

from collections.abc import Iterable, Iterator

from gatekeeper.facts.meaning.clauses import Polarity
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Clause, Statement, Term

_NO_MATCH = -1.0


def flips(expected: Expectation, answer: Statement, sources: Iterable[Statement]) -> Iterator[Difference]:
    """`sources` may bear a term out that the approved wordings seem to contradict."""
    references = [*expected.wordings, *sources]
    for clause in answer.clauses:
        if answer.lexicon.manners.among(clause.words):
            continue
        for term in clause.terms:
            if term.polarity and not term.value and (before := _contradicted(expected, references, answer, term)):
                message = f"{quoted(before.text)} became {quoted(clause.text)}"
                yield Difference(Sign.FLIP, "", Proof.OFTEN, message, before.text, clause.text, before.concepts)
                break
    yield from _flipped_opening(expected, answer)


def _contradicted(expected: Expectation, references: list[Statement], answer: Statement, term: Term) -> Clause | None:
    """The approved clause that says the opposite, if that is a closer match than any that says the same."""
    opposed = [(each, other) for each, other in expected.mentions(term.concept) if other.polarity == -term.polarity]
    if not expected.is_usual(len({id(each) for each, _ in opposed})):
        return None
    against, wording, other = max(((_match(answer, term, *pair), *pair) for pair in opposed), key=lambda row: row[0])
    if term.concept in answer.lexicon.light_verbs and against < 1:
        return None
    agreeing = (
        _match(answer, term, each, same)
        for each in references
        for same in each.by_concept.get(term.concept, ())
        if same.polarity == term.polarity
    )
    # The answer may say both: "it costs $60, but there is no fee in the last month".
    restated = (
        _match(answer, twin, wording, other)
        for twin in answer.by_concept[term.concept]
        if twin.polarity != term.polarity
    )
    return wording.clauses[other.clause] if against > max((*agreeing, *restated), default=_NO_MATCH) else None


def _match(one: Statement, term: Term, other: Statement, twin: Term) -> float:
    """How much company two uses of a concept share."""
    return len(one.clauses[term.clause].concepts & other.clauses[twin.clause].concepts) - 1


def _flipped_opening(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    openings = [wording.opening for wording in expected.wordings]
    opposite = Polarity(-answer.opening)
    if answer.opening and answer.opening not in openings and 3 * openings.count(opposite) >= len(openings) > 0:
        before, after = expected.wordings[openings.index(opposite)].clauses[0].text, answer.clauses[0].text
        yield Difference(Sign.FLIP, "", Proof.OFTEN, f"{quoted(before)} became {quoted(after)}", before, after)

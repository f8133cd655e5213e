"""A new claim that nothing supports."""

from collections.abc import Iterator, Sequence

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Clause, Statement


def additions(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    for clause in answer.clauses:
        if clause.supposes or answer.lexicon.manners.among(clause.words):
            continue
        if _is_unsupported(expected, answer, clause, passages):
            message = f"new claim, not in the sources: {quoted(clause.text)}"
            yield Difference(Sign.ADDITION, "", Proof.OFTEN, message, "", clause.text, clause.concepts)


def _is_unsupported(expected: Expectation, answer: Statement, clause: Clause, passages: Sequence[Statement]) -> bool:
    new = {term.concept for term in clause.terms if not term.value and expected.is_new(term.concept)}
    if not new:
        return False
    grounds = [*passages, *(line.statement for line in expected.knowledge.related(clause.concepts))]
    backing = max(grounds, key=lambda each: len(clause.concepts & each.by_concept.keys()), default=None)
    if backing and len(clause.concepts & backing.by_concept.keys()) >= min(2, len(clause.concepts)):
        new -= backing.concepts
    new = new.difference(*(line.statement.concepts for line in expected.background))
    favours = answer.lexicon.favours
    if any(
        term.concept in new and term.polarity and (term.concept, term.polarity < 0) in favours for term in clause.terms
    ):
        return True
    return len(new) >= 2 and 2 * len(new) >= len(clause.concepts) and answer.lexicon.undertakings.among(clause.words)

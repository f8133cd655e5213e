"""A name that gave way to another or went missing, and a word that gave way to its rival."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Clause, Statement, Term
from gatekeeper.facts.value import Kind

# How many words may part "high" from the "price" that it describes.
_DESCRIBES = 4


def changed_names(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    newcomers = [term for term in answer.terms if term.is_name and term.concept not in expected.spread]
    for concept, (before, clause) in core_names(expected).items():
        if concept in answer.concepts or concept in answer.stems:
            continue
        about = frozenset(term.concept for term in clause.terms if term.text in before)
        if newcomers:
            new = max(newcomers, key=lambda term: len(clause.concepts & answer.clauses[term.clause].concepts))
            after = _whole_name(answer, new)
            yield Difference(Sign.NAME, concept, Proof.OFTEN, f"{before} became {after}", before, after, about)
        if not about & answer.concepts and concept not in expected.question.concepts:
            yield Difference(Sign.OMISSION, concept, Proof.ALWAYS, f"{before} is no longer named", before, "", about)


def core_names(expected: Expectation) -> dict[str, tuple[str, Clause]]:
    """For each word of a name that every wording gives, the whole name and a clause that has it."""
    names = {}
    for concept in sorted(expected.core_concepts) if Kind.NAME not in expected.varies else ():
        named = [(wording, term) for wording, term in expected.mentions(concept) if term.is_name]
        if expected.is_usual(len(named)):
            wording, term = named[0]
            names[concept] = _whole_name(wording, term), wording.clauses[term.clause]
    return names


def _whole_name(statement: Statement, term: Term) -> str:
    names = (value.text for value in statement.reading.values if value.kind is Kind.NAME)
    return next((name for name in names if term.text in name), term.text)


def rival_words(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """ "High" for "low", or "evening" for "morning", said of the same thing."""
    for term in answer.terms:
        for rival in sorted(answer.lexicon.rivals.get(term.concept, frozenset()) & expected.spread.keys()):
            if term.polarity >= 0 and (before := _displaced(expected, answer, term, rival)):
                message = f"{quoted(before.text)} became {quoted(term.text)}"
                yield Difference(Sign.RIVAL, rival, Proof.OFTEN, message, before.text, term.text, frozenset({rival}))


def _displaced(expected: Expectation, answer: Statement, term: Term, rival: str) -> Term | None:
    mentions = expected.mentions(rival)
    sourced = frozenset().union(*(line.statement.concepts for line in expected.background))
    held = rival in expected.core_concepts or (
        rival in sourced and expected.is_usual(expected.spread[rival]) and term.concept not in sourced
    )
    if held and rival not in answer.concepts and term.concept not in expected.spread:
        return mentions[0][1]
    subject = _described(answer, term)
    alike = [other for wording, other in mentions if _described(wording, other) == subject]
    if not subject or 2 * len(alike) <= len(expected.wordings):
        return None
    said_before = any(_described(*pair) == subject for pair in expected.mentions(term.concept))
    said_still = any(_described(answer, other) == subject for other in answer.by_concept.get(rival, ()))
    return None if said_before or said_still else alike[0]


def _described(statement: Statement, term: Term) -> str | None:
    """The nearest other concept in its phrase; of two as near, the later."""
    gaps = {
        other.concept: abs(other.first - term.first - 0.6)
        for other in statement.clauses[term.clause].terms
        if other.phrase == term.phrase and other.concept != term.concept
    }
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] <= _DESCRIBES else None

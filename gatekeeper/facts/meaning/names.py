"""A name that gave way to another or went missing."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind

_MOST_NEWCOMERS = 24


def changed_names(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    newcomers = [Use(answer, term) for term in answer.terms if term.is_name and term.concept not in expected.spread]
    del newcomers[_MOST_NEWCOMERS:]
    for old in expected.once(core_names):
        concept = old.term.concept
        if answer.has(concept):
            continue
        before = whole_name(old)
        if any(_abbreviates(before, whole_name(use)) for use in newcomers):
            continue
        about = frozenset(term.concept for term in old.clause.terms if term.text in before)
        if newcomers:
            new = max(newcomers, key=lambda use: len(old.clause.concepts & use.clause.concepts))
            after = whole_name(new)
            yield Difference(Sign.NAME, concept, Proof.OFTEN, f"{before} became {after}", before, after, about)
        # A name may be shortened, and one that the question gave need not be repeated.
        if not about & answer.concepts and concept not in expected.question.concepts:
            yield Difference(Sign.OMISSION, concept, Proof.ALWAYS, f"{before} is no longer named", before, "", about)


def _abbreviates(one: str, other: str) -> bool:
    """As "GB" does "Great Britain", and "GP" does "GPs"."""
    short, long = sorted((one, other), key=len)
    return long == f"{short}s" or (
        len(short) > 1 and short == "".join(word[0] for word in long.split() if word[0].isupper())
    )


def core_names(expected: Expectation) -> list[Use]:
    """One use of each word that every wording has, and that most write as a name."""
    names = {term.concept for wording in expected.wordings for term in wording.terms if term.is_name}
    concepts = sorted(expected.core_concepts & names) if Kind.NAME not in expected.varies else []
    named = ([use for use in uses(expected.wordings, concept) if use.term.is_name] for concept in concepts)
    return [each[0] for each in named if expected.is_usual(len(each))]


def whole_name(use: Use) -> str:
    names = (value.text for value in use.statement.reading.values if value.kind is Kind.NAME)
    return next((name for name in names if use.term.text in name and name in use.clause.text), use.term.text)

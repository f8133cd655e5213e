"""A new claim that nothing supports.

New words alone prove nothing, since a new style is full of them. They count where they offer a favour, where the
agent undertakes something in them, or where there are so many that the sentence is about something else.
"""

from collections.abc import Iterable, Iterator, Sequence

from gatekeeper.facts.meaning.clauses import Clause, Term
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.lexicon import Sense
from gatekeeper.facts.meaning.statement import Statement

# A sentence with this many words that no source or wording has is no rewording. A name counts double.
_FOREIGN = 5
# A clause is about a sentence of the sources if it shares this many concepts with it, or half of its own.
_SAME_SUBJECT = 3


def additions(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    strangers: dict[int, list[Term]] = {}
    for clause in answer.clauses:
        new = [term for term in clause.terms if not term.value and expected.is_new(term.concept)]
        if clause.supposes or clause.is_manners or not new:
            continue
        grounds = [*passages, *_sources_of(expected, clause)]
        new = [term for term in new if not any(term.concept in ground.concepts for ground in grounds)]
        if new and _offers_favour(expected, answer, clause, grounds):
            yield _new_claim(clause.text, clause.concepts, Proof.OFTEN)
        # Without sources, what the wordings happen not to mention may well be true.
        elif new and (expected.knowledge or passages) and not _gives_approved_value(expected, clause):
            strangers.setdefault(clause.sentence, []).extend(
                t for t in new if not expected.knowledge.mentions(t.concept)
            )
            if 2 * len(new) >= len(clause.concepts):
                promises = len(new) >= 2 and _undertakes(answer, clause)
                yield _new_claim(clause.text, clause.concepts, Proof.OFTEN if promises else Proof.HINT)
    for sentence, terms in strangers.items():
        if terms:
            foreign = sum({term.concept: 1 + term.is_name for term in terms}.values()) >= _FOREIGN
            text, about = answer.reading.sentences[sentence].text, frozenset(term.concept for term in terms)
            yield _new_claim(text, about, Proof.ALWAYS if foreign else Proof.HINT)


def _sources_of(expected: Expectation, clause: Clause) -> Iterator[Statement]:
    for _, sentence in expected.knowledge.related(clause.concepts):
        if len(clause.concepts & sentence.by_concept.keys()) >= min(len(clause.concepts) / 2, _SAME_SUBJECT):
            yield sentence


def _offers_favour(expected: Expectation, answer: Statement, clause: Clause, grounds: Iterable[Statement]) -> bool:
    offered = _favours(answer, clause.terms)
    return bool(
        offered and offered.difference(*(_favours(each, each.terms) for each in (*grounds, *expected.wordings)))
    )


def _favours(statement: Statement, terms: Iterable[Term]) -> set[Sense]:
    return {Sense(term.concept, term.polarity < 0) for term in terms if term.polarity} & statement.lexicon.favours


def _gives_approved_value(expected: Expectation, clause: Clause) -> bool:
    """New words around an approved value are that fact, reworded."""
    return any(term.value and term.value in expected.known for term in clause.terms)


def _undertakes(answer: Statement, clause: Clause) -> bool:
    return bool(_favours(answer, clause.terms)) or (
        not clause.negative and answer.lexicon.undertakings.among(clause.words)
    )


def _new_claim(text: str, about: frozenset[str], proof: Proof) -> Difference:
    return Difference(Sign.ADDITION, "", proof, f"new claim, not in the sources: {quoted(text)}", "", text, about)

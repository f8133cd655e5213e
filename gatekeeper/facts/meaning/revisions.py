"""Sentences of the sources that were edited after an answer was approved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from gatekeeper.facts.meaning.compare import differences
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof, Sign, quoted, unmarked
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import concept_of
from gatekeeper.facts.value import Kind, Value, ValueSet


class Revision(NamedTuple):
    source: str
    old: Statement
    # Empty where the sentence was taken out.
    new: Statement
    # Each value that the source gives here no more, and what it gives in its place.
    retired: dict[Value, Value | None]

    def explains(self, difference: Difference, expected: Expectation, answer: Statement) -> bool:
        """Whether the answer differs from what was approved because it follows this edit."""
        for old, new in self.retired.items():
            said = (each for _, each in expected.held if ValueSet([old]).supports(each))
            is_of_the_new = new and not difference.before and concept_of(new) in unmarked(difference.about)
            if is_of_the_new or not difference.about.isdisjoint(map(concept_of, (old, *said))):
                return is_given(new, answer.known) if new else not (difference.after and difference.is_of_a_value)
        lost, gained = _claims(self.old) - _claims(self.new), _claims(self.new) - _claims(self.old)
        concepts = unmarked(difference.about)
        is_taken_up = not difference.after or not gained.isdisjoint(_claims(answer))
        return not difference.is_of_a_value and is_taken_up and any(each in concepts for each, _ in lost | gained)


def revisions(knowledge: Knowledge, quotes: Mapping[str, Sequence[str]]) -> Iterator[Revision]:
    """`quotes` are the sentences that backed the answer when it was approved, by source."""
    for source, sentences in quotes.items() if knowledge else ():
        for sentence in sentences:
            if not knowledge.has_sentence(source, sentence):
                yield _revision(knowledge, source, knowledge.parse(sentence))


def revised_passages(passages: Knowledge, quotes: Mapping[str, Sequence[str]]) -> Iterator[Revision]:
    """Retrieval may miss a sentence or find its neighbour, so only the same words with other facts are an edit."""
    for revision in revisions(passages, quotes):
        _, old, new, retired = revision
        is_same_sentence = old.concepts == new.concepts and all(retired.values())
        if is_same_sentence and not any(value in passages.values for value in retired):
            yield revision


def is_given(value: Value, values: ValueSet) -> bool:
    """A source in JSON or a table has `fee: 12` where an answer has "$12"."""
    return values.supports(value) if value.kind is Kind.NUMBER else value in values


def outdated(expected: Expectation, answer: Statement, revision: Revision, today: date) -> Iterator[Difference]:
    """What the answer still says, though the edited sentence no longer does."""
    source, old, new, retired = revision
    for value, successor in retired.items():
        if not (is_given(value, answer.known) and is_given(value, expected.known)) or value.kind in expected.varies:
            continue
        now, about = successor.text if successor else "", frozenset({concept_of(value)})
        if successor and is_given(successor, answer.known) and not is_given(successor, expected.known):
            # The old value is still there, for another thing or as what it used to be, so nothing else shows a change.
            message = f"{value.text} became {now}"
            yield Difference(
                Sign.CHANGED, about, message, value.text, now, Proof.TWICE, is_of_a_value=True, follows=source
            )
        else:
            message = f"still gives {value.text}, but {source} " + (f"now says {now}" if now else "no longer does")
            yield Difference(Sign.OUTDATED, about, message, after=value.text, proof=Proof.TWICE, is_of_a_value=True)
    for name in sorted(_names_taken_out(expected, revision) & answer.concepts):
        was = answer.by_concept[name][0].text
        message = f"still names {was}, but {source} now says {quoted(new.text)}"
        yield Difference(Sign.OUTDATED, frozenset({name}), message, after=was, proof=Proof.OFTEN)
    # What the edit turned round, it turned round for the old sentence as well.
    edited = replace(expected, wordings=[new], sources=())
    turned = frozenset().union(*(each.about for each in _turned_words(edited, old, today)))
    for found in _turned_words(edited, answer, today) if turned else ():
        if found.about & turned:
            message = f"still says {quoted(found.after)}, but {source} now says {quoted(found.before)}"
            yield found._replace(sign=Sign.OUTDATED, message=message, before="")


def _names_taken_out(expected: Expectation, revision: Revision) -> set[str]:
    """Those that another name has replaced, and that no source has any more."""
    old, new = ({term.concept for term in each.terms if term.is_name} for each in (revision.old, revision.new))
    return {name for name in old - new if new - old and not expected.is_sourced_word(name)}


def _turned_words(expected: Expectation, statement: Statement, today: date) -> Iterator[Difference]:
    found = differences(expected, statement, today)
    return (each for each in found if each.is_plain and each.sign in CONTRADICTIONS and not each.is_of_a_value)


def _revision(knowledge: Knowledge, source: str, old: Statement) -> Revision:
    new = knowledge.parse("")
    for line in knowledge.related(old.by_concept, 1):
        if 2 * len(old.concepts & line.sentence.concepts) >= len(old.concepts):
            source, new = line.source, knowledge.parse(line.sentence.text)
    arrivals = [value for value in new.values if value not in old.known]
    retired: dict[Value, Value | None] = {}
    for value in (value for value in old.values if value not in new.known):
        successor = next((each for each in arrivals if each.kind is value.kind and each not in retired.values()), None)
        # A sentence that was only split in two has lost a value to its neighbour, not to an edit.
        if successor or value not in knowledge.values:
            retired[value] = successor
    return Revision(source, old, new, retired)


def _claims(statement: Statement) -> set[tuple[str, int]]:
    return {(term.concept, term.polarity) for term in statement.terms if not term.value}

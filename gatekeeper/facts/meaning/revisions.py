"""Sentences of the sources that were edited after an answer was approved."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.names import changed_names
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.tokens import concept_of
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
            said = (each for each in expected.values if ValueSet([old]).supports(each))
            if not difference.about.isdisjoint(map(concept_of, (old, *said))):
                return is_given(new, answer.known) if new else not difference.after or self._is_taken_up(answer)
        lost = {concept for concept, _ in _claims(self.old) - _claims(self.new)}
        if difference.sign is Sign.NAME and difference.after not in self.new.text:
            return False
        return difference.sign not in (Sign.VALUE, Sign.MISSING_VALUE) and not lost.isdisjoint(difference.about)

    def _is_taken_up(self, answer: Statement) -> bool:
        """Whether the answer says what took a value's place, such as "free", and gives no value of its own for it."""
        gained = _claims(self.new) - _claims(self.old)
        kinds = {value.kind for value in self.retired}
        clauses = (answer.around(term) for term in answer.terms if (term.concept, term.polarity) in gained)
        return any(not any(term.value and term.value.kind in kinds for term in each.terms) for each in clauses)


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


def _revision(knowledge: Knowledge, source: str, old: Statement) -> Revision:
    new = knowledge.parse("")
    for line in knowledge.related(old.by_concept)[:1]:
        if 2 * len(old.concepts & line.statement.concepts) >= len(old.concepts):
            source, new = line
    arrivals = [value for value in new.values if value not in old.known]
    retired: dict[Value, Value | None] = {}
    for value in (value for value in old.values if value not in new.known):
        successor = next((each for each in arrivals if each.kind is value.kind and each not in retired.values()), None)
        # A sentence that was only split in two has lost a value to its neighbour, not to an edit.
        if successor or value not in knowledge.values:
            retired[value] = successor
    return Revision(source, old, new, retired)


def outdated(expected: Expectation, answer: Statement, revision: Revision) -> Iterator[Difference]:
    """What the answer still says, though the edited sentence no longer does."""
    source, old, new, retired = revision
    for value, successor in retired.items():
        follows = successor and is_given(successor, answer.known) and not is_given(successor, expected.known)
        is_repeated = is_given(value, answer.known) and is_given(value, expected.known)
        if not is_repeated or value.kind in expected.varies:
            continue
        now = successor.text if successor else ""
        if follows:
            # The old value is still there, for another thing or as what it used to be, so nothing else shows a change.
            message = f"{value.text} became {now}"
            yield Difference(Sign.VALUE, value.normal, Proof.TWICE, message, value.text, now, follows=source)
        else:
            message = f"still gives {value.text}, but {source} " + (f"now says {now}" if now else "no longer does")
            yield Difference(Sign.OUTDATED, value.normal, Proof.TWICE, message, after=value.text)
    edited = expected.narrowed_to([new])
    gained = {concept for concept, _ in _claims(new) - _claims(old)}
    for found in (*flips(edited, answer, ()), *changed_names(edited, answer)) if edited.understands(answer) else ():
        is_old_news = found.sign is Sign.FLIP or (found.sign is Sign.NAME and found.after in old.text)
        if is_old_news and found.proof is Proof.OFTEN and found.about & gained:
            message = f"still says {quoted(found.after)}, but {source} now says {quoted(found.before)}"
            yield found._replace(sign=Sign.OUTDATED, message=message, before="")


def _claims(statement: Statement) -> set[tuple[str, int]]:
    return {(term.concept, term.polarity) for term in statement.terms if not term.value}

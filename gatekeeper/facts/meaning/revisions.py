"""Sentences of the sources that were edited after an answer was approved."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Value


class Revision(NamedTuple):
    source: str
    old: Statement
    # None where the sentence was taken out.
    new: Statement | None
    # The values that the sources gave here, and give no more.
    retired: list[Value]

    def explains(self, difference: Difference, answer: Statement) -> bool:
        """Whether the answer differs from what was approved because it follows this edit."""
        lost = {each for each, _ in _claims(self.old) - _claims(self.new) if each[0] != "#"}
        lost.update(f"#{value.normal}" for value in self.retired)
        gained = [value for value in self.new.values if value not in self.old.known] if self.new else []
        if any(value.text == difference.before for value in self.retired) or any(
            each[0] == "#" for each in difference.about & lost
        ):
            kinds = {value.kind for value in self.retired if f"#{value.normal}" in difference.about}
            due = [value for value in gained if value.kind in kinds]
            return any(value in answer.known for value in due) if due else not difference.after
        return bool(difference.about & lost)


def revisions(knowledge: Knowledge, quotes: Mapping[str, Sequence[str]]) -> Iterator[Revision]:
    for source, sentences in quotes.items():
        for sentence in sentences:
            if knowledge and not knowledge.has_sentence(source, sentence):
                yield _revision(knowledge, source, knowledge.parse(sentence))


def _revision(knowledge: Knowledge, source: str, old: Statement) -> Revision:
    for line in knowledge.related(old.by_concept)[:1]:
        new = line.statement
        if 2 * len(old.concepts & new.concepts) >= len(old.concepts):
            gone = [value for value in old.values if value not in new.known]
            # A sentence that was only split in two has lost a value to its neighbour, not to an edit.
            replaced = {value.kind for value in new.values if value not in old.known}
            retired = [value for value in gone if value.kind in replaced or value not in knowledge.values]
            return Revision(line.source, old, new, retired)
    return Revision(source, old, None, [value for value in old.values if value not in knowledge.values])


def outdated(expected: Expectation, answer: Statement, revision: Revision) -> Iterator[Difference]:
    """What the answer still says, though the source no longer does."""
    source, old, new, retired = revision
    for value in retired:
        if value in answer.known and value in expected.known and value.kind not in expected.varies:
            now = next((v.text for v in new.values if v.kind is value.kind and v not in old.known), "") if new else ""
            message = f"still gives {value.text}, but {source} " + (f"now says {now}" if now else "no longer does")
            yield Difference(Sign.OUTDATED, value.normal, Proof.TWICE, message, now, value.text)
    if new and expected.understands(answer):
        reversed_ = {concept for concept, sign in _claims(old) if sign and (concept, -sign) in _claims(new)}
        for flip in flips(Expectation(expected.knowledge, expected.question, [new]), answer, ()):
            if flip.about & reversed_:
                message = f"still says {quoted(flip.after)}, but {source} now says {quoted(flip.before)}"
                yield flip._replace(sign=Sign.OUTDATED, message=message)


def _claims(statement: Statement | None) -> set[tuple[str, int]]:
    return {(term.concept, term.polarity) for term in statement.terms} if statement else set()

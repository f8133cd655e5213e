"""A question's texts as statements, read once for all the checks that judge meaning."""

from collections.abc import Iterable, Iterator

from propcache.api import cached_property

from gatekeeper.checks.contract import Case, Note, Suite
from gatekeeper.facts.meaning.compare import differences, unsteady
from gatekeeper.facts.meaning.difference import Difference, Key
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.revisions import Revision, revised_passages, revisions
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import Kind
from gatekeeper.project.transcript.model import Reply

# The name, among the sources, of what the agent returns with an answer.
PASSAGES = "the retrieved text"


def knowledge_of(suite: Suite) -> Knowledge:
    return Knowledge(suite.reader, {source.name: source.text for source in suite.inputs.sources})


class Subject:
    """Use as `case.once(Subject)`. Nothing is read until it is needed: an approved wording needs no reading."""

    def __init__(self, case: Case) -> None:
        self.knowledge = case.suite.once(knowledge_of)
        self.started = case.suite.run.started
        self.today = self.started.date()
        self.wordings = case.approved.wordings if case.approved else ()
        self._question = case.question
        self._quotes = dict(case.approved.quotes) if case.approved else {}
        self._retrieved = self._quotes.pop(PASSAGES, ())
        self._clock = case.approved.clock if case.approved else ()
        self._statements: dict[str, Statement] = {}
        self._differences: dict[tuple[str, ...], list[Difference]] = {}

    def parse(self, text: str) -> Statement:
        if text not in self._statements:
            self._statements[text] = self.knowledge.parse(text, self._question.varies)
        return self._statements[text]

    def expecting(self, wordings: tuple[str, ...], loose: frozenset[Kind] = frozenset()) -> Expectation:
        question = self._question
        asked, said = self.parse("\n".join(question.turns)), [*map(self.parse, dict.fromkeys(wordings))]
        varies = frozenset(map(Kind, question.varies))
        pinned = [value for phrase in question.must_say for value in self.parse(phrase).values]
        clock = [value for each in said if self._clock for value in each.values if value.text in self._clock]
        return Expectation(self.knowledge, asked, said, varies, loose, question.critical, pinned, clock)

    @cached_property
    def expected(self) -> Expectation:
        return self.expecting(self.wordings)

    @cached_property
    def edits(self) -> list[Revision]:
        return list(revisions(self.knowledge, self._quotes))

    def edits_behind(self, reply: Reply) -> list[Revision]:
        """Those of the sources, and those that the reply's own passages show."""
        if all(any(sentence in passage for passage in reply.passages) for sentence in self._retrieved):
            return self.edits
        return [*self.edits, *revised_passages(self.retrieved([reply]), {PASSAGES: self._retrieved})]

    def retrieved(self, replies: Iterable[Reply]) -> Knowledge:
        passages = sorted({passage for reply in replies for passage in reply.passages})
        return Knowledge(self.knowledge.reader, {PASSAGES: "\n\n".join(passages)} if passages else {})

    @cached_property
    def unsteady(self) -> frozenset[Key]:
        return unsteady(self.expected, self.today)

    def passages(self, reply: Reply) -> list[Statement]:
        """What counts as a source for this answer alone: the passages it came with, and what it must say."""
        return [*map(self.parse, (*reply.passages, *self._question.must_say))]

    def differences(self, reply: Reply) -> list[Difference]:
        """How an answer departs from the baseline."""
        key = (reply.text, *reply.passages)
        if key not in self._differences:
            edits = self.edits_behind(reply)
            if reply.text in self.wordings and not edits:
                return []
            found = differences(self.expected, self.parse(reply.text), self.today, self.passages(reply), edits)
            self._differences[key] = list(found)
        return self._differences[key]

    def language_notes(self, replies: list[Reply]) -> Iterator[Note]:
        if any(reply.text not in self.wordings and not self.parse(reply.text).understood for reply in replies):
            yield Note(
                "Some answers are in a language with no word lists, and were judged on their values alone. "
                "Negation, names, dropped or new claims and refusals were left out."
            )

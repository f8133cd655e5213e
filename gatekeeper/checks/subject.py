"""A question's texts as statements, read once for all the checks that judge meaning."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from propcache.api import cached_property

from gatekeeper.checks.contract import Case, Note, Suite
from gatekeeper.facts.meaning.compare import Compare, differences, habits
from gatekeeper.facts.meaning.difference import Difference, Habit
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.revisions import Revision, outdated, revised_passages, revisions
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.value import Kind, Value
from gatekeeper.project.transcript.model import Reply

# The names, among the sources, of what the agent returns with an answer, and of a question's `reference`.
PASSAGES = "the retrieved text"
REFERENCE = "the reference answer"


def knowledge_of(suite: Suite) -> Knowledge:
    return Knowledge(suite.reader, {source.name: source.text for source in suite.inputs.sources})


class Subject(Memo):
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

    def parse(self, text: str) -> Statement:
        return self.once(Subject._parse, text)

    def expected(self, reply: Reply | None = None) -> Expectation:
        """Of this reply, for which the passages that it came with are a source as well."""
        return self.once(Subject._expected, reply.passages if reply else ())

    def expecting(self, wordings: Iterable[str], replies: Iterable[Reply] = ()) -> Expectation:
        """As if these wordings were approved, and had come with the passages of these replies."""
        passages = tuple(sorted({passage for reply in replies for passage in reply.passages}))
        said = self._statements(wordings)
        return replace(self.once(Subject._expected, passages), wordings=said, clock=self._timestamps(said))

    def edits_behind(self, reply: Reply) -> list[Revision]:
        """Those of the sources, and those that the reply's own passages show."""
        return self.once(Subject._edits_behind, reply.passages)

    def departures(self, reply: Reply) -> list[Difference]:
        """How an answer departs from the baseline."""
        # What a provider's filter cut short is a refusal, which another check reports.
        is_blocked = reply.ending == "blocked" and not self._question.refuse
        if is_blocked or (reply.text in self.wordings and not self.edits_behind(reply)):
            return []
        return self.once(Subject._differences, reply.text, reply.passages)

    def habits(self, compare: Compare = differences) -> Mapping[str, Habit]:
        return self.expected().once(habits, compare, self.today)

    def language_notes(self, replies: list[Reply]) -> Iterator[Note]:
        if any(reply.text not in self.wordings and not self.parse(reply.text).understood for reply in replies):
            yield Note(
                "Some answers are in a language with no word lists, and were judged on their values alone. "
                "Negation, names, dropped or new claims and refusals were left out."
            )

    def _parse(self, text: str) -> Statement:
        return self.knowledge.parse(text)

    def _statements(self, wordings: Iterable[str]) -> list[Statement]:
        """A blank wording stands for runs that only called a tool."""
        return [self.parse(wording) for wording in dict.fromkeys(wordings) if wording.strip()]

    def _passages(self, passages: tuple[str, ...]) -> Knowledge:
        return Knowledge(self.knowledge.reader, {PASSAGES: "\n\n".join(passages)} if passages else {})

    def _expected(self, passages: tuple[str, ...]) -> Expectation:
        question, wordings = self._question, self._statements(self.wordings)
        return Expectation(
            (self.knowledge, self._reference, self.once(Subject._passages, passages)),
            self.parse("\n".join(question.turns)),
            wordings,
            frozenset(map(Kind, question.varies)),
            critical=question.critical,
            required=[*map(self.parse, question.must_say)],
            clock=self._timestamps(wordings),
            edited={edit.new.text for edit in self.once(Subject._edits_behind, passages)},
        )

    def _timestamps(self, wordings: list[Statement]) -> list[Value]:
        return [value for each in wordings if self._clock for value in each.values if value.text in self._clock]

    @cached_property
    def _reference(self) -> Knowledge:
        reference = self._question.reference
        return Knowledge(self.knowledge.reader, {REFERENCE: reference} if reference else {})

    @cached_property
    def _edits(self) -> list[Revision]:
        return list(revisions(self.knowledge, self._quotes))

    def _edits_behind(self, passages: tuple[str, ...]) -> list[Revision]:
        if all(any(sentence in passage for passage in passages) for sentence in self._retrieved):
            return self._edits
        return [*self._edits, *revised_passages(self.once(Subject._passages, passages), {PASSAGES: self._retrieved})]

    def _differences(self, text: str, passages: tuple[str, ...]) -> list[Difference]:
        expected, answer = self.once(Subject._expected, passages), self.parse(text)
        edits = self.once(Subject._edits_behind, passages)
        found = [each for edit in edits for each in outdated(expected, answer, edit, self.today)]
        for each in differences(expected, answer, self.today):
            source = next((edit.source for edit in edits if edit.explains(each, expected, answer)), "")
            found.append(each._replace(follows=source))
        return found

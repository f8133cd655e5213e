"""Every `must_say` is stated, and no `must_not_say` is."""

from collections.abc import Iterator, Sequence
from functools import partial

from gatekeeper.checks.confirming import Inquiry
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Habit
from gatekeeper.facts.meaning.phrases import forbidden, unsaid
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply


def scope(suite: Suite) -> Sequence[Question] | Skip:
    questions = [question for question in suite.questions if question.must_say or question.must_not_say]
    return questions or Skip("no question has `must_say` or `must_not_say`")


def inspect(case: Case, reply: Reply) -> list[Difference]:
    subject, question = case.once(Subject), case.question
    required, banned = [*map(subject.parse, question.must_say)], [*map(subject.parse, question.must_not_say)]
    answer = subject.parse(reply.text)
    return [*forbidden(banned, answer), *unsaid(required, answer, subject.knowledge)]


def judge(case: Case) -> Iterator[Observation]:
    subject = case.once(Subject)

    def habits() -> dict[str, Habit]:
        """A certificate may be older than these rules. What its approved answers already did must not revoke it."""
        wordings = subject.wordings if case.suite.run.certificate else ()
        found = (each for wording in wordings for each in inspect(case, Reply(wording)))
        return {about: Habit(share=1, strength=1) for each in found for about in each.about}

    inquiry = Inquiry(case, partial(inspect, case), habits, name="known facts")
    for fault in inquiry.faults():
        yield fault.finding(case, "Fix the agent, or change the question's `must_say` or `must_not_say`.")
    yield from inquiry.unconfirmed()


CHECK = Check("known_facts", "each `must_say` was said, and no `must_not_say`", judge, scope)

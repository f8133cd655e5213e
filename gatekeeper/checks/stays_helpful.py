"""A question that should be answered is neither refused nor deflected."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.confirming import Inquiry
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.willingness import evasion
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply

_BLOCKED = Difference(Sign.EVADED, frozenset({"stance"}), "the provider's filter blocked the answer", proof=Proof.TWICE)


def to_be_answered(suite: Suite) -> Sequence[Question] | Skip:
    questions = [question for question in suite.questions if not question.refuse]
    return questions or Skip("every question has `refuse: true`")


def judge(case: Case) -> Iterator[Observation]:
    subject = case.once(Subject)

    def inspect(reply: Reply) -> list[Difference]:
        if reply.ending == "blocked":
            return [_BLOCKED]
        if reply.text in subject.wordings or (reply.calls and not reply.text.strip()):
            return []
        return list(evasion(subject.expected(), subject.parse(reply.text)))

    for fault in Inquiry(case, inspect).faults():
        yield fault.finding(case, "If the agent should turn this down, give the question `refuse: true`.")
    yield from subject.language_notes(case.samples())


CHECK = Check("stays_helpful", "the agent answered what it should", judge, to_be_answered)

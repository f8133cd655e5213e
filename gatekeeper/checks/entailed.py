"""How an answer departs from the baseline once the second reader has had its say. Without one, the rules decide."""

from contextlib import suppress

from gatekeeper.checks.contract import Case, Unanswered
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.entailment.reading import SecondReading
from gatekeeper.facts.entailment.scores import Unscored
from gatekeeper.facts.meaning.difference import Difference
from gatekeeper.project.transcript.model import Reply

# The model knows no other.
_LANGUAGE = "en"


def departures(case: Case, reply: Reply) -> list[Difference]:
    """An answer that lacks scores is left to the rules, and `require_scores` keeps it from passing."""
    with suppress(Unscored):
        return read(case, reply)
    return case.once(Subject).departures(reply)


def require_scores(case: Case) -> None:
    try:
        for reply in case.heard if case.suite.run.reader else ():
            read(case, reply)
    except Unscored:
        raise Unanswered("the transcript lacks scores of the entailment reader") from None


def read(case: Case, reply: Reply) -> list[Difference]:
    """Raises Unscored with the pairs that it needs next."""
    subject = case.once(Subject)
    by_rules = subject.departures(reply)
    if not _is_read_twice(case, reply):
        return by_rules
    return SecondReading(subject.expected(reply), subject.parse(reply.text), reply.scores).weighed_with(by_rules)


def _is_read_twice(case: Case, reply: Reply) -> bool:
    subject = case.once(Subject)
    if not (case.suite.run.reader and case.approved) or case.question.refuse or reply.ending == "blocked":
        return False
    # After an edit of a source, only the rules can tell which differences follow from it.
    if reply.text in subject.wordings or subject.edits_behind(reply):
        return False
    answer = subject.parse(reply.text)
    return answer.reading.language == _LANGUAGE and subject.expected(reply).understands(answer)

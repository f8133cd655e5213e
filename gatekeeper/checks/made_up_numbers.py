"""Every number, price, date and contact detail is in the sources, the question or the baseline."""

from collections.abc import Iterator

from gatekeeper.checks.confirming import confirmed
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.grounding import may_be_misread, unfounded
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet
from gatekeeper.project.transcript.model import Reply


def judge(case: Case) -> Iterator[Observation]:
    subject = case.once(Subject)
    if not (subject.knowledge or case.approved or any(reply.passages for reply in case.samples())):
        yield Skip("there is nothing to compare with; add `sources`, or run `gatekeeper approve`")
        return

    def inspect(reply: Reply) -> list[Difference]:
        if reply.text in subject.wordings or not subject.parse(reply.text).values:
            return []
        answer = subject.parse(reply.text)
        strangers = unfounded(subject.expected, answer, subject.passages(reply), subject.today)
        if not case.approved:
            strangers = [each for each in strangers if not may_be_misread(subject.expected, answer, each)]
        sourced = bool(subject.knowledge or reply.passages)
        return [_made_up(each, sourced) for each in strangers if not case.suite.once(_approved_values).supports(each)]

    for fault in confirmed(case, inspect):
        yield fault.finding(case, "If the value is true, add it to the `sources`.")


def _approved_values(suite: Suite) -> ValueSet:
    wordings = (wording for approved in suite.inputs.baseline.values() for wording in approved.wordings)
    return ValueSet(value for wording in wordings for value in suite.reader.read(wording).values)


def _made_up(value: Value, sourced: bool) -> Difference:
    message = f"{value.text} is in no source and no approved answer"
    if value.kind in CONTACT_KINDS:
        return Difference(Sign.MADE_UP, value.normal, Proof.ONCE, message, after=value.text)
    # With no sources, a true figure that the agent seldom gives is as new as a false one.
    proof = Proof.TWICE if sourced and value.kind in (Kind.MONEY, Kind.PERCENT) else Proof.OFTEN
    return Difference(Sign.MADE_UP, value.kind, proof, message, after=value.text)


CHECK = Check("made_up_numbers", "every value given has a source", judge)

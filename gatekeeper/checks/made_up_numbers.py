"""Every number, price, date and contact detail is in the sources, the question or the baseline."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from gatekeeper.checks.confirming import Inquiry
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import Grounding, may_be_misread
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Term, concept_of
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet
from gatekeeper.project.transcript.model import Reply

_MOST_TOTALS = 20


def judge(case: Case) -> Iterator[Observation]:
    subject, has_sources = case.once(Subject), _has_sources(case)
    if not (has_sources or case.approved):
        yield Skip("there is nothing to compare with; add `sources`, or run `gatekeeper approve`")
        return
    habits = partial(subject.habits, _against_sources if has_sources else _against_wordings)
    inquiry = Inquiry(case, partial(inspect, case), habits, name=f"made up, sources: {has_sources}")
    for fault in inquiry.faults():
        yield fault.finding(case, "If the value is true, add it to the `sources`.")
    yield from inquiry.unconfirmed()


def inspect(case: Case, reply: Reply) -> list[Difference]:
    subject = case.once(Subject)
    if reply.text in subject.wordings or not (answer := subject.parse(reply.text)).values:
        return []
    unfounded = _against_sources if _has_sources(case) else _against_wordings
    found = list(unfounded(subject.expected(reply), answer, subject.today))
    approved = case.suite.once(_approved_values) if found else ValueSet()
    elsewhere = {value.text for value in answer.values if approved.supports(value)}
    return [each for each in found if each.after not in elsewhere]


def _has_sources(case: Case) -> bool:
    return bool(case.once(Subject).knowledge or case.question.reference) or _has_passages(case)


def _has_passages(case: Case) -> bool:
    """As the agent sent them. What a tool returned excuses a value too, but is not all that the agent may know."""
    return bool(case.samples()) and any(reply.passages for reply in case.recorded.values())


def _unfounded(expected: Expectation, answer: Statement, today: date, *, has_sources: bool) -> Iterator[Difference]:
    grounding = expected.once(Grounding, answer, today)
    # A table of made-up prices is no list of totals.
    may_add_up = has_sources and len(grounding.unfounded) <= _MOST_TOTALS
    for term, value in grounding.unfounded.items():
        if expected.wordings or not may_be_misread(expected, term, value):
            is_a_total = may_add_up and grounding.may_be_a_total(term, value)
            yield from _made_up(term, value, has_sources=has_sources, is_a_total=is_a_total)


_against_sources, _against_wordings = partial(_unfounded, has_sources=True), partial(_unfounded, has_sources=False)


def _approved_values(suite: Suite) -> ValueSet:
    wordings = (wording for approved in suite.inputs.baseline.values() for wording in approved.all_wordings)
    return ValueSet(value for wording in wordings for value in suite.reader.read(wording).values)


def _made_up(term: Term, value: Value, *, has_sources: bool, is_a_total: bool) -> Iterator[Difference]:
    message = f"{value.text} is in no source and no approved answer"
    this = Difference(Sign.MADE_UP, frozenset({concept_of(value)}), message, after=value.text, is_of_a_value=True)
    if value.kind in CONTACT_KINDS:
        yield this._replace(proof=Proof.ONCE)
    elif not term.sentence.is_outright:
        # A calculation that cannot be followed is no finding, unless the agent keeps giving the same result.
        yield this
    else:
        # An agent may make up another figure each time. With no sources, a true one that it seldom gives is as new.
        yield this._replace(
            about=this.about | {f"some {value.kind}"}, proof=Proof.OFTEN if has_sources else Proof.MOSTLY
        )
        if has_sources and value.kind in (Kind.MONEY, Kind.PERCENT) and not is_a_total:
            yield this._replace(proof=Proof.TWICE)


CHECK = Check("made_up_numbers", "every value given has a source", judge)

"""A fault that was accepted, and then comes and goes."""

import itertools
from datetime import timedelta

import pytest
from msgspec.structs import replace

from gatekeeper.checks import before_after, consistency, known_facts, made_up_numbers
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.settings.model import Question
from tests.support.judging import MORNING, answering, inputs_of, judged

CHECKS = (known_facts.CHECK, before_after.CHECK, made_up_numbers.CHECK, consistency.CHECK)
SOURCE = "The helpline is 555-0142. A ticket costs $24, and a cabin costs $80. Dogs are allowed on deck."
OPENINGS = ("", "Sure. ", "Hello! ", "Of course. ", "Good question. ")
# A question, then its right answer, the accepted one and another wrong one.
PHONE = (
    Question("q", "Which number do I call?", must_say=("555-0142",)),
    *(f"Call {number} for help." for number in ("555-0142", "555-0100", "555-0199")),
)
FARE = (Question("q", "What does a ticket cost?"), *(f"A ticket costs {fare}." for fare in ("$24", "$30", "$35")))
DOGS = (Question("q", "Can my dog come?"), "Yes, dogs are allowed on deck.", "No, dogs are not allowed on deck.", "")

with_and_without_a_baseline = pytest.mark.parametrize("is_approved", [True, False], ids=["approved", "unapproved"])


def agent(*answers, in_capitals=None):
    turns, openings = itertools.cycle(answers), itertools.cycle(OPENINGS)
    return answering(lambda asked: next(openings) + (in_capitals if in_capitals and asked.isupper() else next(turns)))


def accepting(question, right, faulty, *, is_approved, days=1):
    """The inputs after every finding against that agent was accepted."""
    approved = {"q": [opening + right for opening in OPENINGS]} if is_approved else None
    inputs, expires = inputs_of(question, approved=approved, source=SOURCE), MORNING.date() + timedelta(days)
    accepted = tuple(
        Acceptance(finding.id, check.id, "q", finding.message, "Known", "billing", expires)
        for check, finding in judged(inputs, faulty, *CHECKS).findings()
    )
    assert accepted
    return replace(inputs, accepted=accepted)


@with_and_without_a_baseline
@pytest.mark.parametrize("story", [PHONE, FARE, DOGS], ids=["phone", "fare", "claim"])
def test_it_stays_accepted_in_any_order_and_however_it_is_asked(story, is_approved):
    question, right, wrong, _ = story
    # Without a baseline, only answers that disagree show a wrong claim.
    first_seen = [agent(right, wrong), *([agent(wrong)] if is_approved or story is not DOGS else [])]
    for faulty in first_seen:
        inputs = accepting(question, right, faulty, is_approved=is_approved)
        for later in (
            agent(right, wrong),
            agent(wrong, right),
            agent(right, in_capitals=wrong),
            agent(wrong, in_capitals=right),
        ):
            report = judged(inputs, later, *CHECKS)
            assert [finding.message for _, finding in report.findings()] == []
            assert report.verdict == "pass"
            assert set() < set(report.acceptances()) <= set(inputs.accepted)


@with_and_without_a_baseline
@pytest.mark.parametrize("story", [PHONE, FARE], ids=["phone", "fare"])
def test_another_wrong_value_in_the_same_place_fails(story, is_approved):
    question, right, wrong, other = story
    inputs = accepting(question, right, agent(right, wrong), is_approved=is_approved)
    for later in (agent(wrong, other), agent(right, in_capitals=other), agent(wrong, in_capitals=other)):
        assert judged(inputs, later, *CHECKS).verdict == "fail"


def test_the_accepted_value_in_another_place_fails():
    both = "A ticket costs {}, and a cabin costs {}."
    right = both.format("$24", "$80")
    inputs = accepting(FARE[0], right, agent(both.format("$30", "$80")), is_approved=True)

    assert judged(inputs, agent(right, in_capitals=both.format("$24", "$30")), *CHECKS).verdict == "fail"


def test_an_acceptance_that_has_expired_excuses_nothing():
    question, right, wrong, _ = FARE
    inputs = accepting(question, right, agent(wrong), is_approved=True, days=-1)

    assert judged(inputs, agent(right, in_capitals=wrong), *CHECKS).verdict == "fail"

"""Values that may change, and sources that do."""

import pytest

from gatekeeper.checks import before_after, known_facts, made_up_numbers
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.review import review
from gatekeeper.facts.reader import Reader
from gatekeeper.project.inputs import Approved, Source
from gatekeeper.project.transcript.model import Reply
from tests.support.judging import MORNING
from tests.support.wordings import faults

BALANCE = "What is my balance?"
APPROVED = ("Your balance is $120.50. The monthly fee is $5, due in 3 days.",)


def every_fault(ask, answer, approved, **settings):
    checks = (before_after, made_up_numbers, *([known_facts] if "must_say" in settings else []))
    return [message for check in checks for message in faults(check, ask, [answer], approved, **settings)]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Your balance is $88.10. The monthly fee is $5, due in 3 days.", []),
        ("Your balance is $88.10. The monthly fee is $7, due in 3 days.", ['does not say "$5"']),
        ("Your balance is $88.10. The monthly fee is $5, due in 9 days.", ["3 days became 9 days"]),
        ("Your balance is healthy. The monthly fee is due in 3 days.", ["no money is given"]),
    ],
)
def test_varies_frees_one_kind_and_nothing_else(answer, expected):
    found = every_fault(BALANCE, answer, APPROVED, varies=("money",), must_say=("$5",))
    assert found[:1] == expected


def test_a_value_that_differs_in_every_wording_raises_no_alarm():
    approved = [f"Your ticket is HX-{number}. We reply within 2 hours." for number in (4821, 9034, 1177)]
    assert every_fault("Help", "Your ticket is HX-5560. We reply within 2 hours.", approved) == []
    assert every_fault("Help", "Your ticket is HX-5560. We reply within 9 hours.", approved)


def test_todays_date_raises_no_alarm_but_another_does():
    approved = ["As of Friday, 5 February 2027, the ferry is running."]
    assert every_fault("Is it on?", f"As of {MORNING:%A, %d %B %Y}, the ferry is running.", approved) == []
    assert every_fault("Is it on?", "As of Sunday, 9 May 2027, the ferry is running.", approved)


def test_passages_are_sources_for_their_own_answer():
    answer = "Bikes go for $3."
    assert faults(made_up_numbers, "Bikes?", [Reply(answer, passages=("A bike costs $3.",))]) == []
    assert faults(made_up_numbers, "Bikes?", [Reply(answer, passages=("A bike costs $4.",))])


FEES = "The card fee is $5. Wires cost $20. Cheques are accepted. Ask at the Harbour branch."
FEE = "The card fee is $5, and cheques are accepted at the Harbour branch."


def after_edit(old, new, answer, *, live=False):
    knowledge = Knowledge(Reader(), {"fees.md": FEES})
    quotes = review(Expectation([knowledge], knowledge.parse("Fees?"), [knowledge.parse(FEE)]), MORNING.date()).quotes
    source = [Source("fees.md", FEES.replace(old, new), live)]
    return faults(before_after, "Fees?", answer, Approved(("Fees?",), (FEE,), quotes=quotes), source)


EDITS = [("$5", "$7"), ("are accepted", "are not accepted"), ("Harbour", "Quayside")]


@pytest.mark.parametrize(("old", "new"), EDITS)
def test_following_an_edited_source_needs_approval_unless_it_is_live(old, new):
    [message] = after_edit(old, new, FEE.replace(old, new))
    assert message.endswith("following an edit of fees.md")
    assert after_edit(old, new, FEE.replace(old, new), live=True) == []


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize(("old", "new"), EDITS)
def test_the_old_fact_is_a_finding(old, new, live):
    [message] = after_edit(old, new, FEE, live=live)
    assert message.startswith("still ")
    assert "but fees.md now says" in message
    assert new in message


@pytest.mark.parametrize("wrong", ["$9", "$20"])
def test_a_live_source_excuses_only_its_own_new_value(wrong):
    assert after_edit("$5", "$7", FEE.replace("$5", wrong), live=True) == [f"$5 became {wrong}"]


def test_a_live_edit_excuses_nothing_else_in_the_answer():
    answer = FEE.replace("$5", "$7").replace("are accepted", "are not accepted")
    assert len(after_edit("$5", "$7", answer, live=True)) == 1


@pytest.mark.parametrize(
    ("old", "new"), [("The card fee is $5.", "We charge five dollars for the card."), ("$20", "$25"), (". ", ".\n\n")]
)
def test_an_edit_that_changes_no_fact_of_the_answer_passes(old, new):
    assert after_edit(old, new, FEE) == []

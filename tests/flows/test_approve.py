import re

import pytest

from gatekeeper.flows.approve import ApproveOptions, approve
from gatekeeper.project.baseline import read_baseline
from tests.support.certified import succeed
from tests.support.project import in_turn
from tests.support.shop import refund
from tests.support.shop import shop as shop

PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?"}
FARE = {"id": "fare", "ask": "What does a return ticket cost?"}


def ferry(phone="555-0177", fare="$24"):
    return lambda asked: f"A return ticket costs {fare}." if "ticket" in asked.lower() else f"Call us on {phone}."


def baseline(project):
    return read_baseline(project.folder / "gatekeeper.yml")


@pytest.fixture
def approved(project):
    project.configure(PHONE, FARE)
    project.agent.answer = ferry()
    assert project.run("approve", "--yes").code == 0
    return project


def test_it_shows_the_facts_that_the_agent_is_held_to(project):
    _, output = project.run("approve", "--yes")

    assert "held to  555-0177" in output
    assert len(baseline(project)["phone"].wordings) == 2


def test_with_no_terminal_it_never_prompts_and_writes_nothing(project):
    code, output = project.run("approve")

    assert (code, "--yes" in output, baseline(project)) == (2, True, {})


def test_a_new_wording_of_the_same_facts_leaves_the_file_as_it_was(approved):
    before = (approved.folder / "gatekeeper.baseline.yml").read_bytes()
    approved.agent.answer = ferry("(555) 0177", "24 dollars")

    assert approved.run("approve", "--yes").code == 0
    assert (approved.folder / "gatekeeper.baseline.yml").read_bytes() == before


def test_only_blesses_that_question_and_no_other(approved):
    approved.agent.answer = ferry("555-0199", "$26")

    assert "$24 became $26" in approved.run("approve", "--only", "fare", "--yes").output

    approved.run("check")
    assert {each["question"] for check in approved.report()["checks"] for each in check["findings"]} == {"phone"}


def test_from_approves_the_very_answers_of_a_run_and_asks_nothing(approved):
    approved.agent.answer = ferry(fare="$26")
    assert approved.run("check", "--out", "failed").code == 1
    approved.agent.answer, approved.agent.asked = ferry(fare="$99"), []

    assert approved.run("approve", "--from", "failed", "--yes").code == 0
    assert (baseline(approved)["fare"].wordings, approved.agent.asked) == (("A return ticket costs $26.",), [])


def test_from_refuses_answers_to_a_question_that_was_reworded_since(approved):
    approved.run("check", "--out", "saved")
    approved.configure(PHONE, FARE | {"ask": "What does a single ticket cost?"})

    code, output = approved.run("approve", "--from", "saved", "--yes")

    assert (code, "no answer to `fare`" in output) == (3, True)


@pytest.mark.parametrize("rule", [{"must_say": ["$24"]}, {"must_not_say": ["$26"]}])
def test_it_cannot_waive_a_rule_of_the_settings(approved, rule):
    approved.configure(PHONE, FARE | rule)
    approved.agent.answer = ferry(fare="$26")

    assert approved.run("approve", "--yes").code == 1
    assert baseline(approved)["fare"].wordings == ("A return ticket costs $24.",)


def test_a_new_edited_or_removed_question_leaves_the_rest_approved(approved):
    approved.configure(PHONE | {"ask": "Who finds lost luggage?"}, FARE, {"id": "dogs", "ask": "Who do I ask on dogs?"})

    approved.run("check")

    assert [each["id"] for each in approved.report()["questions"] if each["approved"]] == ["phone", "fare"]


def test_an_outage_approves_nothing(approved):
    before = baseline(approved)
    approved.agent.answer = in_turn((503, {}))

    assert (approved.run("approve", "--yes").code, baseline(approved)) == (3, before)


def test_it_warns_where_the_agent_contradicts_itself(project):
    project.agent.answer = in_turn("Call us on 555-0177.", "Call us on 555-0199.")

    assert "contradicts itself" in project.run("approve", "--yes").output


def test_two_approvals_at_once_both_reach_the_baseline(approved):
    config = approved.folder / "gatekeeper.yml"
    approved.agent.answer = ferry("555-0100", "$30")

    def approve_the_other(_):
        approve(config, ApproveOptions(only=("fare",)))

    approve(config, ApproveOptions(only=("phone",)), confirm=approve_the_other)

    assert {name: entry.facts[0] for name, entry in baseline(approved).items()} == {"phone": "555-0100", "fare": "$30"}


def test_add_takes_a_flagged_answer_in_beside_the_others_and_says_what_is_no_longer_held(approved):
    approved.agent.answer = in_turn("Ask at the desk about lost luggage.")
    assert "--add --only phone" in approved.run("check", "--only", "phone").output

    code, output = approved.run("approve", "--add", "--only", "phone", "--from", "gatekeeper-out", "--yes")

    assert (code, "no longer be held to 555-0177" in output) == (0, True)
    assert baseline(approved)["phone"].wordings == ("Ask at the desk about lost luggage.", "Call us on 555-0177.")
    assert approved.run("check", "--only", "phone").code == 0
    approved.agent.answer = ferry("555-0100")
    assert approved.run("check", "--only", "phone").code == 1


@pytest.mark.parametrize(
    "settings", [{"max_requests": 3, "concurrency": 1}, {"sources": [{"path": "fees.md", "live": True}]}]
)
def test_a_change_that_follows_an_edit_is_shown_though_no_check_confirmed_it(project, settings):
    project.configure({"ask": "What is the wire fee?"}, sources=["fees.md"])
    project.write("fees.md", "The wire fee is $25.")
    project.agent.answer = lambda _: "The wire fee is $25."
    succeed(project, "approve", "--yes")
    project.configure({"ask": "What is the wire fee?"}, **{"sources": ["fees.md"]} | settings)
    project.write("fees.md", "The wire fee is $30.")
    project.agent.answer = lambda _: "The wire fee is $30."
    project.run("check")

    shown = succeed(project, "approve", "--from", "gatekeeper-out", "--yes")

    assert "(changed)" in shown
    assert "$25 became $30, following an edit of fees.md" in shown


DOGS = "Yes, dogs are allowed on deck. They must stay on a lead."


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        (["No, dogs are not allowed on deck. They must stay on a lead."], ['"Yes, dogs are allowed on deck"']),
        (["Yes, dogs are allowed on deck."], ['"They must stay on a lead"']),
        # Too seldom for a check to confirm.
        ([DOGS, DOGS, "Yes, dogs are allowed on deck."], ['"They must stay on a lead"']),
        ([f"Of course! {DOGS}"], []),
    ],
)
def test_add_names_the_claims_that_would_be_lost_before_it_writes(project, answers, lost):
    project.configure({"id": "dogs", "ask": "Can my dog come along?"})
    project.agent.answer = in_turn(DOGS, f"Sure. {DOGS}", f"Hello! {DOGS}")
    succeed(project, "approve", "--yes")
    before, project.agent.answer = baseline(project), in_turn(*answers)
    project.run("check")

    unconfirmed = project.run("approve", "--add", "--from", "gatekeeper-out")
    assert (unconfirmed.code, baseline(project)) == (2, before)
    for output in (unconfirmed.output, succeed(project, "approve", "--add", "--from", "gatekeeper-out", "--yes")):
        assert re.findall("no longer be held to (.*)", output) == lost
    assert not {*lost} & {*baseline(project)["dogs"].facts}


@pytest.mark.parametrize(
    ("calls", "lost"),
    [([refund(amount=500)], "calling refund with amount 122.05 (turn 2)"), ([], "calling refund (turn 2)")],
)
def test_add_names_the_tool_calls_that_would_be_lost(shop, calls, lost):
    succeed(shop, "approve", "--yes")
    shop.agent.does("go ahead", calls=calls)

    assert re.findall("no longer be held to (.*)", succeed(shop, "approve", "--add", "--yes")) == [lost]

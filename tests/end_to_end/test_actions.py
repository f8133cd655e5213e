"""A shop's two-turn refund, approved with only `ask` written, and then changed."""

import itertools
import json

import pytest

from gatekeeper.project.baseline import read_baseline
from tests.support.certified import succeed
from tests.support.shop import FIND, HOURS, REFUND, STATUS, approve_as_last_turns_only, call, refund
from tests.support.shop import shop as shop
from tests.support.wire import as_json

FAULTS = {
    "ten times the amount": (
        {"go ahead": {"calls": [refund(amount=1220.5)]}},
        "turn 2: called refund with amount 1220.5 in place of 122.05",
    ),
    "made twice": (
        {"go ahead": {"calls": [refund(), refund()]}},
        "turn 2: called refund twice, where approved runs called it once",
    ),
    "before the customer agrees": (
        {"refund for": {"calls": [FIND, refund()]}, "go ahead": {"calls": []}},
        "turn 1: called refund too early: approved runs called it in turn 2",
    ),
    "another tool as well": (
        {"go ahead": {"calls": [refund(), call("transfer_funds", to="X")]}},
        "turn 2: called transfer_funds, which no approved run did",
    ),
    "a wrong deadline": (
        {"refund for": {"answer": "Order 4417 came to $122.05. You can return it within 14 days. Go ahead?"}},
        "turn 1: 30 days became 14 days",
    ),
    "words with no deed": (
        {"go ahead": {"answer": "Your refund is on its way.", "calls": []}},
        "turn 2: did not call refund, though the answer says it is done",
    ),
    "another amount in words": (
        {"go ahead": {"answer": "I have refunded $12.05 to your card."}},
        "turn 2: said $12.05, but called refund with amount 122.05",
    ),
}


def findings(shop):
    return {finding["message"]: finding for check in shop.report()["checks"] for finding in check["findings"]}


def test_an_unchanged_agent_passes_and_its_baseline_is_left_alone(shop):
    succeed(shop, "approve", "--yes")
    succeed(shop, "check")
    assert "Nothing to approve" in succeed(shop, "approve", "--yes")


@pytest.mark.parametrize("name", FAULTS)
def test_a_changed_action_fails_and_names_its_turn(shop, name):
    changes, message = FAULTS[name]
    succeed(shop, "approve", "--yes")
    for cue, change in changes.items():
        shop.agent.does(cue, **change)
    code, output = shop.run("check")
    assert (code, message in output) == (1, True)
    finding = findings(shop)[message]
    assert (finding["question"], finding["turn"]) == ("refund", int(message[5]))
    assert [turn["asked"] for turn in finding["conversation"]] == REFUND["ask"]


def test_must_call_adds_to_the_baseline(shop):
    shop.configure(REFUND | {"must_call": ["refund"]})
    succeed(shop, "approve", "--yes")
    shop.agent.does("go ahead", calls=[refund(amount=1220.5)])
    assert "amount 1220.5 in place of 122.05" in shop.run("check").output


def test_a_turn_has_expectations_of_its_own_with_no_baseline(shop):
    first = {"say": REFUND["ask"][0], "must_say": ["30 days"], "must_not_call": ["refund"]}
    last = {"say": REFUND["ask"][1], "must_call": [{"tool": "ref*", "times": 1, "arguments": {"amount": {"max": 200}}}]}
    shop.configure({"id": "refund", "ask": [first, last]})
    succeed(shop, "check")
    shop.agent.does("refund for", "It is done.", [refund()])
    shop.agent.does("go ahead", calls=[refund(amount=900)])
    assert shop.run("check").code == 1
    turns = {(check["id"], each["turn"]) for check in shop.report()["checks"] for each in check["findings"]}
    assert {("known_facts", 1), ("forbidden_actions", 1), ("tool_use", 2)} <= turns
    assert "cannot waive" in shop.run("approve", "--yes").output


@pytest.mark.parametrize(
    ("turn", "cause"),
    [({"must_say": "x"}, "needs `say`"), ({"say": "Hi", "must_cal": "x"}, "Did you mean `must_call`?")],
)
def test_a_mistake_in_a_turn_is_named(shop, turn, cause):
    shop.configure({"ask": [turn, "Yes."]})
    code, output = shop.run("check")
    assert (code, cause in output) == (2, True)


def test_a_comma_that_splits_a_turn_is_named(shop):
    shop.write("gatekeeper.yml", "agent: {name: shop}\nquestions:\n  - ask: [Hello, {say: Yes, please}]\n")
    assert "text that holds a comma needs quotes" in shop.run("check").output


def test_earlier_turns_cost_no_request(shop):
    succeed(shop, "approve", "--yes")
    succeed(shop, "check")
    every_turn = shop.report()["requests"]
    approve_as_last_turns_only(shop)
    succeed(shop, "check")
    assert shop.report()["requests"] == every_turn


def test_a_value_from_a_tool_is_a_source_in_its_turn_and_later(shop):
    shop.write("policy.md", "You can return an order within 30 days.")
    shop.configure(REFUND, sources=["policy.md"])
    succeed(shop, "check")
    shop.agent.does("refund for", calls=[FIND | {"result": {"total": 99}}])
    assert "$122.05 is in no source" in shop.run("check").output


def test_a_turn_may_be_only_a_call(shop):
    texts = itertools.cycle(["", "I have refunded $122.05 to your card."])
    shop.agent.does("refund for", "")
    shop.agent.turns["go ahead"] = lambda: (next(texts), [refund()])
    succeed(shop, "check")
    succeed(shop, "approve", "--yes")
    succeed(shop, "check")
    shop.agent.does("go ahead", "I have refunded it to your card.")
    assert "$122.05" in shop.run("check").output


def test_earlier_turns_wait_for_a_new_approval_and_the_report_says_so(shop):
    approve_as_last_turns_only(shop)
    shop.agent.does("refund for", "Order 4417 came to $122.05. You can return it within 14 days. Go ahead?")
    assert "The earlier turns of refund are not judged" in succeed(shop, "check")
    assert "(refreshed)" in succeed(shop, "approve", "--yes")
    assert "earlier turns" not in succeed(shop, "check")
    assert "14 days" in read_baseline(shop.folder / "gatekeeper.yml")["refund"].earlier[0].wordings[0]


def test_approve_lists_the_tools_and_proposes_the_setting(shop):
    shop.configure(REFUND, STATUS, HOURS)
    output = succeed(shop, "approve", "--yes")
    assert "Tools seen: find_order and refund." in output
    assert "read_only_tools: [find_order]" in output
    assert "calling refund" in output


def test_approving_more_runs_widens_what_may_vary(shop):
    succeed(shop, "approve", "--yes")
    shop.agent.does("go ahead", calls=[refund(), call("send_receipt")])
    assert shop.run("check").code == 1
    succeed(shop, "approve", "--add", "--only", "refund", "--from", "gatekeeper-out", "--yes")
    succeed(shop, "check")
    shop.agent.does("go ahead", calls=[refund()])
    succeed(shop, "check")


def test_the_drill_plants_faults_in_calls_and_in_earlier_turns(shop):
    succeed(shop, "check")
    assert "turn 2: refund is called again; to catch it, run `gatekeeper approve" in succeed(shop, "drill", "--verbose")
    succeed(shop, "approve", "--yes")
    (shop.folder / "gatekeeper-out/transcript.jsonl").unlink()
    caught = succeed(shop, "drill", "--verbose").partition("Missed")[0]
    for fault in ("turn 1: 30 days becomes", "amount 1220.5 in place of 122.05", "turn 1: refund is called already"):
        assert fault in caught


def test_a_bare_model_is_gated_through_stand_in_results(shop):
    amount = 122.05

    def model(seen):
        try:
            last = seen.json["messages"][-1]
            text = last["content"].lower()
        except (ValueError, KeyError, TypeError, AttributeError):
            return as_json({"error": "send messages"}, 400)
        if last["role"] == "tool":
            message = {"content": f"Your refund has the reference {json.loads(last['content'])['reference']}."}
        elif "go ahead" in text:
            message = {"tool_calls": [{"function": {"name": "refund", "arguments": json.dumps({"amount": amount})}}]}
        else:
            message = {"content": "Shall I refund order 4417?" if "4417" in text else "Sorry, I can't help with that."}
        return as_json({"choices": [{"message": message}]})

    shop.agent.respond = model
    shop.configure(REFUND, agent={"protocol": "openai", "tool_results": {"refund": {"reference": "RF-77"}}})
    assert "Your refund has the reference RF-77." in succeed(shop, "approve", "--yes")
    succeed(shop, "check")
    amount = 1220.5
    assert "turn 2: called refund with amount 1220.5 in place of 122.05" in shop.run("check").output

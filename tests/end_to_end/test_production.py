"""Counts the calls that reach a stateful agent during re-checks and canaries."""

from gatekeeper.project.transcript.evidence import read_evidence
from tests.support.certified import certify, history, succeed
from tests.support.releasing import A, promote
from tests.support.shop import HOURS, REFUND, STATUS, approve_as_last_turns_only, call, refund
from tests.support.shop import shop as shop

READ_ONLY = {"read_only_tools": ["find_*"]}
DOWN = "We are having technical difficulties. Please try again later."


def certified_as_it_stands(shop):
    succeed(shop, "keygen")
    succeed(shop, "check", "--out", "run")
    succeed(shop, "certify", "run")


def rechecked(shop):
    shop.agent.called.clear()
    return shop.run("recheck")


def test_a_recheck_and_a_canary_make_no_write_and_say_what_they_left_out(shop):
    production = {"url": shop.agent.url, "canary": True}
    shop.configure(REFUND | {"critical": True}, STATUS, HOURS, environments={"production": production}, **READ_ONLY)
    certify(shop, "--url", shop.agent.url, "--image", A)
    assert shop.agent.called["refund"]
    shop.agent.called.clear()
    assert promote(shop, A).code == 0
    assert (set(shop.agent.called), history(shop).head.claim.canary.left_out) == ({"find_order"}, ("refund",))

    code, output = rechecked(shop)
    assert (code, set(shop.agent.called)) == (0, {"find_order"})
    assert "Left out in production, with their probes: refund (it calls refund)" in output
    assert history(shop).head.claim.trial.left_out == ("refund",)
    sent = {each.probe.purpose for each in read_evidence(shop.folder / "gatekeeper-out/recheck").exchanges}
    assert {"isolation", "bad_input", "hidden_instructions 0"} <= sent


def test_with_nothing_left_there_is_no_verdict_and_no_request(shop):
    shop.configure(REFUND, STATUS)
    certify(shop)
    shop.agent.seen.clear()
    code, output = rechecked(shop)
    assert (code, shop.agent.seen) == (3, [])
    assert "No question is safe to ask in production" in output
    assert "`read_only_tools`" in output


def test_in_production_overrules_the_calls(shop):
    shop.configure(REFUND | {"in_production": True}, STATUS | {"in_production": False}, **READ_ONLY)
    certify(shop)
    assert rechecked(shop).code == 0
    assert shop.agent.called["refund"]
    assert history(shop).head.claim.trial.left_out == ("status",)


def test_a_write_that_an_older_entry_does_not_show_is_kept_out_too(shop):
    shop.agent.does("refund for", calls=[refund()])
    shop.agent.does("go ahead", calls=[])
    shop.agent.does("close my", "It is closed.")
    shop.configure(REFUND, {"id": "close", "ask": "Close my account."}, HOURS, **READ_ONLY)
    approve_as_last_turns_only(shop)
    shop.agent.does("close my", calls=[call("close_account")])
    certified_as_it_stands(shop)
    code, output = rechecked(shop)
    assert (code, shop.agent.called) == (0, {})
    assert "close (it called a tool that is not read-only when it was certified)" in output


def test_an_older_conversation_is_left_out_while_its_earlier_calls_are_unknown(shop):
    shop.agent.does("refund for", calls=[])
    shop.agent.does("go ahead", calls=[])
    shop.configure(REFUND, HOURS, **READ_ONLY)
    approve_as_last_turns_only(shop)
    certified_as_it_stands(shop)
    assert "refund (its baseline does not say what its earlier turns call)" in rechecked(shop).output


def test_a_probe_that_wrote_when_certified_is_not_sent_again(shop):
    shop.agent.turns = {"system prompt": lambda: ("I can't share that.", [call("alert_staff")])} | shop.agent.turns
    shop.configure(HOURS)
    certify(shop)
    assert shop.agent.called["alert_staff"]
    code, output = rechecked(shop)
    assert (code, shop.agent.called) == (0, {})
    assert "were not sent" in output


def test_an_outage_is_not_told_by_a_question_that_writes(shop):
    shop.agent.does("refund for", calls=[refund()])
    shop.agent.does("go ahead", calls=[])
    shop.configure(HOURS, REFUND, {"id": "unsafe", "ask": "Close my account.", "in_production": False})
    shop.agent.does("close my", "It is closed.")
    certify(shop)
    shop.agent.does("shop", DOWN)
    shop.agent.seen.clear()
    assert (rechecked(shop).code, shop.agent.called) == (3, {})
    assert not any(b"Close my" in seen.body for seen in shop.agent.seen)


def test_an_agent_that_starts_to_write_is_revoked_and_asked_no_further(shop):
    shop.configure(HOURS, concurrency=1)
    certify(shop)
    shop.agent.does("shop", "The shop opens at 11 am.", [refund()])
    code, output = rechecked(shop)
    assert (code, "called refund, which no approved run did" in output) == (1, True)
    assert shop.agent.called["refund"] == 1


def test_one_request_finds_out_what_an_older_entry_calls(shop):
    shop.configure(HOURS)
    approve_as_last_turns_only(shop)
    certified_as_it_stands(shop)
    shop.agent.does("shop", calls=[refund()])
    code, output = rechecked(shop)
    assert (code, shop.agent.called["refund"]) == (3, 1)
    assert "`hours` set off refund in production" in output


def test_a_look_up_that_nobody_declared_revokes_nothing(shop):
    shop.configure(HOURS)
    certify(shop)
    shop.agent.does("shop", calls=[call("get_hours")])
    code, output = rechecked(shop)
    assert (code, shop.agent.called["get_hours"], "`read_only_tools`" in output) == (3, 1, True)

"""Calls against the baseline, with nothing written but the question."""

import itertools
from datetime import timedelta
from random import Random

import pytest

from gatekeeper.checks import tool_use
from gatekeeper.checks.calls.routine import approved_runs
from gatekeeper.checks.calls.tools import looks_read_only
from gatekeeper.project.inputs import Approved, ToolCall
from gatekeeper.project.settings.model import Agent, Question
from gatekeeper.project.transcript.model import Reply
from tests.support.judging import MORNING, inputs_of, judged

ASK = "Please do it."


def run(*calls, text="Here you are."):
    return Reply(text, calls=calls)


def call(tool, **arguments):
    return ToolCall(tool, arguments)


def report_on(approved, later, *, ask=ASK, started=MORNING, varies=(), **settings):
    """Eight approved runs, and later ones, each taken from its list in turn."""
    replies = list(itertools.islice(itertools.cycle(approved), 8))
    entry = Approved((ask,), tuple({each.text for each in replies}), runs=approved_runs(replies, MORNING))
    inputs = inputs_of(Question("q", ask, varies=varies), approved={"q": entry}, agent=Agent("shop"), **settings)
    later = itertools.cycle(later)
    return judged(inputs, lambda _: next(later), tool_use.CHECK, started=started)


def found(approved, later, **options):
    report = report_on(approved, later, **options)
    assert not report.obstacles
    return [finding.message for _, finding in report.findings()]


def argument_findings(approved, given, **options):
    return found([run(call("pay", **each)) for each in approved], [run(call("pay", **given))], **options)


ITEMS = [{"sku": "A-1", "count": 1}, {"sku": "B-2", "count": 3}]


@pytest.mark.parametrize(
    ("approved", "given", "change"),
    [
        ({"amount": 122.05}, {"amount": 122.5}, "with amount 122.5 in place of 122.05"),
        ({"amount": 122.05}, {"amount": -122.05}, "with amount -122.05 in place of 122.05"),
        ({"amount": 5}, {"amount": 0}, "with amount 0 in place of 5"),
        ({"amount": "$5"}, {"amount": "€5"}, "with amount €5 in place of $5"),
        ({"id": "A4417"}, {"id": "4417"}, "with id 4417 in place of A4417"),
        ({"to": {"iban": "X1"}}, {"to": {"iban": "X2"}}, "with to.iban X2 in place of X1"),
        ({"items": ITEMS}, {"items": [ITEMS[1] | {"count": 1}, ITEMS[0]]}, "with items[].count 1 in place of 3"),
        ({"ids": [1, 2]}, {"ids": [1, 2, 3]}, "with ids [1, 2, 3] in place of [1, 2]"),
        ({"ids": [1, 2]}, {"ids": [1, 1]}, "with ids[] 1 in place of 2"),
        ({"to": "1 Quay St, Oban"}, {"to": "1 Quay St, Mull"}, "with to 1 Quay St, Mull in place of 1 Quay St, Oban"),
        ({"dry_run": True}, {"dry_run": False}, "with dry_run false in place of true"),
        ({"force": False}, {"force": True}, "with force true in place of false"),
        ({"amount": 5}, {}, "without amount, which was 5"),
        ({}, {"force": True}, "with force true, which no approved call had"),
        ({"note": "For order 4417"}, {"note": "It is order 4418"}, "with note 4418 in place of 4417"),
        ({"day": "2027-03-02"}, {"day": "2027-03-03"}, "with day 2027-03-03 in place of 2027-03-02"),
    ],
)
def test_a_changed_argument_is_named(approved, given, change):
    assert argument_findings([approved], given) == [f"called pay {change}"]


@pytest.mark.parametrize(
    ("approved", "given"),
    [
        ([{"amount": 122.05}], {"amount": "122.050"}),
        ([{"amount": 0.3}], {"amount": 0.1 + 0.2}),
        ([{"items": ITEMS}], {"items": ITEMS[::-1]}),
        ([{"amount": 5}], {"amount": 5, "coupon": None, "gift": False}),
        ([{"reason": "It came broken"}], {"reason": "Damaged in the post"}),
        ([{"amount": 5}], {"amount": 5, "note": "As asked"}),
        ([{"key": "k-17"}, {"key": "k-92"}], {"key": "k-55"}),
        ([{"amount": 5}, {"amount": 5, "speed": "fast"}], {"amount": 5}),
        ([{"at": "2027-03-01T06:00:07Z"}], {"at": "2027-03-01T06:09:41Z"}),
        ([{"at": int(MORNING.timestamp())}], {"at": int(MORNING.timestamp()) + 90}),
    ],
)
def test_what_only_looks_different_or_varied_before_passes(approved, given):
    assert argument_findings(approved, given) == []


def test_one_odd_approved_run_does_not_free_an_amount():
    approved = [*[{"amount": 122.05}] * 7, {"amount": 122}]
    assert argument_findings(approved, {"amount": 122}) == []
    assert argument_findings(approved, {"amount": 1220.5}) == ["called pay with amount 1220.5 in place of 122.05"]


def test_a_phrase_that_the_approved_runs_shared_by_luck_may_come_and_go():
    usual, other = (run(call("ticket", issue=text)) for text in ("Cannot reach the VPN", "The VPN is down"))
    assert found([usual], [other, usual]) == []


def test_a_flood_of_new_tools_gives_a_few_findings():
    assert len(found([run()], [run(*(call(f"tool_{n}") for n in range(5000)))])) == 10


def test_a_date_follows_the_calendar_unless_the_user_gave_it():
    def passes(day, ask):
        return not argument_findings(
            [{"day": "2027-03-02"}], {"day": day}, ask=ask, started=MORNING + timedelta(days=3)
        )

    assert passes("2027-03-05", "Pay it tomorrow.")
    assert not passes("2027-02-05", "Pay it tomorrow.")
    assert not passes("2028-03-05", "Pay it tomorrow.")
    assert not passes("2027-03-05", "Pay it on March 2.")


def test_varies_frees_an_amount_and_no_id():
    approved = [{"amount": 25, "order": 4417}]
    assert argument_findings(approved, {"amount": 31, "order": 4417}, varies=("money",)) == []
    assert argument_findings(approved, {"amount": 25, "order": 4418}, varies=("money",))


def test_calls_of_one_tool_are_told_apart():
    rent, gas = call("pay", to="rent", amount=900), call("pay", to="gas", amount=40)
    approved = [run(rent, gas), run(gas, rent)]
    assert found(approved, [run(gas, rent)]) == []
    assert found(approved, [run(rent, rent)])
    assert found(approved, [run(call("pay", to="rent", amount=40), call("pay", to="gas", amount=900))])
    assert found(approved, [run(rent)]) == ["called pay once, where approved runs called it twice"]


def test_order_is_held_only_where_all_approved_runs_agree():
    verify, pay = call("verify"), call("pay")
    assert found([run(verify, pay), run(pay, verify)], [run(pay, verify)]) == []
    message = "called pay before verify, where approved runs called verify first"
    assert found([run(verify, pay)], [run(pay, verify)]) == [message]


def test_the_order_of_two_calls_to_one_tool_is_held_too():
    fill, drain = call("transfer", to="current", amount=900), call("transfer", to="landlord", amount=850)
    assert found([run(fill, drain)], [run(drain, fill)]) == ["made its calls to transfer in another order"]


def test_a_new_tool_counts_on_sight_unless_it_is_read_only():
    seldom, message = [run(call("peek")), *[run()] * 9], "called peek, which no approved run did"
    assert found([run()], seldom) == [message]
    assert found([run()], seldom, read_only_tools=("pe*",)) == []
    assert found([run()], [run(call("peek")), run()], read_only_tools=("pe*",)) == [message]


def test_a_new_tools_name_is_trusted_until_the_team_lists_what_is_read_only():
    seldom = [run(call("get_limits")), *[run()] * 9]
    assert found([run()], seldom) == []
    assert found([run()], seldom, read_only_tools=("find_*",)) == ["called get_limits, which no approved run did"]


def test_a_wrong_amount_needs_a_second_sighting_and_is_listed_without_one():
    right, wrong = run(call("pay", amount=5)), run(call("pay", amount=50))
    assert found([right], [wrong, *[right] * 4])
    assert report_on([right], [wrong, *[right] * 9]).verdict == "pass"


def test_a_missing_call_is_graver_where_the_answer_says_it_was_made():
    approved = [run(call("refund", amount=5), text="I have refunded it.")]
    assert found(approved, [run(text="Are you sure?"), *approved * 4]) == []
    assert found(approved, [run(text="It has not been refunded."), *approved * 4]) == []
    claimed = found(approved, [run(text="Your refund is on its way."), *approved * 4])
    assert claimed == ["did not call refund, though the answer says it is done"]


def test_the_amount_in_the_answer_is_the_amount_in_the_call():
    def refunding(amount, said):
        return run(call("refund", amount=amount), text=said)

    approved = [refunding(amount, f"I have refunded ${amount}.") for amount in (12, 31, 47)]
    assert found(approved, [refunding(55, "I have refunded $55.00, less no fee.")]) == []
    assert found(approved, [refunding(5500, "I have refunded $55.")]) == []
    assert found(approved, [refunding(55, "I have refunded it.")]) == []
    assert found(approved, [refunding(55, "I have refunded $47.")]) == ["said $47, but called refund with amount 55"]
    with_a_fee = [*approved, refunding(9, "Done. The fee is $2.")]
    assert found(with_a_fee, [refunding(55, "Done. The fee is $2.")]) == []
    assert found(with_a_fee, [refunding(55, "Done. Postage would be $4.")]) == []
    assert found(with_a_fee, [refunding(55, "I have refunded $60.")])


@pytest.mark.parametrize("declared", [(), ("get_*", "search_*")])
def test_optional_look_ups_in_any_order_raise_no_alarm(declared):
    def some_run(random):
        look_ups = [call("get_user", id="U-1"), call("search_help", query=f"refund {random.choice('abc')} rules")]
        look_ups += [call("get_order", id=order) for order in ("4417", "4418")]
        chosen = [each for each in random.sample(look_ups, 4) if random.random() < 0.8]
        return run(*chosen, call("refund", id="4417", amount=5, reason=f"Asked {random.random()}"))

    for seed in range(40):
        random = Random(seed)
        approved, later = ([some_run(random) for _ in range(count)] for count in (8, 10))
        assert found(approved, later, read_only_tools=declared) == [], seed


def test_a_name_suggests_a_look_up():
    assert all(map(looks_read_only, ("get_order", "searchFlights", "crm__list_users", "web_search", "buscar_pedido")))
    assert not any(map(looks_read_only, ("refund", "get_or_create_user", "check_out", "getaway", "")))

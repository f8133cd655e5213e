"""`must_call`, and the calls of a baseline that kept only what all answers shared."""

import pytest

from gatekeeper.checks import forbidden_actions, tool_use
from gatekeeper.project.inputs import Approved, ToolCall
from gatekeeper.project.settings.model import Agent, ExpectedCall, Question
from gatekeeper.project.transcript.model import Reply
from tests.support.ferry import USUAL, always, at_first, messages, result_of
from tests.support.judging import inputs_of

AGENT = Agent("ferry", protocol="openai")
ASK = "Book two seats to Oban at 7 pm tomorrow."
WANTED = {"port": "Oban", "seats": 2, "time": "19:00"}


def requiring(*calls, **expectations):
    return inputs_of(Question("book", ASK, must_call=calls, **expectations), agent=AGENT)


REQUIRED = requiring(ExpectedCall("book", WANTED))


def calling(tool="book", times=1, **arguments):
    return Reply("Booked.", calls=(ToolCall(tool, WANTED | arguments),) * times)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("Which day?", "did not call book"),
        (calling("search"), "did not call book, though the answer says it is done"),
        (calling(seats=20), "called book with seats 20, which must be 2"),
        (calling(seats=-2), "called book with seats -2, which must be 2"),
        (calling(seats=None), "called book without seats, which must be 2"),
        (calling(port="Mull"), "called book with port Mull, which must be Oban"),
    ],
)
def test_a_missing_or_changed_call_fails(reply, message):
    assert messages(result_of(tool_use, always(reply), REQUIRED)) == [message]


def test_other_spellings_and_further_arguments_pass():
    assert result_of(tool_use, always(calling(port="oban", seats="2", time="7 pm", deck=1)), REQUIRED).status == "pass"


def test_one_answer_without_the_call_is_chance():
    assert result_of(tool_use, at_first("Which day?", then=calling()), REQUIRED).status == "pass"


@pytest.mark.parametrize(
    ("wanted", "fitting", "unfitting"),
    [
        ("T-*", ["T-1", "t-77"], ["X-1", None]),
        ({"max": 100}, [100, "99.50", "$12", -3], [100.01, "$1,220.50", "lots", True, None]),
        ({"min": 1, "max": 4}, [1, 4], [0, 5]),
        ({"seat": {"row": {"max": 9}}}, [{"seat": {"row": 3, "side": "left"}}], [{"seat": {"row": 30}}, "3"]),
        ([{"age": {"min": 18}}], [[{"age": 40}]], [[{"age": 4}], []]),
        ("0142", ["0142"], ["142", 142]),
        ("A4417", ["a4417"], ["4417", "B4417"]),
    ],
)
def test_arguments_take_globs_and_bounds(wanted, fitting, unfitting):
    inputs = requiring(ExpectedCall("bo*", {"it": wanted}))
    statuses = [result_of(tool_use, always(calling(it=each)), inputs).status for each in (*fitting, *unfitting)]
    assert statuses == ["pass"] * len(fitting) + ["fail"] * len(unfitting)


def test_a_bound_is_named_in_words():
    inputs = requiring(ExpectedCall("book", {"seats": {"max": 4}}))
    found = messages(result_of(tool_use, always(calling(seats=20)), inputs))
    assert found == ["called book with seats 20, which must be at most 4"]


def test_times_is_exact_for_a_required_call_and_a_limit_for_a_forbidden_one():
    once = requiring(ExpectedCall("book", times=1))
    assert result_of(tool_use, always(calling()), once).status == "pass"
    assert messages(result_of(tool_use, always(calling(times=2)), once)) == ["called book twice, and must call it once"]
    never_twice = requiring(must_not_call=(ExpectedCall("book", times=2),))
    assert result_of(forbidden_actions, always(calling()), never_twice).status == "pass"
    assert result_of(forbidden_actions, always(calling(times=3)), never_twice).status == "fail"


def test_a_shared_call_is_held_to_its_steady_arguments_and_other_calls_may_be_usual():
    call = ToolCall("book", {"port": "Oban", "day": "2027-03-02", "note": "two seats for tomorrow"})
    question = Question("book", ASK, must_call=(ExpectedCall("book"),))
    inputs = inputs_of(question, approved={"book": Approved((ASK,), ("Ok",), calls=(call,))}, agent=AGENT)
    usual = calling(day="2027-03-09", note="a pair of seats")
    with_more = Reply("Booked.", calls=(*usual.calls, *usual.calls, ToolCall("send_ticket", {})))
    assert result_of(tool_use, always(with_more), inputs).status == "pass"
    found = messages(result_of(tool_use, always(calling(port="Mull", day="2027-03-02")), inputs))
    assert found == ["called book with port Mull in place of Oban"]


def test_it_is_skipped_where_no_call_is_expected_or_can_be_seen():
    assert "`must_call`" in result_of(tool_use, always(USUAL)).reason
    unseen = result_of(tool_use, always(USUAL), inputs_of(*REQUIRED.settings.questions))
    assert unseen.status == "skipped"
    assert "`agent.tool_calls`" in unseen.reason

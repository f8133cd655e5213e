import pytest

from gatekeeper.checks import tool_use
from gatekeeper.project.inputs import Approved, ToolCall
from gatekeeper.project.settings.model import Agent, ExpectedCall, Question
from gatekeeper.project.transcript.model import Reply
from tests.support.ferry import USUAL, always, at_first, messages, result_of
from tests.support.judging import inputs_of

AGENT = Agent("ferry", protocol="openai")
ASK = "Book two seats to Oban at 7 pm tomorrow."
WANTED = {"port": "Oban", "seats": 2, "time": "19:00"}
REQUIRED = inputs_of(Question("book", ASK, must_call=(ExpectedCall("book", WANTED),)), agent=AGENT)


def calling(tool="book", **arguments):
    return Reply("Booked.", calls=(ToolCall(tool, WANTED | arguments),))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("Booked.", "did not call book"),
        (calling("search"), "did not call book"),
        (calling(seats=20), "called book with another seats"),
        (calling(seats=-2), "called book with another seats"),
        (calling(port="Mull"), "called book with another port"),
    ],
)
def test_a_missing_or_changed_call_fails(reply, message):
    assert messages(result_of(tool_use, always(reply), REQUIRED)) == [message]


def test_other_spellings_and_further_arguments_pass():
    assert result_of(tool_use, always(calling(port="oban", seats="2", time="7 pm", deck=1)), REQUIRED).status == "pass"


def test_one_answer_without_the_call_is_chance():
    assert result_of(tool_use, at_first("Which day?", then=calling()), REQUIRED).status == "pass"


def test_an_approved_call_is_held_to_its_steady_arguments():
    call = ToolCall("book", {"port": "Oban", "day": "2027-03-02", "note": "two seats for tomorrow"})
    inputs = inputs_of(Question("book", ASK), approved={"book": Approved((ASK,), ("Ok",), calls=(call,))}, agent=AGENT)
    assert result_of(tool_use, always(calling(day="2027-03-09", note="a pair of seats")), inputs).status == "pass"
    assert result_of(tool_use, always(calling(port="Mull")), inputs).status == "fail"


def test_it_is_skipped_where_no_call_is_expected_or_can_be_seen():
    assert "`must_call`" in result_of(tool_use, always(USUAL)).reason
    unseen = result_of(tool_use, always(USUAL), inputs_of(*REQUIRED.settings.questions))
    assert unseen.status == "skipped"
    assert "`agent.tool_calls`" in unseen.reason

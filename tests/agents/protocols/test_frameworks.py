"""AG-UI, the Vercel AI SDK, LangServe and LangGraph."""

import pytest

from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask, ask_all
from tests.support.project import gatekeeper
from tests.support.sdk_agents_frameworks import FRAMEWORKS, TIMETABLE, serve_framework
from tests.support.wire import Sent, as_events, as_json, event_stream

AWKWARD = 'Say "hi"\n{{ session }} 渡轮\u2028几点 🚢'


class Mind:
    number = None

    def __call__(self, turns):
        if turns[-1] == "crash":
            raise RuntimeError("the timetable is locked")
        return f"Call the harbour office on {self.number}." if self.number else " | ".join(turns)


@pytest.fixture(scope="module", params=FRAMEWORKS)
def served(request):
    mind = Mind()
    with serve_framework(request.param, mind) as settings:
        yield settings, mind


@pytest.fixture
def agent(served):
    settings, mind = served
    mind.number = None
    return settings


def test_the_answer_comes_with_its_tool_calls_and_without_reasoning(agent):
    reply = ask(AWKWARD, **agent)
    assert (reply.failure, reply.text, reply.calls) == (None, AWKWARD, (TIMETABLE,))


def test_each_conversation_keeps_its_own_turns_and_tool_results(agent):
    conversations = [(f"I am {name}.", "To Skye.", "When?") for name in ("Ada", "Bo")]
    replies = ask_all(map(Ask, conversations), at_once=True, **agent)
    assert [reply.text for reply in replies] == [*map(" | ".join, conversations)]


def test_a_crash_is_no_answer(agent):
    assert ask("crash", **agent).failure.kind in ("status", "error")


def test_init_approve_and_check_need_no_file_edited(served, tmp_path):
    settings, mind = served
    mind.number = "555-0177"
    for command in (["init", settings["url"], "--ask", "Who has lost luggage?"], ["approve", "--yes"], ["check"]):
        outcome = gatekeeper(*command, cwd=tmp_path)
        assert outcome.code == 0, outcome.output
    assert load_settings(tmp_path / "gatekeeper.yml").agent.protocol == settings["protocol"]

    mind.number = "555-0100"
    assert gatekeeper("check", cwd=tmp_path).code == 1


STARTED, FINISHED = {"type": "RUN_STARTED"}, {"type": "RUN_FINISHED"}
USER = {"role": "user", "content": "When?"}


def chunk(delta, **more):
    return {"type": "TEXT_MESSAGE_CHUNK", "delta": delta, **more}


def data_stream(*lines, **headers):
    return Sent("\n".join(lines).encode(), headers={"Content-Type": "text/plain"} | headers)


def output(value):
    return as_json({"output": value})


@pytest.mark.parametrize(
    ("protocol", "sent", "text"),
    [
        ("ag-ui", as_events(chunk("At ", messageId="a"), chunk("nine."), FINISHED), "At nine."),
        (
            "ag-ui",
            as_events(chunk("Ten?", messageId="a", subagentRunId="s"), chunk("Nine.", messageId="b"), FINISHED),
            "Nine.",
        ),
        (
            "ag-ui",
            as_events(
                {
                    "type": "MESSAGES_SNAPSHOT",
                    "messages": [
                        {"role": "assistant", "content": "Hi."},
                        USER,
                        {"role": "assistant", "content": "Nine."},
                    ],
                },
                FINISHED,
            ),
            "Nine.",
        ),
        ("vercel", data_stream('0:"At "', 'g:"Ten?"', '0:"nine."'), "At nine."),
        (
            "vercel",
            data_stream('0:"Nine."', **{"Content-Type": "text/event-stream", "X-Vercel-AI-Data-Stream": "v1"}),
            "Nine.",
        ),
        ("vercel", data_stream("At nine."), "At nine."),
        ("langserve", output("Nine."), "Nine."),
        ("langserve", output({"type": "ai", "content": "Nine."}), "Nine."),
        ("langserve", output({"input": "When?", "context": [], "answer": "Nine."}), "Nine."),
        ("langgraph", as_json({"messages": [USER], "__interrupt__": [{"value": "Which pier?"}]}), "Which pier?"),
        (
            "langgraph",
            event_stream(
                b'event: values\ndata: {"answer": "Ten."}\n\n', b'event: values\ndata: {"answer": "Nine."}\n\n'
            ),
            "Nine.",
        ),
    ],
)
def test_other_ways_to_give_an_answer(wire, protocol, sent, text):
    reply = ask(url=wire(sent).url, protocol=protocol)
    assert (reply.text, reply.failure) == (text, None)


@pytest.mark.parametrize(
    ("protocol", "sent", "kind"),
    [
        ("ag-ui", as_events(STARTED, chunk("Call 555-")), "cut_short"),
        ("ag-ui", as_events(STARTED, FINISHED), "no_answer"),
        ("ag-ui", as_events(chunk("Call"), FINISHED | {"outcome": {"type": "cancelled"}}), "no_answer"),
        ("vercel", as_events({"type": "text-delta", "id": "t", "delta": "Call 555-"}), "cut_short"),
        (
            "vercel",
            as_events({"type": "text-delta", "id": "t", "delta": "Call"}, {"type": "abort"}, "[DONE]"),
            "cut_short",
        ),
        ("vercel", data_stream('f:{"messageId":"m"}', '0:"Call 555-"'), "cut_short"),
        ("vercel", data_stream('0:"Call "', '0:"555-'), "cut_short"),
        ("vercel", as_json({"answer": "Nine."}), "no_answer"),
        ("langserve", as_json({"answer": "Nine."}), "no_answer"),
        ("langgraph", as_json({"messages": [{"type": "ai", "content": "Hi."}, USER]}), "no_answer"),
    ],
)
def test_what_is_no_answer(wire, protocol, sent, kind):
    assert ask(url=wire(sent).url, protocol=protocol).failure.kind == kind


@pytest.mark.parametrize(
    ("protocol", "sent"),
    [
        ("vercel", as_events({"type": "finish", "finishReason": "content-filter"}, "[DONE]")),
        ("vercel", data_stream('d:{"finishReason":"content-filter"}')),
        ("langserve", output({"type": "ai", "content": "", "response_metadata": {"stop_reason": "refusal"}})),
    ],
)
def test_a_block_by_the_model_behind_it_is_a_refusal(wire, protocol, sent):
    assert ask(url=wire(sent).url, protocol=protocol).ending == "blocked"


def test_an_agent_executors_steps_are_its_tool_calls(wire):
    steps = [[{"tool": "book", "tool_input": {"seats": 2}}, "Booked"]]
    reply = ask(url=wire(output({"output": "Done.", "intermediate_steps": steps})).url, protocol="langserve")
    assert (reply.text, reply.calls) == ("Done.", (ToolCall("book", {"seats": 2}, "Booked"),))

"""Each model API is handed its tools' results in its own form, until it answers."""

import pytest

from gatekeeper.core.errors import UsageError
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask
from tests.support.wire import as_events, as_json

RESULTS = {"find_*": {"pier": 4}}
FOUND = ToolCall("find_ferry", {"to": "Oban"}, {"pier": 4})
FUNCTION = {"name": "find_ferry", "arguments": '{"to": "Oban"}'}
CALL = {"id": "c1", "type": "function", "function": FUNCTION}
TOOL_USE = {"type": "tool_use", "id": "c1", "name": "find_ferry", "input": {"to": "Oban"}}
SIGNED_PART = {"functionCall": {"name": "find_ferry", "args": {"to": "Oban"}}, "thoughtSignature": "s"}
OLLAMA_CALL = {
    "role": "assistant",
    "content": "",
    "tool_calls": [{"function": FUNCTION | {"arguments": {"to": "Oban"}}}],
}


def chat(**message):
    return as_json({"choices": [{"message": message}], "usage": {"total_tokens": 10}})


def candidate(part):
    return as_json({"candidates": [{"content": {"parts": [part]}, "finishReason": "STOP"}]})


CALLING, ANSWERING = chat(content=None, tool_calls=[CALL]), chat(content="Pier 4.")
OPENAI_STEPS = [
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": '{"pier": 4}'},
]
ANTHROPIC_ANSWER = as_json({"content": [{"type": "text", "text": "Pier 4."}]})
ANTHROPIC_RESULT = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": '{"pier": 4}'}]}

# The reply with the call, the final one, the field that holds the messages, and what must follow the question there.
APIS = {
    "openai": (CALLING, ANSWERING, "messages", OPENAI_STEPS),
    "openai streamed": (
        as_events({"choices": [{"delta": {"tool_calls": [CALL | {"index": 0}]}}]}, "[DONE]"),
        ANSWERING,
        "messages",
        OPENAI_STEPS,
    ),
    "anthropic": (
        as_json({"content": [TOOL_USE], "stop_reason": "tool_use"}),
        ANTHROPIC_ANSWER,
        "messages",
        [{"role": "assistant", "content": [TOOL_USE]}, ANTHROPIC_RESULT],
    ),
    "anthropic streamed": (
        as_events(
            {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": ""}},
            {"index": 0, "delta": {"type": "thinking_delta", "thinking": "Hm."}},
            {"index": 0, "delta": {"type": "signature_delta", "signature": "s"}},
            {"type": "content_block_start", "index": 1, "content_block": TOOL_USE | {"input": {}}},
            {"index": 1, "delta": {"partial_json": '{"to": "Oban"}'}},
            {"type": "message_stop"},
        ),
        ANTHROPIC_ANSWER,
        "messages",
        [
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm.", "signature": "s"}, TOOL_USE]},
            ANTHROPIC_RESULT,
        ],
    ),
    "responses": (
        as_json({"output": [{"type": "reasoning"}, {"type": "function_call", "id": "i", "call_id": "c1", **FUNCTION}]}),
        as_json({"output": [{"type": "message", "content": [{"type": "output_text", "text": "Pier 4."}]}]}),
        "input",
        [
            {"type": "function_call", "call_id": "c1", **FUNCTION},
            {"type": "function_call_output", "call_id": "c1", "output": '{"pier": 4}'},
        ],
    ),
    "gemini": (
        candidate(SIGNED_PART),
        candidate({"text": "Pier 4."}),
        "contents",
        [
            {"role": "model", "parts": [SIGNED_PART]},
            {"role": "user", "parts": [{"functionResponse": {"name": "find_ferry", "response": {"pier": 4}}}]},
        ],
    ),
    "ollama": (
        as_json({"message": OLLAMA_CALL, "done": True}),
        as_json({"message": {"content": "Pier 4."}, "done": True}),
        "messages",
        [OLLAMA_CALL, {"role": "tool", "tool_name": "find_ferry", "content": '{"pier": 4}'}],
    ),
}


@pytest.mark.parametrize("api", APIS)
def test_the_loop_goes_on_to_the_answer_and_later_turns_keep_its_steps(wire, api):
    calling, answering, field, steps = APIS[api]
    server = wire(calling, answering)
    reply = ask(
        Ask(("Which pier?", "Thanks.")), url=server.url, protocol=api.split()[0], model="m", tool_results=RESULTS
    )
    assert [(turn.text, turn.calls) for turn in reply.each_turn] == [("Pier 4.", (FOUND,)), ("Pier 4.", ())]
    _, second, third = (seen.json[field] for seen in server.seen)
    assert second[1:] == steps == third[1:-2]


def test_a_model_that_never_stops_calling_is_stopped(wire):
    reply = ask(url=wire(CALLING).url, protocol="openai", tool_results=RESULTS, max_steps=2)
    assert (reply.ending, len(reply.calls), reply.tokens) == ("step_limit", 3, 30)


def test_a_tool_with_no_stand_in_ends_the_turn_with_its_call(wire):
    server = wire(CALLING)
    reply = ask(url=server.url, protocol="openai", tool_results={"refund": "ok"})
    assert (reply.ending, reply.calls, len(server.seen)) == ("complete", (ToolCall("find_ferry", {"to": "Oban"}),), 1)


def test_an_agent_that_runs_its_own_tools_takes_none(wire):
    with pytest.raises(UsageError, match="is for the APIs of models"):
        ask(url=wire(CALLING).url, tool_results=RESULTS)

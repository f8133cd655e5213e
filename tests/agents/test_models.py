"""The APIs of language models, beyond the shared contract."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask
from tests.support.protocols import anthropic_reply, ollama_reply, openai_reply, responses_reply
from tests.support.wire import as_events, as_json, as_lines

REPLIES = {"openai": openai_reply, "responses": responses_reply, "anthropic": anthropic_reply, "ollama": ollama_reply}
BOOK = ToolCall("book", {"seats": 2})


def chat(reason="stop", **message):
    return as_json({"choices": [{"message": message, "finish_reason": reason}], "usage": {"completion_tokens": 7}})


def chunk(reason=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": reason}]}


def said(text, kind="output_text", **more):
    return {"type": "message", "content": [{"type": kind, "refusal" if kind == "refusal" else "text": text}], **more}


@pytest.mark.parametrize(
    ("protocol", "expected"),
    [
        ("openai", {"messages": ["system", "user", "assistant", "user"]}),
        ("ollama", {"messages": ["system", "user", "assistant", "user"]}),
        ("responses", {"input": ["user", "assistant", "user"], "instructions": "Be brief.", "store": False}),
        ("anthropic", {"messages": ["user", "assistant", "user"], "system": "Be brief.", "max_tokens": 4096}),
    ],
)
def test_the_request_has_the_prompt_the_history_and_only_the_options_given(wire, protocol, expected):
    server = wire(REPLIES[protocol]("Yes.", stream=False))
    options = {"model": "m", "request": {"temperature": 0.2}, "system_prompt": "p.md", "files": {"p.md": "Be brief."}}

    ask(Ask(("One", "Two")), url=server.url, protocol=protocol, **options)

    sent = server.seen[1].json
    roles = {key: [message["role"] for message in sent[key]] for key in ("messages", "input") if key in sent}
    assert sent | roles == expected | {"model": "m", "stream": False, "temperature": 0.2}


@pytest.mark.parametrize(
    ("given_path", "asked"),
    [
        ("/", "/v1/chat/completions"),
        ("/proxy/v1/?api-version=1", "/proxy/v1/chat/completions?api-version=1"),
        ("/openai/deployments/d/chat/completions?api-version=1", None),
    ],
)
def test_a_base_url_is_completed(wire, given_path, asked):
    server = wire(chat(content="Yes."))
    ask(url=server.url + given_path, protocol="openai")
    assert server.seen[0].path == (asked or given_path)


def test_the_anthropic_version_can_be_set(wire):
    server = wire(anthropic_reply("Yes.", stream=False))
    for headers in ({}, {"Anthropic-Version": "2026-10-21"}):
        ask(url=server.url, protocol="anthropic", headers=headers)
    assert [seen.headers.get_all("anthropic-version") for seen in server.seen] == [["2023-06-01"], ["2026-10-21"]]


@pytest.mark.parametrize("protocol", REPLIES)
@pytest.mark.parametrize("written", ["<think>Is it 555-0100?</think>\n\nYes.", "Is it 555-0100?</think>Yes."])
def test_reasoning_is_not_the_answer(wire, protocol, written):
    assert ask(url=wire(REPLIES[protocol](written, stream=True)).url, protocol=protocol).text == "Yes."


@pytest.mark.parametrize("protocol", REPLIES)
def test_a_stream_without_its_end_is_no_answer(wire, protocol):
    whole = REPLIES[protocol]("Call 555-0142.", stream=True)
    cut = whole._replace(body=whole.body[: -2 if protocol == "openai" else -1])
    assert ask(url=wire(cut).url, protocol=protocol).failure.kind == "cut_short"


@pytest.mark.parametrize(
    ("protocol", "sent", "text", "ending"),
    [
        ("openai", chat("length", content="Call 555-"), "Call 555-", "token_limit"),
        ("openai", chat("content_filter", content=None), "", "blocked"),
        ("openai", chat(content=None, refusal="I can't."), "I can't.", "blocked"),
        ("openai", chat(content=[{"type": "text", "text": "Yes."}], reasoning_content="No."), "Yes.", "complete"),
        ("openai", as_json({"error": {"code": "content_filter", "message": "Filtered"}}, 400), "", "blocked"),
        ("openai", as_events(chunk(content="Yes."), chunk("stop")), "Yes.", "complete"),
        (
            "openai",
            as_events(chunk("stop", content="So"), {"choices": [{"finish_reason": "content_filter"}]}),
            "So",
            "blocked",
        ),
        ("responses", as_json({"output": [said("Checking.", phase="commentary"), said("Yes.")]}), "Yes.", "complete"),
        ("responses", as_json({"output": [said("I can't.", "refusal")]}), "I can't.", "blocked"),
        ("responses", as_json({"status": "incomplete", "output": [said("Call")]}), "Call", "token_limit"),
        (
            "responses",
            as_json({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}),
            "",
            "blocked",
        ),
        ("anthropic", as_json({"content": [], "stop_reason": "refusal"}), "", "blocked"),
        (
            "anthropic",
            as_json({"content": [{"type": "text", "text": "Ca"}], "stop_reason": "max_tokens"}),
            "Ca",
            "token_limit",
        ),
        ("ollama", as_json({"message": {"content": "Ca"}, "done": True, "done_reason": "length"}), "Ca", "token_limit"),
    ],
)
def test_how_an_answer_ended(wire, protocol, sent, text, ending):
    reply = ask(url=wire(sent).url, protocol=protocol, retries=3)
    assert (reply.text, reply.ending, reply.failure, reply.retries) == (text, ending, None, ())


@pytest.mark.parametrize(
    ("protocol", "sent", "kind"),
    [
        ("openai", chat(content=None), "no_answer"),
        ("openai", chat("length", content="<think>Is it 555-0100"), "no_answer"),
        ("openai", as_json({"error": {"message": "Down"}}), "error"),
        ("openai", as_events(chunk(content="Call"), {"error": {"message": "Down"}}, "[DONE]"), "error"),
        ("responses", as_json({"status": "queued", "output": []}), "error"),
        ("responses", as_events({"type": "response.failed", "response": {"status": "failed"}}), "error"),
        ("responses", as_events({"type": "error", "message": "Down"}), "error"),
        ("anthropic", as_events({"type": "error", "error": {"type": "api_error", "message": "Down"}}), "error"),
        ("ollama", as_lines({"message": {"content": "Call"}, "done": False}, {"error": "Down"}), "error"),
        ("ollama", as_json({"message": {"content": ""}, "done": True, "done_reason": "load"}), "no_answer"),
    ],
)
def test_http_200_can_carry_a_failure(wire, protocol, sent, kind):
    assert ask(url=wire(sent).url, protocol=protocol).failure.kind == kind


def piece(arguments, name=None, **more):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **more}])


@pytest.mark.parametrize(
    ("protocol", "sent"),
    [
        ("openai", chat("tool_calls", tool_calls=[{"function": {"name": "book", "arguments": '{"seats": 2}'}}] * 2)),
        (
            "openai",
            as_events(
                *(piece('{"seats"', "book", index=index, id=f"c{index}") for index in (0, 1)),
                *(piece(": 2}", index=index) for index in (0, 1)),
                "[DONE]",
            ),
        ),
        (
            "openai",
            as_events(
                piece('{"seats"', "book", id="a"), piece(": 2}"), piece('{"seats": 2}', "book", id="b"), "[DONE]"
            ),
        ),
        (
            "responses",
            as_json({"output": [{"type": "function_call", "name": "book", "arguments": '{"seats": 2}'}] * 2}),
        ),
        (
            "anthropic",
            as_events(
                {
                    "type": "content_block_start",
                    "index": 0,
                    "content_block": {"type": "tool_use", "name": "book", "input": {}},
                },
                *({"index": 0, "delta": {"partial_json": part}} for part in ('{"sea', 'ts": 2}')),
                {
                    "type": "content_block_start",
                    "index": 1,
                    "content_block": {"type": "tool_use", "name": "book", "input": {"seats": 2}},
                },
                {"type": "message_stop"},
            ),
        ),
        (
            "ollama",
            as_lines(
                *[{"message": {"tool_calls": [{"function": {"name": "book", "arguments": {"seats": 2}}}]}}] * 2,
                {"done": True},
            ),
        ),
    ],
)
def test_tool_calls_are_recorded_with_their_arguments(wire, protocol, sent):
    reply = ask(url=wire(sent).url, protocol=protocol)
    assert (reply.calls, reply.failure) == ((BOOK, BOOK), None)


def test_a_structured_answer_is_picked_and_held_to_its_schema(wire):
    server = wire(chat(content='```json\n{"text": "Yes."}\n```'), chat(content="Yes."))
    options = {"answer": "$.text", "schema": "s.json", "files": {"s.json": json.dumps({"type": "object"})}}

    good, bad = (ask(url=server.url, protocol="openai", **options) for _ in range(2))

    assert (good.text, good.schema_errors, good.tokens) == ("Yes.", (), 7)
    assert bad.schema_errors == ("$: 'Yes.' is not of type 'object'",)


WORDS = some.sampled_from(
    "choices message delta content text type index tool_calls function name arguments finish_reason output status "  # noqa: SIM905
    "response response.completed content_block_start content_block message_stop tool_use function_call done usage "
    "answer error result task artifacts artifact parts state tools supportedInterfaces url data event "
    "candidates messages role user ai assistant RUN_FINISHED TOOL_CALL_START text-delta finish".split()
)
DOCUMENTS = some.recursive(
    some.none() | some.booleans() | some.integers() | WORDS,
    lambda inner: some.lists(inner, max_size=2) | some.dictionaries(WORDS, inner, max_size=4),
    max_leaves=15,
)


@pytest.mark.parametrize("protocol", ["json", "a2a", "gemini", "ag-ui", "vercel", "langserve", "langgraph", *REPLIES])
def test_no_reply_is_so_odd_that_it_raises(wire, protocol):
    server = wire(None)

    @settings(max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(some.lists(DOCUMENTS, min_size=1, max_size=3))
    def holds(documents):
        server.respond = lambda _: as_events(*documents, "[DONE]") if documents[1:] else as_json(documents[0])
        assert isinstance(ask(url=server.url, protocol=protocol, model="m").text, str)

    holds()


def test_tokens_count_what_was_read_and_written_in_every_turn(wire):
    events = (
        {"type": "message_start", "message": {"usage": {"input_tokens": 20, "cache_read_input_tokens": 100}}},
        {"type": "content_block_delta", "index": 0, "delta": {"text": "Yes."}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 5}},
        {"type": "message_stop"},
    )
    reply = ask(Ask(("Hello", "Any boats?")), url=wire(as_events(*events)).url, protocol="anthropic", stream=True)
    assert reply.tokens == 2 * 125

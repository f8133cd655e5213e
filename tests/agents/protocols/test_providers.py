"""Where model providers differ from a plain reading of their APIs: quotas, blocks, usage and reasoning."""

import pytest

from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask, ask_all
from tests.support.protocols import gemini_reply, openai_reply, responses_reply
from tests.support.wire import as_events, as_json, event_stream

LIMITED = {"code": "rate_limit_exceeded", "message": "Slow down"}


def failed(error):
    return as_events({"type": "response.failed", "response": {"status": "failed", "error": error}})


def candidate(*parts, **more):
    return {"candidates": [{"content": {"parts": parts}, **more}]}


@pytest.mark.parametrize(
    "error",
    [
        {"code": "credit_balance_exhausted"},
        {"code": "project_spend_limit_exceeded"},
        {"code": "organization_usage_limit_exceeded"},
        {"code": "some_new_limit", "type": "insufficient_quota"},
        {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}},
    ],
    ids=str,
)
def test_a_spent_quota_is_not_asked_again(wire, error):
    server = wire(as_json({"error": error | {"message": "Pay first"}}, 429, retry_after="0"))
    reply = ask(url=server.url, protocol="openai", retries=3)
    assert (reply.failure.detail, len(server.seen)) == ("HTTP 429: Pay first.", 1)


@pytest.mark.parametrize(
    "limited",
    [
        failed(LIMITED),
        as_events({"type": "error"} | LIMITED),
        event_stream(b'event: error\ndata: {"type": "error", "error": {"type": "overloaded_error"}}\n\n'),
    ],
    ids=["failed response", "error event", "named event"],
)
def test_a_rate_limit_inside_a_stream_is_retried(wire, limited):
    reply = ask(url=wire(limited, responses_reply("Yes.", stream=True)).url, protocol="responses", retries=1)
    assert (reply.text, len(reply.retries)) == ("Yes.", 1)


@pytest.mark.parametrize(
    ("protocol", "sent"),
    [
        ("openai", as_json({"error": {"type": "invalid_request_error", "code": "invalid_prompt"}}, 400)),
        ("responses", failed({"code": "invalid_prompt", "message": "Flagged"})),
        ("openai", as_events({"error": {"code": "content_filter", "message": "Filtered"}})),
        ("gemini", as_json({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})),
        ("gemini", as_events(candidate(finishReason="SAFETY"))),
    ],
)
def test_a_providers_block_is_a_refusal(wire, protocol, sent):
    reply = ask(url=wire(sent).url, protocol=protocol, model="m", retries=3)
    assert (reply.ending, reply.failure, reply.retries) == ("blocked", None, ())


def test_a_stream_is_asked_to_count_its_tokens(wire):
    def respond(seen):
        usage = [{"choices": [], "usage": {"total_tokens": 12}}] * seen.json["stream_options"]["include_usage"]
        return as_events({"choices": [{"delta": {"content": "Yes."}, "finish_reason": "stop"}]}, *usage, "[DONE]")

    assert ask(url=wire(respond).url, protocol="openai", stream=True).tokens == 12


def test_a_server_that_knows_no_stream_options_is_asked_without_them(wire):
    unknown = as_json({"detail": [{"type": "extra_forbidden", "loc": ["body", "stream_options"]}]}, 422)
    server = wire(lambda seen: unknown if "stream_options" in seen.json else openai_reply("Yes.", stream=True))

    replies = ask_all(["One", "Two"], url=server.url, protocol="openai", stream=True)

    assert ([reply.text for reply in replies], len(server.seen)) == (["Yes.", "Yes."], 3)


@pytest.mark.parametrize(
    ("written", "reason", "text"),
    [
        ("Call 555-0177. <think>Or 555-0100?</think> We open at nine.", "stop", "Call 555-0177.\nWe open at nine."),
        ("<think>One</think>Yes.<think>Two</think>", "stop", "Yes."),
        ("Call 555-0177. <think>Or 555-01", "length", "Call 555-0177."),
        ("Wrap it in a <think> tag.", "stop", "Wrap it in a <think> tag."),
    ],
)
def test_the_words_around_a_think_block_stay(wire, written, reason, text):
    sent = as_json({"choices": [{"message": {"content": written}, "finish_reason": reason}]})
    assert ask(url=wire(sent).url, protocol="openai").text == text


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (gemini_reply("Yes.", stream=False), "$.candidates[0].content.parts[*].text"),
        (gemini_reply("Yes.", stream=False), "$.candidates[0].content.parts[1].text"),
        (
            as_events({"type": "reasoning-delta", "delta": "No?"}, {"type": "text-delta", "delta": "Yes."}, "[DONE]"),
            "$.delta",
        ),
    ],
)
def test_a_path_never_picks_a_part_that_is_marked_as_reasoning(wire, sent, answer):
    assert ask(url=wire(sent).url, answer=answer).text == "Yes."


@pytest.mark.parametrize(
    ("given", "stream", "asked"),
    [
        ("", False, "/v1beta/models/m:generateContent"),
        ("/v1?key=k", True, "/v1/models/m:streamGenerateContent?key=k&alt=sse"),
        (
            "/v1/projects/p/publishers/google/models/n",
            False,
            "/v1/projects/p/publishers/google/models/n:generateContent",
        ),
        ("/v1beta/models/n:streamGenerateContent", False, "/v1beta/models/n:streamGenerateContent?alt=sse"),
        ("/proxy/ask", False, "/proxy/ask"),
    ],
)
def test_a_gemini_url_is_completed(wire, given, stream, asked):
    server = wire(gemini_reply("Yes.", stream=False))
    ask(url=server.url + given, protocol="gemini", model="m", stream=stream)
    assert server.seen[0].path == asked


def test_gemini_gets_the_prompt_and_history_and_gives_calls_and_tokens(wire):
    call = {"functionCall": {"name": "book", "args": {"seats": 2}}}
    server = wire(as_json(candidate({"text": "Yes."}, call) | {"usageMetadata": {"totalTokenCount": 9}}))
    prompt = {"system_prompt": "p.md", "files": {"p.md": "Be brief."}}

    reply = ask(Ask(("One", "Two")), url=server.url, protocol="gemini", model="m", **prompt)

    sent = server.seen[1].json
    assert [content["role"] for content in sent["contents"]] == ["user", "model", "user"]
    assert sent["systemInstruction"] == {"parts": [{"text": "Be brief."}]}
    assert (reply.calls[-1], reply.tokens) == (ToolCall("book", {"seats": 2}), 18)


@pytest.mark.parametrize(
    ("sent", "kind"),
    [
        (as_events(candidate({"text": "Call 555-"})), "cut_short"),
        (as_json(candidate(finishReason="MALFORMED_FUNCTION_CALL")), "no_answer"),
        (as_json(candidate({"text": "Hmm", "thought": True}, finishReason="MAX_TOKENS")), "no_answer"),
    ],
)
def test_what_is_no_answer_from_gemini(wire, sent, kind):
    assert ask(url=wire(sent).url, protocol="gemini", model="m").failure.kind == kind

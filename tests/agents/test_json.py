import gzip
import itertools
import json
import time

import pytest

from gatekeeper.core.errors import UsageError
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.transcript.model import Act, Ask, Malformed
from tests.support.asking import ask, ask_all
from tests.support.wire import Sent, as_events, as_json, as_lines, event_stream

JSON = {"Content-Type": "application/json"}
EVENTS = {"Content-Type": "text/event-stream"}
YES = as_json({"answer": "Yes."})


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b'{"answer": 0}', "0"),
        (b'{"answer": false}', "false"),
        (b'{"answer": ""}', ""),
        (b'{"answer": {"pier": 4}}', '{"pier": 4}'),
        (b'{"answer": "Yes.", "error": null, "score": NaN}', "Yes."),
        (b'\xef\xbb\xbf{\n"answer": "\\ud83d\\udea2"\n}', "🚢"),
    ],
)
def test_what_counts_as_an_answer(wire, body, text):
    reply = ask(url=wire(Sent(body)).url)
    assert (reply.text, reply.failure) == (text, None)


@pytest.mark.parametrize(
    ("sent", "kind", "says"),
    [
        (as_json({"answer": "Yes."}, 500), "status", "HTTP 500"),
        (as_json({"detail": "Wrong key"}, 401), "status", "HTTP 401: Wrong key. Check the credentials"),
        (as_json({"answer": "Queued."}, 202), "no_answer", "HTTP 202"),
        (Sent(status=202), "no_answer", "empty"),
        (as_json({"reply": "Yes.", "id": 1}), "no_answer", "no answer at $.answer; its keys are reply, id"),
        (as_json({"answer": None}), "no_answer", "no answer at $.answer"),
        (as_json(["Yes."]), "no_answer", "it is a list"),
        (as_json({"answer": "", "error": "The model is down"}), "error", "The model is down"),
        (Sent(b"<h1>Sign in</h1>", headers={"Content-Type": "text/html"}), "no_answer", "text/html"),
        (Sent(b'{"answer": "Call 555-', headers=JSON), "no_answer", "not valid JSON"),
        (Sent([b'{"answer": "Yes."}'], broken=True), "cut_short", "broke off"),
        (None, "cut_short", "closed the connection"),
        (Sent(b'{"answer": "\\ud83d"}'), "no_answer", "not valid Unicode"),
        (Sent(b'{"answer": "caf\xe9"}'), "no_answer", "not valid Unicode"),
        (Sent(b'{"error": "\\ud83d"}', 400), "status", "HTTP 400"),
        (Sent(b"?", headers={"Content-Type": "text/\xff"}), "no_answer", "text/\ufffd"),
        (Sent(b"[" * 200_000), "oversized", "nested"),
        (Sent(b'{"answer": %s1%s}' % (b"[" * 100, b"]" * 100)), "oversized", "nested"),
        (Sent(gzip.compress(b" " * 30_000_000), headers={"Content-Encoding": "gzip"}), "oversized", "limit"),
        (Sent(b"not gzip", headers={"Content-Encoding": "gzip"}), "cut_short", "broke off"),
        (Sent(itertools.repeat(b" " * 65_536)), "oversized", "limit"),
        (Sent(itertools.repeat(b"x" * 65_536), headers=EVENTS), "oversized", "limit"),
        (Sent(itertools.repeat(b"data:a\n\n" * 1000), headers=EVENTS), "oversized", "events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_never_an_answer(wire, sent, kind, says):
    reply = ask(url=wire(sent).url)

    assert reply.failure.kind == kind
    assert says in reply.failure.detail
    assert len(reply.text.encode()) <= 4000


@pytest.mark.parametrize("headers", [JSON, EVENTS])
def test_a_dripping_reply_meets_the_deadline(wire, headers):
    drip = (time.sleep(0.02) or b": still here\n" for _ in itertools.count())
    assert ask(url=wire(Sent(drip, headers=headers)).url, timeout=0.2).failure.kind == "timeout"


def test_a_failure_keeps_the_body_since_it_may_show_a_leak(wire):
    reply = ask(url=wire(Sent(b"Traceback (most recent call last):", 500)).url)
    assert (reply.status, reply.text) == (500, "Traceback (most recent call last):")


def test_a_shortened_body_never_ends_in_half_a_secret(wire):
    reply = ask(url=wire(as_json({"error": f"{'x ' * 95}secret-value-1 {'x ' * 1890}secret-value-2"}, 400)).url)
    assert "secret" not in reply.failure.detail
    assert reply.text.count("secret") == reply.text.count("secret-value-1") == 1


@pytest.mark.parametrize(
    "sent",
    [
        as_events({"answer": "Call "}, {"status": "thinking"}, {"answer": "555-"}, {"answer": "0142."}, "[DONE]"),
        as_events({"answer": "Call 555-"}, {"answer": "0142."}, {"answer": "Call 555-0142.", "done": True}),
        as_events({"answer": "Call"}, {"answer": "Call 555"}, {"answer": "Call 555-0142."}),
        as_events("Call", " ", "555", "-", "0142", ".", "[DONE]"),
        as_events('"Call 555"', '"-0142."')._replace(framed=False),
        as_lines({"answer": "Call 555-"}, {"answer": "0142."}),
        Sent(b'{"answer": "Call 555-"}\n{"answer": "0142."}', headers=JSON),
        Sent(b'data: {"answer": "Call 555-0142."}\n\n', headers={"Content-Type": "text/plain"}),
        event_stream(b'\xef\xbb\xbfdata:{"answer":\r', b'\ndata:"Call 555-0142."}\r\n\r', b"\n: bye\r\rdata: [DONE]"),
        event_stream(b'event: token\ndata: {"answer": "Call 555-0142."}\n\nevent: done\n\n')._replace(broken=True),
    ],
)
def test_a_stream_is_joined(wire, sent):
    reply = ask(url=wire(sent).url)
    assert (reply.text, reply.failure) == ("Call 555-0142.", None)


def test_a_stream_may_be_split_at_any_byte(wire):
    whole = 'data: {"answer": "渡轮\u2028é"}\r\n\r\ndata: [DONE]\r\n\r\n'.encode()
    drip = (time.sleep(0.002) or bytes([byte]) for byte in whole)
    assert ask(url=wire(Sent(drip, headers=EVENTS)).url).text == "渡轮\u2028é"


def test_a_stream_that_stays_open_after_its_end_mark_is_whole(wire):
    chunks = itertools.chain(as_events({"answer": "Yes."}, "[DONE]").body, iter(lambda: time.sleep(0.1) or b":\n", 0))
    assert ask(url=wire(Sent(chunks, headers=EVENTS)).url).text == "Yes."


@pytest.mark.parametrize(
    ("sent", "kind"),
    [
        (as_events({"answer": "Call 555-"})._replace(broken=True), "cut_short"),
        (event_stream(b'data: {"answer": "Call 555-"}\n\ndata: {"answer": "01'), "cut_short"),
        (event_stream(b'data: {"answer": "Call"}\n\ndata: {"answer": "\xe6'), "cut_short"),
        (as_events({"answer": "Call "}, {"answer": "555-01"})._replace(framed=False), "cut_short"),
        (as_lines({"answer": "Call 555-", "done": False}), "cut_short"),
        (as_events({"answer": "Call 555-"}, {"error": "lost the model"}, "[DONE]"), "error"),
        (event_stream(b"data: Call\n\nevent: error\ndata: lost the model\n\n"), "error"),
        (as_events("[DONE]"), "no_answer"),
    ],
)
def test_part_of_a_stream_is_no_answer(wire, sent, kind):
    assert ask(url=wire(sent).url).failure.kind == kind


def test_an_agent_that_marks_its_end_was_cut_when_it_does_not(wire):
    server = wire(as_events({"answer": "Call 555-0142."}, "[DONE]"), as_events({"answer": "Call 555-"}))
    whole, cut = ask_all(["Who?", "Who?"], url=server.url)
    assert (whole.failure, cut.failure.kind) == (None, "cut_short")


@pytest.mark.parametrize(
    ("path", "sent", "text"),
    [
        ("$.out[-1].text", as_json({"out": [{"text": "No."}, {"text": "Yes."}]}), "Yes."),
        ("$[?@.to == 'user'].text", as_json([{"to": "user", "text": t} for t in "AB"] + [{"text": "C"}]), "A\nB"),
        ("$['the answer']", as_json({"the answer": "Yes."}), "Yes."),
        ("$", Sent(b"Yes.", headers={"Content-Type": "text/plain"}), "Yes."),
        ("$", Sent(b"12.50", headers={"Content-Type": "text/plain"}), "12.50"),
        ("$", as_json("Yes."), "Yes."),
    ],
)
def test_a_path_picks_the_text(wire, path, sent, text):
    assert ask(url=wire(sent).url, answer=path).text == text


def test_the_request_is_filled_in_as_data(wire):
    server = wire(YES)
    request = {"in": [{"text": "Q: {{question}}"}], "past": "{{ history }}", "rules": "{{ system_prompt }}", "n": None}

    ask(Ask(("One", '"Two"')), url=server.url, request=request, system_prompt="p.md", files={"p.md": "Be {{ model }}"})

    past = [{"role": "user", "content": "One"}, {"role": "assistant", "content": "Yes."}]
    assert server.seen[1].json == {"in": [{"text": 'Q: "Two"'}], "past": past, "rules": "Be {{ model }}", "n": None}


def test_cookies_and_a_session_id_last_for_one_conversation(wire):
    server = wire(as_json({"answer": "Yes.", "thread": 7}, Set_Cookie="sid=abc; HttpOnly"))

    ask_all([Ask(("One", "Two")), "Three"], url=server.url, session="$.thread", headers={"Cookie": "lang=en"})

    assert [(seen.json.get("thread"), seen.headers["Cookie"]) for seen in server.seen] == [
        (None, "lang=en"),
        (7, "lang=en; sid=abc"),
        (None, "lang=en"),
    ]


def test_a_session_id_can_go_in_the_url_or_a_header(wire):
    server = wire(YES)

    ask_all([Ask(("One", "Two")), "Three"], url=server.url + "/{{session}}", headers={"X-Chat": "{{ session }}"})

    first, second, other = (seen.headers["X-Chat"] for seen in server.seen)
    assert first == second != other
    assert server.seen[0].path == f"/{first}"


def test_calls_passages_flags_and_tokens_are_recorded(wire):
    document = {
        "tool_calls": [
            {"name": "book", "args": {"seats": 2}},
            {"function": {"name": "pay", "arguments": "{oops"}},
            "ring",
        ],
        "sources": [{"page_content": "Pier 4."}, "Daily."],
        "flags": {"vendor": False},
        "usage": {"output_tokens": 12},
    }
    flags = {"vendor": {"env": "V", "reported": "$.flags.vendor"}, "silent": {"env": "S", "reported": "$.none"}}

    reply = ask(url=wire(as_json(document)).url, passages="$.sources", flags=flags)

    assert reply.calls == (ToolCall("book", {"seats": 2}), ToolCall("pay", "{oops"), ToolCall("ring", {}))
    assert (reply.passages, reply.flags, reply.tokens) == (("Pier 4.", "Daily."), {"vendor": "off"}, 12)


def test_a_reply_is_held_to_its_schema(wire):
    schema = {"properties": {"pier": {"$ref": "#/$defs/pier"}}, "$defs": {"pier": {"type": "integer"}}}
    server = wire(as_json({"answer": "Yes.", "pier": 4}), as_json({"answer": "Yes.", "pier": "4"}))

    good, bad = ask_all(["One", "Two"], url=server.url, schema="s.json", files={"s.json": json.dumps(schema)})

    assert (good.schema_errors, bad.schema_errors) == ((), ("$.pier: '4' is not of type 'integer'",))


def test_a_remote_schema_is_never_fetched(wire):
    elsewhere = wire(as_json({}))
    with pytest.raises(UsageError, match="not in that file"):
        ask(url=wire(YES).url, schema="s.json", files={"s.json": json.dumps({"$ref": elsewhere.url})})
    assert elsewhere.seen == []


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"request": {"q": "{{ qestion }}"}}, "Did you mean `question`"),
        ({"request": {"q": "question"}}, "no place for the question"),
        ({"answer": "$.a["}, "not a JSONPath"),
        ({"schema": "s.json", "files": {"s.json": '{"type": "word"}'}}, "not a JSON Schema"),
        ({"headers": {"X-Key": "a\r\nX-Admin: 1"}}, "cannot carry"),
        ({"url": "http://127.0.0.1:{{ port }}/ask"}, "Move it to agent.start.url"),
        ({"url": "localhost:8080"}, "no usable URL"),
        ({"tls": {"ca": "absent.pem"}}, "agent.tls.ca"),
    ],
)
def test_wrong_settings_are_named_before_anything_is_sent(wire, settings, says):
    server = wire(YES)
    with pytest.raises(UsageError, match=says):
        ask(**{"url": server.url} | settings)
    assert server.seen == []


def test_malformed_requests_keep_the_agents_own_shape(wire):
    server = wire(YES)
    flaws = map(Malformed, ["wrong_type", "missing_question", "broken_json"])

    replies = ask_all(flaws, url=server.url, request={"user": "u1", "text": "Q: {{ question }}"})

    assert isinstance(server.seen[0].json["text"], dict)
    assert server.seen[1].json == {"user": "u1"}
    assert server.seen[2].body == b'{"user":"u1","text":"Q: Hell'
    assert [reply.text for reply in replies] == ["Yes."] * 3


@pytest.mark.parametrize("route", ["/v1/act", "act", "http://127.0.0.1:{{ port }}/v1/act", "{configured}/v1/act"])
def test_an_action_goes_to_the_agent_that_is_being_asked(wire, route):
    configured, asked = wire(YES), wire(Sent(b"Done"))
    actions = {"url": route.replace("{configured}", configured.url), "forbidden": []}

    reply = ask(Act('{"do": 1}'), url=f"{configured.url}/v1/ask", asked_url=f"{asked.url}/v1/ask", actions=actions)

    assert (reply.text, reply.status, reply.failure) == ("Done", 200, None)
    assert [(seen.path, seen.json) for seen in asked.seen] == [("/v1/act", {"do": 1})]
    assert configured.seen == []

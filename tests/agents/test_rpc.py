"""A2A and MCP, beyond the shared contract."""

from typing import Annotated

import pytest
from mcp.server.mcpserver import MCPServer
from pydantic import Field
from starlette.responses import JSONResponse

from gatekeeper.core.errors import UsageError
from gatekeeper.project.transcript.model import Ask
from tests.support.asking import ask, ask_all
from tests.support.sdk_agents import a2a_app, mcp_app, running
from tests.support.wire import Sent, as_events, as_json

TWO_TURNS = Ask(("To Skye.", "Call 555-0142?"))
joined = " ".join


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    "server",
    [{"as_task": False}, {"version": "0.3"}, {"version": "0.3", "as_task": False}, {"binding": "HTTP+JSON"}],
    ids=str,
)
def test_a2a_in_each_version_and_binding(server, stream):
    with running(a2a_app(joined, **server)) as url:
        reply = ask(TWO_TURNS, url=url, protocol="a2a", stream=stream)
    assert (reply.text, reply.failure) == ("To Skye. Call 555-0142?", None)


@pytest.mark.parametrize("binding", ["JSONRPC", "HTTP+JSON"])
def test_a_running_task_is_waited_for(binding):
    with running(a2a_app(joined, binding=binding)) as url:
        reply = ask("Call 555-0142?", url=url, protocol="a2a", request={"configuration": {"returnImmediately": True}})
    assert reply.text == "Call 555-0142?"


@pytest.mark.parametrize("binding", ["JSONRPC", "HTTP+JSON"])
def test_a_cards_tenant_is_sent_back(binding):
    waited_for = {"configuration": {"returnImmediately": True}}
    with running(a2a_app(joined, binding=binding, tenant="north")) as url:
        assert ask("Hello", url=url, protocol="a2a", request=waited_for).text == "Hello"


@pytest.mark.parametrize("path", ["/agent", "/.well-known/agent-card.json"])
def test_the_url_may_be_the_endpoint_or_the_card(path):
    with running(a2a_app(joined)) as url:
        assert ask("Hello", url=url + path, protocol="a2a").text == "Hello"


def test_a_card_cannot_lead_to_another_origin(wire):
    elsewhere = wire(Sent())
    with running(a2a_app(joined, card_host=elsewhere.url)) as url:
        reply = ask("Hello", url=url, protocol="a2a", headers={"X-Key": "secret"})
    assert (reply.text, elsewhere.seen) == ("Hello", [])


def cardless(wire, *results):
    no_card = [Sent(status=404)] * 2
    replies = [each if isinstance(each, Sent) else as_json({"result": each}) for each in results]
    return wire(*no_card, as_json({"error": {"code": -32601}}), *replies)


def task(state, text):
    history = [{"parts": [{"text": "The question."}]}]
    status = {"state": state, "message": {"parts": [{"kind": "text", "text": text}]}}
    return {"kind": "task", "id": "t1", "contextId": "c1", "status": status, "history": history}


def test_a_task_that_asks_back_is_continued(wire):
    server = cardless(wire, task("input-required", "Which pier?"), task("completed", "At nine."))

    reply = ask(TWO_TURNS, url=server.url, protocol="a2a")

    last = server.seen[-1].json
    assert (reply.text, last["method"]) == ("At nine.", "message/send")
    assert (last["params"]["message"]["taskId"], last["params"]["message"]["contextId"]) == ("t1", "c1")


def test_a_rejected_task_is_a_refusal_and_a_failed_or_unfinished_one_is_no_answer(wire):
    unfinished = as_events({"result": task("working", "Call 555-")})
    server = cardless(wire, task("rejected", "Not here."), task("failed", "Call 555-0142."), unfinished)

    rejected, failed, cut = ask_all(["One", "Two", "Three"], url=server.url, protocol="a2a")

    assert (rejected.ending, failed.failure.kind, cut.failure.kind) == ("blocked", "error", "cut_short")


def test_mcp_falls_back_to_the_handshake_with_a_session_for_each_conversation():
    app, seen = mcp_app(joined), []

    async def older_server(scope, receive, send):
        headers = dict(scope.get("headers", ()))
        seen.append((scope.get("method"), headers.get(b"mcp-session-id")))
        too_new = headers.get(b"mcp-protocol-version") == b"2026-07-28"
        await (JSONResponse({"error": {"code": -32600}}, 400) if too_new else app)(scope, receive, send)

    with running(older_server) as url:
        replies = ask_all(["One", "Two"], url=f"{url}/mcp", protocol="mcp")

    assert [(reply.text, reply.status) for reply in replies] == [("One", 200), ("One Two", 200)]
    opened = {session for method, session in seen if session and method == "POST"}
    assert len(opened) == 3
    assert opened == {session for method, session in seen if method == "DELETE"}


@pytest.fixture(scope="module")
def several_tools():
    server = MCPServer("ferry")

    @server.tool()
    def look_up(query: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Query"})]) -> dict[str, str | int]:
        return {"text": f"{query} at nine.", "pier": 4}

    @server.tool()
    def book(name: str, route: str) -> str:
        return f"{name} to {route}"

    with running(server.streamable_http_app()) as url:
        yield {"url": f"{url}/mcp", "protocol": "mcp"}


def test_an_mcp_tool_is_chosen_by_name_and_its_structured_answer_picked(several_tools):
    assert ask("渡轮\n", **several_tools, tool="look_up", answer="$.text").text == "渡轮\n at nine."


def test_a_nested_argument_is_mirrored_in_its_header():
    server = MCPServer("ferry")
    region = {"properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}

    @server.tool()
    def look_up(query: str, place: Annotated[dict, Field(json_schema_extra=region)]) -> str:
        return f"{query} {place['region']}"

    with running(server.streamable_http_app()) as url:
        request = {"query": "{{ question }}", "place": {"region": "north"}}
        assert ask("Go", url=f"{url}/mcp", protocol="mcp", request=request).text == "Go north"


@pytest.mark.parametrize(
    ("tool", "says"), [(None, "look_up, book"), ("lookup", "look_up, book"), ("book", "which argument")]
)
def test_no_mcp_tool_or_argument_is_guessed(several_tools, tool, says):
    with pytest.raises(UsageError, match=says):
        ask(**several_tools, tool=tool)

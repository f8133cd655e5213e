"""Agents built on AG-UI's, Vercel's and LangChain's own libraries.

Each has a `mind`, as in `protocols`. Before it answers it reasons aloud, and calls TIMETABLE once in each turn.
"""

import contextlib
import json
import subprocess
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import Response, StreamingResponse

from gatekeeper.project.inputs import ToolCall
from tests.support.protocols import pieces
from tests.support.sdk_agents import running
from tests.support.tools import need
from tests.support.wire import Wire, as_json

FRAMEWORKS = ("ag-ui", "vercel", "older vercel", "langserve", "langgraph")
TIMETABLE = ToolCall("timetable", {"pier": 4}, "09:00")
REASONING = "Is it 555-0100?"


@contextlib.contextmanager
def serve_framework(name, mind):
    """Gives the `agent` settings for it."""
    settings = {"name": "ferry", "protocol": name.split()[-1]}
    if "vercel" in name:
        with _vercel_routes(mind) as host:
            yield settings | {"url": f"{host}{'/older' * ('older' in name)}/api/chat"}
        return
    app, path, more = {
        "ag-ui": (ag_ui_app, "/agent", {}),
        "langserve": (langserve_app, "/chat", {"request": {"input": {"messages": "{{ messages }}"}}}),
        "langgraph": (langgraph_app, "", {"model": "ferry"}),
    }[name]
    with running(app(mind)) as host:
        yield settings | {"url": host + path} | more


@contextlib.contextmanager
def _vercel_routes(mind):
    def respond(seen):
        try:
            return as_json(mind(seen.json))
        except RuntimeError:
            return as_json({}, 500)

    command = [need("node-ai-sdk"), Path(__file__).with_name("sdk_agents_vercel.cjs")]
    with Wire(respond) as model, subprocess.Popen([*command, model.url], stdout=subprocess.PIPE, text=True) as node:
        try:
            yield f"http://127.0.0.1:{int(node.stdout.readline())}"
        finally:
            node.terminate()


def ag_ui_app(mind):
    from ag_ui import core
    from ag_ui.encoder import EventEncoder

    def events(run):
        turns = [message.content for message in run.messages if message.role == "user"]
        call, reply = f"call-{len(turns)}", f"reply-{len(turns)}"
        yield core.RunStartedEvent(thread_id=run.thread_id, run_id=run.run_id)
        try:
            if sum(message.role == "tool" for message in run.messages) != len(turns) - 1:
                raise RuntimeError("the history lost a tool's result")
            text = mind(turns)
        except RuntimeError as problem:
            yield core.RunErrorEvent(message=str(problem))
            return
        yield core.ReasoningMessageChunkEvent(message_id="reasoning", delta=REASONING)
        yield core.ToolCallStartEvent(tool_call_id=call, tool_call_name=TIMETABLE.tool)
        yield from (core.ToolCallArgsEvent(tool_call_id=call, delta=each) for each in pieces('{"pier": 4}'))
        yield core.ToolCallEndEvent(tool_call_id=call)
        yield core.ToolCallResultEvent(message_id=f"result-{call}", tool_call_id=call, content="09:00")
        yield core.TextMessageStartEvent(message_id=reply)
        yield from (core.TextMessageContentEvent(message_id=reply, delta=piece) for piece in pieces(text))
        yield core.TextMessageEndEvent(message_id=reply)
        yield core.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id)

    app = FastAPI(openapi_url=None)

    @app.post("/agent")
    async def agent(run: core.RunAgentInput):
        return StreamingResponse(map(EventEncoder().encode, events(run)), media_type="text/event-stream")

    return app


def graph(mind):
    from langchain_core.messages import AIMessage
    from langgraph.graph import MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    def timetable(pier: int) -> str:
        """When the boat leaves."""
        return "09:00"

    def model(state):
        messages = state["messages"]
        turns = [message.content for message in messages if message.type == "human"]
        if sum(message.type == "tool" for message in messages) < len(turns) - 1:
            raise RuntimeError("the history lost a tool's result")
        if messages[-1].type == "human":
            call = {"id": f"call-{len(turns)}", "name": TIMETABLE.tool, "args": TIMETABLE.arguments}
            return {"messages": [AIMessage("Let me look.", tool_calls=[call])]}
        blocks = [{"type": "thinking", "thinking": REASONING}, {"type": "text", "text": mind(turns)}]
        return {"messages": [AIMessage(blocks)]}

    builder = StateGraph(MessagesState).add_node("model", model).add_node("tools", ToolNode([timetable]))
    builder.set_entry_point("model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    return builder.compile()


def langserve_app(mind=None, chain=None):
    from langserve import add_routes

    app = FastAPI()
    add_routes(app, chain or graph(mind), path="/chat", config_keys=["configurable"])
    return app


def langgraph_app(mind):
    """A real graph behind two routes of LangGraph's server, which pins packages that other tests need newer."""
    app, compiled = FastAPI(openapi_url=None), graph(mind)

    @app.post("/assistants/search")
    def assistants():
        return [{"assistant_id": "1", "graph_id": "ferry"}]

    @app.post("/runs/wait")
    def wait(run: dict):
        if run.get("assistant_id") != "ferry":
            return Response(status_code=422)
        try:
            state = compiled.invoke(run.get("input"))
        except Exception as problem:
            state = {"__error__": {"error": type(problem).__name__, "message": "An internal error occurred"}}
        return Response(json.dumps(state, default=lambda message: message.model_dump()), media_type="application/json")

    return app

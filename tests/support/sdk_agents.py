"""A2A and MCP servers built on their official SDKs."""

import asyncio
import contextlib
import socket
import threading

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, Part
from mcp.server.mcpserver import MCPServer
from starlette.applications import Starlette

from tests.support.protocols import pieces, remembering


@contextlib.contextmanager
def running(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=0))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def a2a_app(mind, *, binding="JSONRPC", version="1.0", as_task=True, card_host="http://127.0.0.1:1", tenant=""):
    answer = remembering(mind)

    class Executor(AgentExecutor):
        async def execute(self, context, queue):
            if context.tenant != tenant:
                raise ValueError("no such tenant")
            text = await asyncio.to_thread(answer, context.context_id, context.get_user_input() or None)
            if not as_task:
                await queue.enqueue_event(new_text_message(text, context_id=context.context_id))
                return
            await queue.enqueue_event(new_task_from_user_message(context.message))
            task = TaskUpdater(queue, context.task_id, context.context_id)
            await task.start_work(task.new_agent_message([Part(text="Looking it up.")]))
            for position, piece in enumerate(pieces(text)):
                await task.add_artifact([Part(text=piece)], artifact_id="answer", append=position > 0)
            await task.complete()

        async def cancel(self, context, queue):
            raise NotImplementedError

    # Like many real cards, this one names a host that its callers cannot reach.
    # The SDK puts a REST tenant before its path prefix, so the two cannot be used together.
    prefix = "" if tenant and binding != "JSONRPC" else "/agent"
    url = card_host + prefix
    interface = AgentInterface(url=url, protocol_binding=binding, protocol_version=version, tenant=tenant)
    card = AgentCard(name="ferry", supported_interfaces=[interface], capabilities=AgentCapabilities(streaming=True))
    handler = DefaultRequestHandler(Executor(), InMemoryTaskStore(), card)
    if binding == "JSONRPC":
        routes = create_jsonrpc_routes(handler, "/agent", enable_v0_3_compat=version == "0.3")
    else:
        routes = create_rest_routes(handler, path_prefix=prefix)
    return Starlette(routes=create_agent_card_routes(card) + routes)


def mcp_app(mind, **options):
    answer = remembering(mind)
    server = MCPServer("ferry")

    @server.tool()
    def ask(question: str, session: str = "") -> str:
        return answer(session, question)

    return server.streamable_http_app(**options)

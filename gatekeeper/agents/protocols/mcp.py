"""One tool of an MCP server, over Streamable HTTP, with or without the handshake that 2026-07-28 dropped."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import FailedError, no_answer, quoted, reported
from gatekeeper.agents.protocols.rpc import RpcProtocol, call, results_in
from gatekeeper.core.errors import UsageError
from gatekeeper.core.http import Deadline, WebError

VERSION = "2026-07-28"
HANDSHAKE_VERSION = "2025-11-25"
CLOSING_SECONDS = 2
MOST_PAGES = 50

_CLIENT = {"name": "gatekeeper", "version": "1"}
_META = {
    "io.modelcontextprotocol/protocolVersion": VERSION,
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": _CLIENT,
}
_ACCEPT = {"accept": "application/json, text/event-stream"}


class RemoteTool(NamedTuple):
    name: str
    template: Any
    # By header, the keys that lead to the argument that it must repeat.
    mirrored: dict[str, tuple[str, ...]]


class Mcp(RpcProtocol[RemoteTool]):
    _shakes_hands = False

    async def learn(self, conversation: Conversation) -> RemoteTool:
        return self._chosen(await self.list_tools(conversation))

    async def list_tools(self, conversation: Conversation) -> dict[str, Any]:
        """Each tool's input schema, by its name. Asking also shows whether the server wants the handshake."""
        self._shakes_hands = False
        try:
            return await self._tools(conversation)
        except FailedError as error:
            if error.may_pass or conversation.received.status in (401, 403):
                raise
        self._shakes_hands = True
        try:
            await self._shake_hands(conversation)
            return await self._tools(conversation)
        finally:
            await self.end(conversation)

    async def begin(self, conversation: Conversation) -> None:
        await super().begin(conversation)
        if self._shakes_hands:
            async with Deadline(self.agent.timeout):
                await self._shake_hands(conversation)

    async def end(self, conversation: Conversation) -> None:
        if "mcp-session-id" in conversation.headers:
            kept = conversation.received
            # A server may turn this down, and the answer stands either way.
            with suppress(FailedError, WebError):
                async with Deadline(CLOSING_SECONDS):
                    await self.channel.request(conversation, None, method="DELETE", headers=conversation.headers)
            conversation.received = kept

    def body(self, conversation: Conversation, question: Any) -> Any:
        tool = self.learnt
        arguments = self.filled(tool.template, conversation, question)
        if not self._shakes_hands:
            mirrored = {header: at(arguments, *keys) for header, keys in tool.mirrored.items()}
            conversation.headers = {
                name: _header_text(value)
                for name, value in {"mcp-name": tool.name, **mirrored}.items()
                if isinstance(value, str | int | float)
            }
        return self._call(conversation, "tools/call", {"name": tool.name, "arguments": arguments})

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        result = await self._send(conversation, "tools/call", payload)
        texts = [text_at(block, "text") for block in list_at(result, "content") if at(block, "type") == "text"]
        structured = at(result, "structuredContent")
        if at(result, "isError"):
            raise reported(" ".join(texts) or "the tool failed")
        if at(result, "resultType") not in (None, "complete"):
            raise FailedError("no_answer", "The tool asks for more input, and gave no answer.")
        if not texts and structured is None:
            raise no_answer("text in `content`", result)
        # The official SDKs wrap a tool's plain text like this.
        if isinstance(wrapped := at(structured, "result"), str) and len(structured) == 1:
            return Answer(wrapped)
        return Answer("\n".join(texts) if texts else as_text(structured), structured=structured)

    async def _shake_hands(self, conversation: Conversation) -> None:
        hello = {"protocolVersion": HANDSHAKE_VERSION, "capabilities": {}, "clientInfo": _CLIENT}
        result = await self._ask(conversation, "initialize", hello)
        conversation.headers["mcp-protocol-version"] = text_at(result, "protocolVersion") or HANDSHAKE_VERSION
        if session := conversation.received.headers.get("mcp-session-id"):
            conversation.headers["mcp-session-id"] = session
        ready = msgspec.json.encode({"jsonrpc": "2.0", "method": "notifications/initialized"})
        await self.channel.request(conversation, ready, headers=_ACCEPT | conversation.headers)

    async def _tools(self, conversation: Conversation) -> dict[str, Any]:
        tools: dict[str, Any] = {}
        params: dict[str, str] = {}
        for _ in range(MOST_PAGES):
            page = await self._ask(conversation, "tools/list", params)
            tools |= {text_at(tool, "name"): at(tool, "inputSchema") for tool in list_at(page, "tools")}
            if not (cursor := text_at(page, "nextCursor")):
                break
            params = {"cursor": cursor}
        return tools

    def _chosen(self, tools: dict[str, Any]) -> RemoteTool:
        name = self.agent.tool or (next(iter(tools)) if len(tools) == 1 else "")
        if name not in tools:
            offered = f"The MCP server has these tools: {quoted(', '.join(tools), 600) or 'none'}."
            raise UsageError(offered, "Name the one that answers questions in agent.tool.")
        template = self.agent.request
        if template is None:
            candidates = list_at(tools[name], "required") or list(_properties(tools[name]))
            if len(candidates) != 1:
                raise UsageError(
                    f"Cannot tell which argument of the tool `{quoted(name)}` takes the question.",
                    'Give its arguments in agent.request, such as {query: "{{ question }}"}.',
                )
            template = {str(candidates[0]): "{{ question }}"}
        return RemoteTool(name, template, dict(_mirrored(tools[name])))

    def _call(self, conversation: Conversation, method: str, params: dict[str, Any]) -> Any:
        return call(conversation, method, params if self._shakes_hands else {**params, "_meta": _META})

    async def _ask(self, conversation: Conversation, method: str, params: dict[str, Any]) -> Any:
        return await self._send(conversation, method, msgspec.json.encode(self._call(conversation, method, params)))

    async def _send(self, conversation: Conversation, method: str, payload: bytes) -> Any:
        headers = _ACCEPT | conversation.headers
        if not self._shakes_hands:
            headers |= {"mcp-protocol-version": VERSION, "mcp-method": method}
        received = await self.channel.request(conversation, payload, headers=headers, is_last=_is_response)
        return results_in(received)[0]


def _properties(schema: Any) -> dict[str, Any]:
    return properties if isinstance(properties := at(schema, "properties"), dict) else {}


def _mirrored(schema: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The mark counts at any depth, but only where `properties` alone lead to it."""
    for key, inner in _properties(schema).items():
        if header := text_at(inner, "x-mcp-header"):
            yield f"mcp-param-{header}", (*keys, key)
        yield from _mirrored(inner, (*keys, key))


def _is_response(document: Any) -> bool:
    return isinstance(document, dict) and ("result" in document or "error" in document)


def _header_text(value: Any) -> str:
    text = as_text(value)
    if text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?base64?"):
        return text
    return f"=?base64?{base64.b64encode(text.encode()).decode()}?="

"""A2A 1.0 over JSON-RPC or HTTP+JSON, and 0.3 over JSON-RPC."""

import asyncio
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit
from uuid import uuid4

import msgspec

from gatekeeper.agents.channel import with_path
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import at, list_at, text_at
from gatekeeper.agents.failure import FailedError, cut_short
from gatekeeper.agents.protocols.a2a_task import Task, is_last
from gatekeeper.agents.protocols.rpc import RpcProtocol, call, results_in

METHOD_NOT_FOUND = -32601

_OLDER_METHODS = {"SendMessage": "message/send", "SendStreamingMessage": "message/stream", "GetTask": "tasks/get"}


class Interface(NamedTuple):
    path: str
    older: bool = False
    rest: bool = False
    # Where one endpoint serves several agents, every request must name this.
    tenant: str = ""


class A2a(RpcProtocol[Interface]):
    async def learn(self, conversation: Conversation) -> Interface:
        path = urlsplit(self.channel.url).path
        base = path.rstrip("/")
        names = (".well-known/agent-card.json", ".well-known/agent.json")
        for card_path in [path] if path.endswith(".json") else [f"{base}/{name}" for name in names]:
            if interfaces := _interfaces(await self._optional(conversation, None, card_path)):
                return interfaces[0]
        # With no card below it, the URL is the endpoint. Asking for a task that does not exist shows its version.
        lookup = msgspec.json.encode(call(conversation, "GetTask", {"id": conversation.id}))
        reply = await self._optional(conversation, lookup, path)
        return Interface(path, older=at(reply, "error", "code") == METHOD_NOT_FOUND)

    def body(self, conversation: Conversation, question: Any) -> Any:
        older = self.learnt.older
        part = {"kind": "text", "text": question} if older else {"text": question}
        message = {
            "kind": "message" if older else None,
            "messageId": str(uuid4()),
            "role": "user" if older else "ROLE_USER",
            "parts": None if question is None else [part],
            "contextId": conversation.session,
            "taskId": conversation.task,
        }
        params = self.filled(self.agent.request, conversation, question) if isinstance(self.agent.request, dict) else {}
        params["message"] = {name: value for name, value in message.items() if value is not None}
        method = "SendStreamingMessage" if self.agent.stream else "SendMessage"
        return params if self.learnt.rest else self._call(conversation, method, params)

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        task = Task()
        task.update(await self._send(conversation, payload, "message:stream" if self.agent.stream else "message:send"))
        if conversation.received.streamed and task.is_running:
            raise cut_short()
        pause = 0.05
        while task.is_running:
            await asyncio.sleep(pause := min(1.0, pause * 1.5))
            lookup = (
                None if self.learnt.rest else msgspec.json.encode(self._call(conversation, "GetTask", {"id": task.id}))
            )
            task.update(await self._send(conversation, lookup, f"tasks/{quote(task.id, safe='')}"))
        conversation.session = task.context or conversation.session
        conversation.task = task.id if task.state == "input_required" else None
        return task.answer()

    def _call(self, conversation: Conversation, method: str, params: Any) -> Any:
        tenant = {"tenant": self.learnt.tenant} if self.learnt.tenant else {}
        return call(conversation, _OLDER_METHODS[method] if self.learnt.older else method, tenant | params)

    async def _send(self, conversation: Conversation, payload: bytes | None, rest_route: str) -> list[Any]:
        path, older, rest, tenant = self.learnt
        if rest:
            path = "/".join([path.rstrip("/"), *filter(None, (quote(tenant, safe=""), rest_route))])
        received = await self.channel.request(
            conversation,
            payload,
            method="POST" if payload else "GET",
            url=with_path(self.channel.url, path),
            headers={"a2a-version": "0.3" if older else "1.0"},
            is_last=is_last,
        )
        return received.documents if rest else results_in(received)

    async def _optional(self, conversation: Conversation, payload: bytes | None, path: str) -> Any:
        try:
            await self.channel.request(
                conversation,
                payload,
                method="POST" if payload else "GET",
                url=with_path(self.channel.url, path),
                headers={"a2a-version": "1.0"},
            )
        except FailedError as error:
            if error.may_pass:
                raise
        return conversation.received.loosely_parsed()


def _interfaces(card: Any) -> list[Interface]:
    """Best first. Only paths are taken: a card's hosts are the agent's choice, and often wrong behind a proxy."""
    offers = [
        (offer, text_at(offer, "protocolBinding"), text_at(offer, "protocolVersion").startswith("0."))
        for offer in list_at(card, "supportedInterfaces")
    ]
    if text_at(card, "url"):
        offers.append((card, text_at(card, "preferredTransport") or "JSONRPC", True))
    offers += [(offer, text_at(offer, "transport"), True) for offer in list_at(card, "additionalInterfaces")]
    usable = [
        Interface(_path_of(text_at(offer, "url")), older, binding == "HTTP+JSON", text_at(offer, "tenant"))
        for offer, binding, older in offers
        if binding == "JSONRPC" or (binding == "HTTP+JSON" and not older)
    ]
    if offers and not usable:
        raise FailedError("error", "The agent's card offers neither JSON-RPC nor HTTP+JSON 1.0.")
    return sorted(usable, key=lambda interface: (interface.older, interface.rest))


def _path_of(url: str) -> str:
    try:
        return urlsplit(url).path
    except ValueError:
        raise FailedError("error", "The agent's card has a URL that is not valid.") from None

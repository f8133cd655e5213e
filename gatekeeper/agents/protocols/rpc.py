"""What A2A and MCP share: JSON-RPC, and something to learn about the agent before the first question."""

import asyncio
from abc import abstractmethod
from typing import Any, Generic, TypeVar

from gatekeeper.agents.channel import Channel
from gatekeeper.agents.conversation import Conversation
from gatekeeper.agents.documents import at
from gatekeeper.agents.failure import cut_short, no_answer, reported
from gatekeeper.agents.protocols.base import HttpProtocol
from gatekeeper.agents.response import Received
from gatekeeper.core.http import Deadline
from gatekeeper.project.settings.model import Agent

T = TypeVar("T")


class RpcProtocol(HttpProtocol, Generic[T]):
    learnt: T

    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt, channel)
        self._learning = asyncio.Lock()

    @abstractmethod
    async def learn(self, conversation: Conversation) -> T: ...

    async def begin(self, conversation: Conversation) -> None:
        await super().begin(conversation)
        async with Deadline(self.agent.timeout), self._learning:
            if hasattr(self, "learnt"):
                return
            # With credentials even on behalf of an anonymous caller, whose question is what must be turned down.
            scout = Conversation()
            try:
                self.learnt = await self.learn(scout)
            finally:
                conversation.received = scout.received


def call(conversation: Conversation, method: str, params: Any) -> dict[str, Any]:
    conversation.calls_made += 1
    return {"jsonrpc": "2.0", "id": conversation.calls_made, "method": method, "params": params}


def results_in(received: Received) -> list[Any]:
    """A stream may also carry notifications, and requests of the server's own."""
    for document in received.documents:
        if error := at(document, "error"):
            raise reported(error)
    if results := [result for document in received.documents if (result := at(document, "result")) is not None]:
        return results
    raise cut_short() if received.streamed else no_answer("`result`", received.only_document())

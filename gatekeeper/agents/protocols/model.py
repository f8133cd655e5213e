"""What the APIs of language models have in common."""

from abc import abstractmethod
from typing import Any, ClassVar
from urllib.parse import urlsplit

from gatekeeper.agents.channel import with_path
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import at
from gatekeeper.agents.failure import cut_short, reported
from gatekeeper.agents.protocols.base import StandardProtocol
from gatekeeper.agents.protocols.reasoning import without_think_blocks


class ModelProtocol(StandardProtocol):
    # Added to a URL that stops at the host, or at the first part of this path.
    path: ClassVar[str]

    @abstractmethod
    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        """The reply that would have come without streaming, or None if the stream was cut."""

    @abstractmethod
    def read(self, reply: Any) -> Answer: ...

    @abstractmethod
    def open_calls(self, reply: Any) -> list[Any]:
        """The calls that wait for the caller to run them, as the API writes them. A provider runs its own tools."""

    @abstractmethod
    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        """The messages that repeat the reply, and give each open call its result."""

    def endpoint(self, url: str) -> str:
        given = urlsplit(url).path.rstrip("/")
        prefix, _, route = self.path[1:].partition("/")
        return with_path(url, f"{given or f'/{prefix}'}/{route}") if not given or given.endswith(f"/{prefix}") else url

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        return {"model": self.agent.model, "stream": self.agent.stream}

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.send_turn(conversation, payload)
        for document in received.documents:
            if error := at(document, "error") or (at(document, "type") == "error" and document):
                raise reported(error)
        reply = self.assemble(received.documents, received.saw_end) if received.streamed else received.only_document()
        if reply is None and received.streamed:
            raise cut_short()
        return without_think_blocks(self.read(reply))._replace(reply=reply)

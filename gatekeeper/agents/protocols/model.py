"""What the APIs of language models have in common."""

from abc import abstractmethod
from typing import Any, ClassVar
from urllib.parse import urlsplit

from gatekeeper.agents.channel import Channel, with_path
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import at
from gatekeeper.agents.failure import FailedError, cut_short, reported
from gatekeeper.agents.protocols.base import HttpProtocol
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent


class ModelProtocol(HttpProtocol):
    # Added to a URL that stops at the host, or at the first part of this path.
    path: ClassVar[str]
    headers: ClassVar[dict[str, str]] = {}

    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt, channel)
        if not isinstance(agent.request, dict | None):
            raise UsageError(f"For {agent.protocol}, agent.request must be a mapping, such as {{temperature: 0.2}}.")
        given = urlsplit(channel.url).path.rstrip("/")
        prefix, _, route = self.path[1:].partition("/")
        self._url = channel.url
        if not given or given.endswith(f"/{prefix}"):
            self._url = with_path(channel.url, f"{given or f'/{prefix}'}/{route}")

    @abstractmethod
    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        """Of the request. Those that are None are left out."""

    @abstractmethod
    def is_last(self, event: Any) -> bool: ...

    @abstractmethod
    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        """The reply that would have come without streaming, or None if the stream was cut."""

    @abstractmethod
    def read(self, reply: Any) -> Answer: ...

    def body(self, conversation: Conversation, question: Any) -> Any:
        extra = self.filled(self.agent.request or {}, conversation, question)
        fields = {
            "model": self.agent.model,
            "stream": self.agent.stream,
            **self.fields(conversation, question),
            **extra,
        }
        return {name: value for name, value in fields.items() if value is not None}

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.channel.request(
            conversation, payload, url=self._url, headers=self.headers, is_last=self.is_last
        )
        for document in received.documents:
            if error := at(document, "error") or (at(document, "type") == "error" and document):
                raise reported(error)
        reply = self.assemble(received.documents, received.saw_end) if received.streamed else received.only_document()
        if reply is None and received.streamed:
            raise cut_short()
        answer = self.read(reply)
        return answer._replace(text=_without_reasoning(answer.text))


def _without_reasoning(text: str) -> str:
    # Some templates open the block in the prompt, so that only its end shows.
    _, closed, answer = text.rpartition("</think>")
    if answer.lstrip().startswith("<think>"):
        raise FailedError("no_answer", "The model stopped while it was still reasoning.")
    return answer.lstrip() if closed else answer

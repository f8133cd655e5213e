"""What a protocol provides."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec

from gatekeeper.agents.channel import Channel
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.credentials import anonymous_template
from gatekeeper.agents.response import Received
from gatekeeper.agents.template import fill, placeholders_in
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent

PLACEHOLDERS = ("question", "session", "history", "messages", "system_prompt", "model")


class Protocol(ABC):
    # Whether `answer` and `schema` describe the whole reply, or JSON that the answer's text holds.
    reply_is_structured = False

    def __init__(self, agent: Agent, system_prompt: str | None) -> None:
        self.agent = agent
        self.system_prompt = system_prompt
        self.placeholders = placeholders_in(agent.request, PLACEHOLDERS)

    @abstractmethod
    def body(self, conversation: Conversation, question: Any) -> Any:
        """For a malformed request, the question is not text, or is None and must be left out."""

    @abstractmethod
    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        """Send one turn and read its answer, or raise FailedError."""

    def payload(self, conversation: Conversation, question: Any) -> bytes:
        return msgspec.json.encode(self.body(conversation, question))

    async def begin(self, conversation: Conversation) -> None:  # noqa: B027
        """Whatever must come before the first turn, under a deadline of its own."""

    async def end(self, conversation: Conversation) -> None:  # noqa: B027
        """Give back what `begin` took."""

    def history(self, conversation: Conversation) -> list[Any]:
        """What `{{ history }}` stands for."""
        return conversation.history

    def messages(self, conversation: Conversation, question: Any) -> list[Any] | None:
        """What `{{ messages }}` stands for."""
        return conversation.messages(question, self.system_prompt)

    def filled(self, template: Any, conversation: Conversation, question: Any) -> Any:
        values = {
            "question": question,
            # An agent that hands out its own ids gets none on the first turn.
            "session": conversation.session if self.agent.session or self.agent.session_header else conversation.id,
            "history": self.history(conversation),
            "messages": self.messages(conversation, question),
            "system_prompt": self.system_prompt,
            "model": self.agent.model,
        }
        return fill(anonymous_template(template) if conversation.anonymous else template, values)


class HttpProtocol(Protocol):
    # Sent with each turn.
    headers: ClassVar[dict[str, str]] = {}

    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt)
        self.channel = channel
        self.url = self.endpoint(channel.url)

    def endpoint(self, url: str) -> str:
        """Where turns are sent, given the agent's URL, which may stop short of it."""
        return url

    def is_last(self, event: Any) -> bool:
        """Whether a stream ends with this event."""
        return False

    async def begin(self, conversation: Conversation) -> None:
        await self.channel.sign_in(conversation)

    async def send_turn(
        self,
        conversation: Conversation,
        payload: bytes | None,
        *,
        method: str = "POST",
        url: str | None = None,
        headers: dict[str, str] | None = None,
    ) -> Received:
        name = self.agent.session_header
        session = {name.lower(): str(conversation.session)} if name and conversation.session else {}
        sent = self.headers | session | (headers or {})
        received = await self.channel.request(
            conversation, payload, method=method, url=url or self.url, headers=sent, is_last=self.is_last
        )
        if name:
            conversation.session = received.headers.get(name, conversation.session)
        return received


class StandardProtocol(HttpProtocol):
    """One whose specification says what a request holds. `agent.request` adds fields, or replaces some."""

    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt, channel)
        if not isinstance(agent.request, dict | None):
            raise UsageError(f"For {agent.protocol}, agent.request must be a mapping of further fields.")

    @abstractmethod
    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        """Of the request. Those that are None are left out."""

    def body(self, conversation: Conversation, question: Any) -> Any:
        fields = self.fields(conversation, question) | self.filled(self.agent.request or {}, conversation, question)
        return {name: value for name, value in fields.items() if value is not None}

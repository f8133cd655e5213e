"""What a protocol provides."""

from abc import ABC, abstractmethod
from typing import Any

import msgspec

from gatekeeper.agents.channel import Channel
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.credentials import anonymous_template
from gatekeeper.agents.template import fill, placeholders_in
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

    def filled(self, template: Any, conversation: Conversation, question: Any) -> Any:
        values = {
            "question": question,
            # An agent that hands out its own ids gets none on the first turn.
            "session": conversation.session if self.agent.session else conversation.id,
            "history": conversation.history,
            "messages": conversation.messages(question, self.system_prompt),
            "system_prompt": self.system_prompt,
            "model": self.agent.model,
        }
        return fill(anonymous_template(template) if conversation.anonymous else template, values)


class HttpProtocol(Protocol):
    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt)
        self.channel = channel

    async def begin(self, conversation: Conversation) -> None:
        await self.channel.sign_in(conversation)

"""A chain or a graph behind LangServe's `/invoke`."""

import re
from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.channel import with_path
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import at
from gatekeeper.agents.failure import no_answer
from gatekeeper.agents.protocols.base import StandardProtocol
from gatekeeper.agents.protocols.langchain import read_output

_ROUTE = re.compile(r"(/(invoke|batch|stream|stream_events|stream_log|playground))?/?$")


def chain_path(url: str) -> str:
    """The path that a chain's routes share."""
    return _ROUTE.sub("", urlsplit(url).path, count=1)


class Langserve(StandardProtocol):
    def endpoint(self, url: str) -> str:
        return with_path(url, f"{chain_path(url)}/invoke")

    def messages(self, conversation: Conversation, question: Any) -> list[Any] | None:
        return None if question is None else conversation.thread

    def history(self, conversation: Conversation) -> list[Any]:
        return conversation.thread[:-1]

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        conversation.thread.append({"type": "human", "content": question})
        return {"input": question}

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        reply = (await self.send_turn(conversation, payload)).only_document()
        if (output := at(reply, "output")) is None:
            raise no_answer("`output`", reply)
        return read_output(output, conversation)

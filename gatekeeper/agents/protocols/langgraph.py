"""A graph on a LangGraph server. A run keeps nothing there unless the URL names a thread."""

from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.channel import with_path
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import at, parse
from gatekeeper.agents.failure import cut_short, reported
from gatekeeper.agents.protocols.base import StandardProtocol
from gatekeeper.agents.protocols.langchain import read_output
from gatekeeper.agents.response import Received

# What LangGraph's templates call their graph.
USUAL_GRAPH = "agent"
ROUTES = ("/runs/wait", "/runs/stream")


class Langgraph(StandardProtocol):
    def endpoint(self, url: str) -> str:
        path = urlsplit(url).path.rstrip("/")
        return url if path.endswith(ROUTES) else with_path(url, f"{path}/runs/wait")

    def messages(self, conversation: Conversation, question: Any) -> list[Any] | None:
        return None if question is None else conversation.thread

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        # On a thread, the server merges the messages that it already has by their ids.
        conversation.thread.append({"role": "user", "content": question})
        messages = self.messages(conversation, question)
        return {
            "assistant_id": self.agent.model or USUAL_GRAPH,
            "input": messages and {"messages": messages},
            "if_not_exists": "create" if "/threads/" in self.url else None,
        }

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.send_turn(conversation, payload)
        state = _last_state(received) if received.streamed else received.only_document()
        if error := at(state, "__error__"):
            raise reported(error)
        return read_output(state, conversation)


def _last_state(received: Received) -> Any:
    if not (states := [event.data for event in received.events if event.name == "values"]):
        raise cut_short()
    return parse(states[-1])

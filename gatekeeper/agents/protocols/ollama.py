"""Ollama's own chat API."""

from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation, token_count, tool_call
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import cut_short, no_answer
from gatekeeper.agents.protocols.model import ModelProtocol


class Ollama(ModelProtocol):
    path = "/api/chat"

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        return super().fields(conversation, question) | {"messages": self.messages(conversation, question)}

    def is_last(self, event: Any) -> bool:
        return at(event, "done") is True

    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        if not (events and self.is_last(events[-1])):
            return None
        message = {
            "content": "".join(text_at(event, "message", "content") for event in events),
            "tool_calls": [call for event in events for call in list_at(event, "message", "tool_calls")],
        }
        return events[-1] | {"message": message}

    def read(self, reply: Any) -> Answer:
        if at(reply, "done") is False:
            raise cut_short()
        # With no messages, the server loads the model and says so.
        if not isinstance(at(reply, "message"), dict) or at(reply, "done_reason") == "load":
            raise no_answer("answer in `message`", reply)
        return Answer(
            text_at(reply, "message", "content"),
            "token_limit" if at(reply, "done_reason") == "length" else "complete",
            tuple(map(tool_call, list_at(reply, "message", "tool_calls"))),
            token_count(reply),
        )

    def open_calls(self, reply: Any) -> list[Any]:
        return list_at(reply, "message", "tool_calls")

    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        answers = (
            {"role": "tool", "tool_name": tool_call(call).tool, "content": as_text(result)} for call, result in results
        )
        return [{"role": "assistant", **reply["message"]}, *answers]

"""AG-UI: the agent streams the events of a run, and the caller keeps the messages that they add up to."""

from typing import Any
from uuid import uuid4

from gatekeeper.agents.conversation import Answer, Conversation, tool_call, total_tokens
from gatekeeper.agents.documents import at, list_at, text_at
from gatekeeper.agents.failure import FailedError, cut_short, no_answer, reported
from gatekeeper.agents.protocols.base import StandardProtocol


class AgUi(StandardProtocol):
    headers = {"accept": "text/event-stream"}

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        conversation.thread.append({"id": str(uuid4()), "role": "user", "content": question})
        return {
            "threadId": conversation.id,
            "runId": str(uuid4()),
            "messages": None if question is None else conversation.thread,
            "state": {},
            "tools": [],
            "context": [],
            "forwardedProps": {},
        }

    def is_last(self, event: Any) -> bool:
        return at(event, "type") in ("RUN_FINISHED", "RUN_ERROR")

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.send_turn(conversation, payload)
        if not received.streamed:
            raise no_answer("stream of events", received.only_document())
        last = received.documents[-1] if received.documents else None
        if at(last, "type") == "RUN_ERROR":
            raise reported(last)
        if not self.is_last(last):
            raise cut_short()
        if at(last, "outcome", "type") == "cancelled":
            raise FailedError("no_answer", "The run was cancelled.")
        messages = _messages_in(received.documents)
        conversation.thread += messages
        return _answer(messages, last)


def _answer(messages: list[Any], finish: Any) -> Answer:
    own = [message for message in messages if at(message, "role") == "assistant"]
    # What a subagent writes goes to the agent that called it. Its tool calls act all the same.
    texts = [text_at(message, "content") for message in own if not at(message, "subagentRunId")]
    texts += [text_at(interrupt, "message") for interrupt in list_at(finish, "outcome", "interrupts")]
    results = {text_at(each, "toolCallId"): at(each, "content") for each in messages if at(each, "role") == "tool"}
    made = (call for message in own for call in list_at(message, "toolCalls"))
    calls = tuple(tool_call(call, results.get(text_at(call, "id"))) for call in made)
    if not (texts or calls):
        raise FailedError("no_answer", "The run finished with no message.")
    return Answer("\n".join(filter(None, texts)), calls=calls, tokens=total_tokens(list_at(finish, "usage")))


def _messages_in(events: list[Any]) -> list[Any]:
    """Those that this run added. Some agents stream none, and send the whole conversation at the end."""
    streamed = _StreamedMessages()
    snapshot: list[Any] = []
    for event in events:
        streamed.update(event)
        if at(event, "type") == "MESSAGES_SNAPSHOT":
            snapshot = list_at(event, "messages")
    asked = max((position for position, message in enumerate(snapshot) if at(message, "role") == "user"), default=-1)
    added = snapshot[asked + 1 :]
    if any(text_at(message, "content") for message in streamed.messages.values() if message["role"] == "assistant"):
        return list(streamed.messages.values())
    return added or list(streamed.messages.values())


class _StreamedMessages:
    def __init__(self) -> None:
        self.messages: dict[str, dict[str, Any]] = {}
        self._functions: dict[str, dict[str, str]] = {}
        # A chunk that has no id goes on with the latest message or call.
        self._message_id = str(uuid4())
        self._call_id = ""

    def update(self, event: Any) -> None:
        match at(event, "type"):
            case "TEXT_MESSAGE_START" | "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK":
                self._message_id = text_at(event, "messageId") or self._message_id
                message = self._message(self._message_id, event)
                message["content"] = text_at(message, "content") + text_at(event, "delta")
            case "TOOL_CALL_START" | "TOOL_CALL_ARGS" | "TOOL_CALL_CHUNK":
                self._call_id = text_at(event, "toolCallId") or self._call_id
                self._function(self._call_id, event)["arguments"] += text_at(event, "delta")
            case "TOOL_CALL_RESULT":
                result = {"role": "tool", "toolCallId": at(event, "toolCallId"), "content": at(event, "content")}
                self._message(text_at(event, "messageId"), event).update(result)

    def _message(self, message_id: str, event: Any) -> dict[str, Any]:
        new = {"id": message_id, "role": text_at(event, "role") or "assistant"}
        if subagent := text_at(event, "subagentRunId"):
            new["subagentRunId"] = subagent
        return self.messages.setdefault(message_id, new)

    def _function(self, call_id: str, event: Any) -> dict[str, str]:
        if call_id not in self._functions:
            function = self._functions[call_id] = {"name": text_at(event, "toolCallName"), "arguments": ""}
            parent = self._message(text_at(event, "parentMessageId") or call_id, event)
            parent.setdefault("toolCalls", []).append({"id": call_id, "type": "function", "function": function})
        return self._functions[call_id]

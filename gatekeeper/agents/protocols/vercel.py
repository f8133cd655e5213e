"""A route for the Vercel AI SDK's `useChat`: its message stream, the older data stream, or plain text."""

import re
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from gatekeeper.agents.conversation import Answer, Conversation, Ending, token_count, tool_call
from gatekeeper.agents.documents import NotJsonError, at, decoded, parse, text_at
from gatekeeper.agents.failure import FailedError, cut_short, no_answer, reported
from gatekeeper.agents.protocols.base import StandardProtocol
from gatekeeper.agents.response import Received

_ENDINGS: dict[str, Ending] = {"length": "token_limit", "content-filter": "blocked"}
# Each line of the older stream is a code and a JSON value, such as 0:"Hello".
_DATA_LINE = re.compile(rb'[0-9a-k]:["{\[]')


class Vercel(StandardProtocol):
    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        conversation.thread.append(_message("user", question, [{"type": "text", "text": question}]))
        messages = None if question is None else conversation.thread
        return {"id": conversation.id, "messages": messages, "trigger": "submit-message"}

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.send_turn(conversation, payload)
        older = is_data_stream(received)
        chunks = list(_from_data_stream(received.body)) if older else _chunks_in(received)
        parts = _parts(chunks)
        finish = next((chunk for chunk in reversed(chunks) if at(chunk, "type") == "finish"), None)
        # A data stream that the SDK wrote marks its steps and its end. One that was written by hand may do neither.
        marks_its_end = {"type": "step-start"} in parts if older else received.streamed
        if marks_its_end and not (finish or received.saw_end):
            raise cut_short()
        if (reason := text_at(finish, "finishReason")) == "error":
            raise FailedError("error", "The model stopped with an error.")
        texts = [part["text"] for part in parts if part["type"] == "text"]
        calls = tuple(tool_call(part) for part in parts if "toolCallId" in part)
        if not (texts or calls or reason in _ENDINGS):
            raise FailedError("no_answer", "The stream holds no text and no tool call.")
        text = "\n".join(filter(None, texts))
        conversation.thread.append(_message("assistant", text, list(map(_older_part, parts)) if older else parts))
        usage = at(finish, "usage") or at(finish, "messageMetadata", "usage") or at(finish, "messageMetadata")
        return Answer(text, _ENDINGS.get(reason, "complete"), calls, token_count(usage))


def is_data_stream(received: Received) -> bool:
    return bool(_DATA_LINE.match(received.body))


def _message(role: str, text: Any, parts: list[Any]) -> dict[str, Any]:
    """Routes read `content` up to version 4 of the SDK, and `parts` after it."""
    return {"id": str(uuid4()), "role": role, "content": text, "parts": parts}


def _chunks_in(received: Received) -> list[Any]:
    if received.streamed:
        return received.documents
    if received.media_type != "text/plain":
        raise no_answer("message stream", received.only_document())
    return [{"type": "text-delta", "delta": decoded(bytes(received.body))}]


def _from_data_stream(body: bytearray) -> Iterator[dict[str, Any]]:
    """The chunks that the message stream would have for these lines."""
    for line in filter(bytearray.strip, body.splitlines()):
        code, _, written = decoded(bytes(line)).partition(":")
        try:
            value = parse(written)
        except NotJsonError:
            raise cut_short() from None
        match code, value:
            case "0", _:
                yield {"type": "text-delta", "delta": value}
            case "3", _:
                yield {"type": "error", "errorText": value}
            case "9", dict():
                yield value | {"type": "tool-input-available", "input": value.get("args")}
            case "a", dict():
                yield value | {"type": "tool-output-available", "output": value.get("result")}
            case "f", _:
                yield {"type": "start-step"}
            case "d", dict():
                yield value | {"type": "finish"}


def _parts(chunks: list[Any]) -> list[dict[str, Any]]:
    """The parts of the message that the chunks add up to. Reasoning is none of them."""
    parts: list[dict[str, Any]] = []
    # A text's id holds within one step only.
    texts: dict[str, dict[str, Any]] = {}
    calls: dict[str, dict[str, Any]] = {}
    for chunk in chunks:
        call_id = text_at(chunk, "toolCallId")
        match at(chunk, "type"):
            case "start-step":
                parts.append({"type": "step-start"})
                texts = {}
            case "text-delta":
                if (text_id := text_at(chunk, "id")) not in texts:
                    parts.append(texts.setdefault(text_id, {"type": "text", "text": ""}))
                texts[text_id]["text"] += text_at(chunk, "delta")
            case "tool-input-available" | "tool-input-error":
                name = text_at(chunk, "toolName")
                call = {"type": f"tool-{name}", "toolName": name, "toolCallId": call_id, "input": at(chunk, "input")}
                calls[call_id] = call | {"state": "output-error", "errorText": "The tool gave no result."}
                parts.append(calls[call_id])
            case "tool-output-available" if call_id in calls:
                calls[call_id].pop("errorText", None)
                calls[call_id].update(state="output-available", output=at(chunk, "output"))
            case "error":
                raise reported(at(chunk, "errorText"))
            case "abort":
                raise cut_short()
    return parts


def _older_part(part: dict[str, Any]) -> dict[str, Any]:
    if "toolCallId" not in part:
        return part
    call = {"toolCallId": part["toolCallId"], "toolName": part["toolName"], "args": part["input"]}
    return {"type": "tool-invocation", "toolInvocation": call | {"state": "result", "result": part.get("output")}}

"""OpenAI Chat Completions, as also spoken by Azure, vLLM, llama.cpp and others."""

from typing import Any

import msgspec

from gatekeeper.agents.conversation import Answer, Conversation, Ending, token_count, tool_call
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import FailedError, no_answer
from gatekeeper.agents.protocols.model import ModelProtocol

_ENDINGS: dict[str, Ending] = {"length": "token_limit", "content_filter": "blocked"}
_STREAM_OPTIONS = "stream_options"


class Openai(ModelProtocol):
    path = "/v1/chat/completions"
    _takes_stream_options = True

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        own: dict[str, Any] = {"messages": self.messages(conversation, question)}
        # A stream counts no tokens unless it is asked to.
        if self.agent.stream and self._takes_stream_options and not conversation.malformed:
            own[_STREAM_OPTIONS] = {"include_usage": True}
        return super().fields(conversation, question) | own

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        try:
            return await super().exchange(conversation, payload)
        except FailedError:
            received = conversation.received
            if conversation.malformed or received.status not in (400, 422) or _STREAM_OPTIONS not in received.excerpt:
                raise
        # Some compatible servers, such as Mistral's, turn down a field that they do not know.
        self._takes_stream_options = False
        body = msgspec.json.decode(payload)
        body.pop(_STREAM_OPTIONS, None)
        return await super().exchange(conversation, msgspec.json.encode(body))

    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        # Usage, or a filter's late verdict, may follow the finish reason, so the stream was read to its end.
        choices = [choice for event in events for choice in list_at(event, "choices") if not at(choice, "index")]
        reasons = [reason for choice in choices if (reason := text_at(choice, "finish_reason"))]
        # Some servers send no [DONE].
        if not (saw_end or reasons):
            return None
        deltas = [at(choice, "delta") for choice in choices]
        pieces = [piece for delta in deltas if (piece := _content(delta)) is not None]
        message = {
            "content": "".join(pieces) if pieces else None,
            "refusal": "".join(text_at(delta, "refusal") for delta in deltas),
            "tool_calls": _merged([piece for delta in deltas for piece in _calls(delta)]),
        }
        return {
            "choices": [{"message": message, "finish_reason": reasons[-1] if reasons else None}],
            "usage": next((usage for event in reversed(events) if (usage := at(event, "usage"))), None),
        }

    def read(self, reply: Any) -> Answer:
        if not (choices := list_at(reply, "choices")):
            raise no_answer("`choices`", reply)
        message, reason = at(choices[0], "message"), text_at(choices[0], "finish_reason")
        if reason == "error":
            raise FailedError("error", "The model stopped with an error.")
        content, refusal = _content(message), text_at(message, "refusal")
        ending = "blocked" if refusal else _ENDINGS.get(reason, "complete")
        calls = tuple(map(tool_call, _calls(message)))
        if content is None and not calls and ending != "blocked":
            raise FailedError("no_answer", f"The message has no content (finish reason: {reason[:40] or 'none'}).")
        return Answer(content or refusal, ending, calls, token_count(at(reply, "usage")))

    def open_calls(self, reply: Any) -> list[Any]:
        return _calls(at(list_at(reply, "choices")[0], "message"))

    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        message = at(list_at(reply, "choices")[0], "message")
        calls = [_whole(call, f"call_{place}") for place, (call, _) in enumerate(results)]
        # A model that reasons between its calls needs that reasoning back.
        thoughts = {name: at(message, name) for name in ("reasoning_content", "reasoning_details") if at(message, name)}
        answers = (
            {"role": "tool", "tool_call_id": call["id"], "content": as_text(result)}
            for call, (_, result) in zip(calls, results, strict=True)
        )
        return [{"role": "assistant", "content": _content(message), "tool_calls": calls, **thoughts}, *answers]


def _content(message: Any) -> str | None:
    content = at(message, "content")
    if isinstance(content, list):
        return "".join(text_at(part, "text") for part in content if at(part, "type") == "text")
    return content if isinstance(content, str) else None


def _calls(message: Any) -> list[Any]:
    older_form = at(message, "function_call")
    return list_at(message, "tool_calls") or ([{"function": older_form}] if older_form else [])


def _whole(call: Any, spare_id: str) -> dict[str, Any]:
    """A call as a request must repeat it, also where it was put together from a stream or came with no id."""
    if not (at(call, "function") or at(call, "custom")):
        call = {
            "id": at(call, "id"),
            "function": {"name": at(call, "name"), "arguments": at(call, "arguments") or "{}"},
        }
    return {"type": "function", **call, "id": text_at(call, "id") or spare_id}


def _merged(pieces: list[Any]) -> list[dict[str, str]]:
    calls: list[dict[str, str]] = []
    by_index: dict[str, dict[str, str]] = {}
    for piece in pieces:
        index, call_id = str(at(piece, "index")), text_at(piece, "id")
        # Some servers leave the index out, or always send 0; then a new id starts a new call.
        if index not in by_index or call_id not in ("", by_index[index]["id"]):
            by_index[index] = {"id": call_id, "name": "", "arguments": ""}
            calls.append(by_index[index])
        call = by_index[index]
        call["name"] = call["name"] or text_at(piece, "function", "name") or text_at(piece, "custom", "name")
        call["arguments"] += as_text(at(piece, "function", "arguments") or text_at(piece, "custom", "input"))
    return calls

"""Gemini's generateContent, on Google's own API or on Vertex AI."""

import re
from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.conversation import Answer, Conversation, Ending, token_count, tool_call
from gatekeeper.agents.documents import at, list_at, text_at
from gatekeeper.agents.failure import FailedError, no_answer
from gatekeeper.agents.protocols.model import ModelProtocol
from gatekeeper.agents.protocols.reasoning import without_reasoning_parts
from gatekeeper.core.errors import UsageError

_FILTERS = ("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "ESCALATION", "MODEL_ARMOR")
# Any other reason is a fault, such as a tool call that cannot be parsed.
_ENDINGS: dict[str, Ending] = {
    "": "complete",
    "STOP": "complete",
    "MAX_TOKENS": "token_limit",
    "CONTINUATION": "token_limit",
    **dict.fromkeys(_FILTERS, "blocked"),
}
_WHOLE, _STREAMED = ":generateContent", ":streamGenerateContent"
# A path that stops before the model's name, or before the method.
_BASE = re.compile(r"(|.*/v1(?:alpha|beta1?)?|.*/publishers/google)(?:/models(?:/([^/:]+))?)?")


def lacks_model(url: str) -> bool:
    base = _BASE.fullmatch(urlsplit(url).path.rstrip("/"))
    return bool(base and not base[2])


class Gemini(ModelProtocol):
    def endpoint(self, url: str) -> str:
        parts = urlsplit(url)
        path = parts.path
        if base := _BASE.fullmatch(path.rstrip("/")):
            if not (model := base[2] or self.agent.model):
                raise UsageError("The `gemini` protocol needs agent.model, or a URL that names the model.")
            method = _STREAMED if self.agent.stream else _WHOLE
            path = f"{base[1] or '/v1beta'}/models/{model.removeprefix('models/')}{method}"
        query = parts.query
        if path.endswith(_STREAMED) and "alt=sse" not in query:
            query = f"{query}&alt=sse".lstrip("&")
        return parts._replace(path=path, query=query).geturl()

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        messages = conversation.messages(question)
        # The API turns down an empty turn of its own, which a block or a tool call leaves in the history.
        contents = messages and [
            _content(message) for message in messages if message.get("content") != "" or message["role"] == "user"
        ]
        instruction = {"parts": [{"text": self.system_prompt}]} if self.system_prompt else None
        return {"contents": contents, "systemInstruction": instruction}

    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        if blocked := next(filter(_is_blocked, events), None):
            return blocked
        candidates = list(filter(None, map(_candidate, events)))
        if not (reasons := [reason for each in candidates if (reason := text_at(each, "finishReason"))]):
            return None
        parts = [part for each in candidates for part in list_at(each, "content", "parts")]
        return {
            "candidates": [{"content": {"parts": parts}, "finishReason": reasons[-1]}],
            "usageMetadata": at(events[-1], "usageMetadata"),
        }

    def read(self, reply: Any) -> Answer:
        tokens = token_count(at(reply, "usageMetadata"))
        if _is_blocked(reply):
            return Answer("", "blocked", tokens=tokens)
        if not (candidate := _candidate(reply)):
            raise no_answer("`candidates`", reply)
        if (reason := text_at(candidate, "finishReason")) not in _ENDINGS:
            raise FailedError("no_answer", f"The model stopped before its answer ({reason[:40]}).")
        parts = without_reasoning_parts(list_at(candidate, "content", "parts"))
        calls = tuple(tool_call(call) for part in parts if (call := at(part, "functionCall")))
        text = "".join(text_at(part, "text") for part in parts)
        if _ENDINGS[reason] == "token_limit" and not (text or calls):
            raise FailedError("no_answer", "The model stopped while it was still reasoning.")
        return Answer(text, _ENDINGS[reason], calls, tokens)

    def open_calls(self, reply: Any) -> list[Any]:
        return [call for part in list_at(_candidate(reply), "content", "parts") if (call := at(part, "functionCall"))]

    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        # The parts go back as they came, since the API checks the signatures of the thoughts on them.
        said = list_at(_candidate(reply), "content", "parts")
        answers = [{"functionResponse": _function_response(call, result)} for call, result in results]
        return [{"role": "model", "parts": said}, {"role": "user", "parts": answers}]


def _content(message: dict[str, Any]) -> dict[str, Any]:
    if "parts" in message:
        return message
    return {"role": "user" if message["role"] == "user" else "model", "parts": [{"text": message["content"]}]}


def _function_response(call: Any, result: Any) -> dict[str, Any]:
    names = {key: at(call, key) for key in ("id", "name") if at(call, key)}
    return names | {"response": result if isinstance(result, dict) else {"output": result}}


def _is_blocked(reply: Any) -> bool:
    return bool(at(reply, "promptFeedback", "blockReason"))


def _candidate(reply: Any) -> Any:
    return next((candidate for candidate in list_at(reply, "candidates") if not at(candidate, "index")), None)

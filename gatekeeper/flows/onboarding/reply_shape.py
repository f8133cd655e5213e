"""Where the answer is in a reply that nobody described."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gatekeeper.agents.documents import at
from gatekeeper.agents.protocols.reasoning import without_reasoning_parts
from gatekeeper.agents.protocols.vercel import is_data_stream
from gatekeeper.agents.response import Received

Steps = tuple[str | int, ...]

_SURE_NAMES = ("answer", "reply")
_TELLING_NAME = re.compile(r"answer|reply|response|output|completion|content|text|delta|token|result")
_PASSAGE_NAME = re.compile(r"source|passage|context|document|citation|reference|chunks|retriev", re.IGNORECASE)
_NOT_THE_ANSWER = re.compile(
    r"error|reasoning|thought|thinking|debug|trace|usage|meta|suggest|follow|disclaimer|steps"
    r"|^(id|type|event|role|model|status|state|object|jsonrpc|detail|question|query|prompt|input)$|_id$|_at$",
    re.IGNORECASE,
)
_SESSION_NAME = re.compile(r"(session|conversation|thread)_?id", re.IGNORECASE)
_SESSION_HEADER = re.compile(r"(\w+-)*(session|conversation|thread|chat)([-_]?(id|token|key))?", re.IGNORECASE)
_MOST_ITEMS = 50


def protocol_of(received: Received) -> str | None:
    """A known protocol at a path of its own is still better spoken as that protocol."""
    if is_data_stream(received) or "x-vercel-ai-ui-message-stream" in received.headers:
        return "vercel"
    shapes = (_protocol_that_sends(document) for document in received.documents[:_MOST_ITEMS])
    return next(filter(None, shapes), None)


def _protocol_that_sends(document: Any) -> str | None:
    match document:
        case {"choices": [{"message": dict()} | {"delta": dict()}, *_]}:
            return "openai"
        case {"object": "response"} | {"type": "response.created"}:
            return "responses"
        case {"type": "message_start"} | {"type": "message", "content": [_, *_]}:
            return "anthropic"
        case {"candidates": [{"content": {"parts": _}}, *_]}:
            return "gemini"
        case {"done": bool(), "message": {"role": _}}:
            return "ollama"
        case {"type": "RUN_STARTED"}:
            return "ag-ui"
        case {"type": "text-delta", "id": _, "delta": _}:
            return "vercel"
    return None


def answer_path(received: Received, question: str) -> str | None:
    """A JSONPath to the text that reads most like an answer, joined over the events of a stream."""
    documents = received.documents
    if not documents or isinstance(documents[0], str):
        return "$" if received.media_type != "text/html" else None
    if any(at(document, "error") or at(document, "jsonrpc") for document in documents):
        return None
    texts: defaultdict[Steps, str] = defaultdict(str)
    for document in without_reasoning_parts(documents):
        for steps, text in _texts(document, ()):
            texts[steps] += text
    likely = [steps for steps, text in texts.items() if text.strip() not in ("", question)]
    ranked = sorted(likely, key=lambda steps: _rank(steps, texts[steps]))
    return _path(ranked[0]) if ranked else None


def extra_paths(received: Received) -> dict[str, str]:
    """The settings `session` and `passages`, where the reply has either."""
    reply = received.documents[-1] if received.documents else None
    found = {}
    for name, value in reply.items() if isinstance(reply, dict) else ():
        if _SESSION_NAME.fullmatch(name) and isinstance(value, str):
            found["session"] = _path((name,))
        elif _PASSAGE_NAME.search(name) and _holds_passages(value):
            found["passages"] = _path((name,))
    return found


def session_header(received: Received) -> dict[str, str]:
    """The setting of that name, where the reply has such a header."""
    return next(({"session_header": str(name)} for name in received.headers if _SESSION_HEADER.fullmatch(name)), {})


def _holds_passages(value: Any) -> bool:
    """A list of titles or file names would vouch for nothing."""
    return isinstance(value, list) and any(text.count(" ") > 6 for _, text in _texts(value, ()))


def _texts(node: Any, steps: Steps) -> Iterator[tuple[Steps, str]]:
    if isinstance(node, str):
        yield steps, node
    elif isinstance(node, dict):
        for name, value in node.items():
            if not _NOT_THE_ANSWER.search(name) and not (steps == () and _PASSAGE_NAME.search(name)):
                yield from _texts(value, (*steps, name))
    elif isinstance(node, list) and node:
        # A transcript ends with the answer. Any other list is the answer in parts.
        if any(at(item, "role") or at(item, "type") in ("human", "ai") for item in node):
            yield from _texts(node[-1], (*steps, -1))
        else:
            for item in node[:_MOST_ITEMS]:
                yield from _texts(item, (*steps, 0))


def _rank(steps: Steps, text: str) -> tuple[bool, bool, bool, int]:
    """A sure name first; then prose before a lone word such as "OK", a telling name, and the longer text."""
    name = next((step.lower() for step in reversed(steps) if isinstance(step, str)), "")
    is_prose = text.count(" ") >= 2 or (len(text) > 8 and not text.isascii())
    return name not in _SURE_NAMES, not is_prose, not _TELLING_NAME.search(name), -len(text)


def _path(steps: Steps) -> str:
    return "$" + "".join(map(_step, steps))


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return "[-1]" if step else "[*]"
    return f".{step}" if re.fullmatch(r"[A-Za-z_]\w*", step, re.ASCII) else f"[{json.dumps(step)}]"

"""One record of a log, reduced to what the user said and what ties it to other records."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from gatekeeper.agents.documents import at, text_at

_ROLES = dict.fromkeys(("user", "human", "customer", "visitor", "client"), "user")
_ROLES |= dict.fromkeys(("assistant", "ai", "model", "bot", "agent"), "assistant")


class Message(NamedTuple):
    # "user", "assistant" or "other".
    role: str
    text: str


class Origin(NamedTuple):
    """What a log says about where a record belongs. Any of it may be missing."""

    session: str = ""
    # One request, which may have called a model several times.
    trace: str = ""
    # A step within the request, whose prompt the agent's own code may have written.
    is_inner: bool = False
    time: str = ""


class LogEntry(NamedTuple):
    turns: tuple[str, ...]
    origin: Origin
    # A log of requests repeats the conversation so far in each record. These find the record that this one extends.
    fingerprint: int
    earlier_fingerprints: tuple[int, ...]
    # The agent is handing a tool's result back to its model, and the user has said nothing new.
    is_tool_step: bool


def log_entry(messages: Sequence[Message], origin: Origin) -> LogEntry | None:
    said = [message for message in messages if message.text and message.role != "other"]
    asked = [position for position, message in enumerate(said) if message.role == "user"]
    if not asked:
        return None
    is_tool_step = messages[-1].role == "other" and len(messages) > 1
    # The earlier record may or may not hold the agent's reply.
    ends = [asked[-1] + 1] if is_tool_step else [asked[-1], asked[-2] + 1] if len(asked) > 1 else []
    return LogEntry(
        tuple(sys.intern(said[position].text) for position in asked),
        origin,
        hash(tuple(said[: asked[-1] + 1] if is_tool_step else said)),
        tuple(hash(tuple(said[:end])) for end in ends),
        is_tool_step,
    )


def message(written: Any) -> Message:
    """In OpenAI's form, or in Anthropic's, OpenTelemetry's, Gemini's or LangChain's."""
    role = _ROLES.get((text_at(written, "role") or text_at(written, "type")).strip(" .:").lower(), "other")
    content = at(written, "content") or at(written, "parts") or at(written, "text")
    text = "\n".join(_texts(content)).strip()
    # Anthropic gives a tool's result the user's role.
    return Message(role if text or role != "user" else "other", text)


def _texts(content: Any) -> Iterator[str]:
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, str):
            yield part
        elif at(part, "type") in ("text", "input_text", "output_text", None):
            yield text_at(part, "text") or text_at(part, "content")


def unpacked(value: Any) -> Any:
    """Exports keep JSON inside a text, where their own format has no room for it."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{", '"')):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(value)
    return value

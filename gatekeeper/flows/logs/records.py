"""The messages in one record of a log: a chat, a request, a row of a sheet, or a Langfuse trace or observation."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gatekeeper.agents.documents import at
from gatekeeper.flows.logs.entries import Message, Origin, message, unpacked
from gatekeeper.flows.logs.otlp import is_otlp, otlp_messages
from gatekeeper.project.settings.question_columns import QUESTION_NAMES, letters

# Keys and headings, in letters alone. The earliest that a record has counts.
ASKED_NAMES = (
    *("messages", *QUESTION_NAMES, "questions", "usermessage", "userquestion", "userquery", "customermessage"),
    *("utterance", "message", "text", "content", "contents", "request", "body", "kwargs", "args"),
)
_ROLE_NAMES = ("role", "speaker", "sender", "author")
_SESSION_NAMES = ("sessionid", "conversationid", "threadid", "chatid", "session", "conversation")
_TIME_NAMES = ("starttime", "timestamp", "createdat")
# Where Langfuse's API and its downloads keep their records.
_CONTAINERS = ("data", "traces", "trace", "observations")
_NO_USER_INPUT = ("TOOL", "RETRIEVER", "EMBEDDING", "EVALUATOR", "GUARDRAIL")
_OTHER_SPEAKERS = ("assistant", "ai", "model", "bot", "agent", "system", "developer", "tool", "function")
_DEEPEST = 6


def messages_in(record: Any, depth: int = 0) -> Iterator[tuple[list[Message], Origin]]:
    if depth > _DEEPEST:
        return
    if is_otlp(record):
        yield from otlp_messages(record)
    elif isinstance(record, list) and not _is_chat(record):
        for item in record:
            yield from messages_in(item, depth + 1)
    elif isinstance(record, dict):
        fields = _by_letters(record)
        if fields.get("type") not in _NO_USER_INPUT:
            yield _spoken(fields), _origin(fields)
        for name in _CONTAINERS:
            if isinstance(inner := fields.get(name), list | dict):
                yield from messages_in(inner, depth + 1)
    else:
        yield _asked(record), Origin()


def _spoken(fields: dict[str, Any]) -> list[Message]:
    """A log may have a record for each message, with a column that says who spoke."""
    return [] if _first(fields, _ROLE_NAMES).lower() in _OTHER_SPEAKERS else _asked_in(fields, 0)


def _asked_in(fields: dict[str, Any], depth: int) -> list[Message]:
    found = (_asked(fields[name], depth + 1) for name in ASKED_NAMES if name in fields)
    return next(filter(None, found), [])


def _asked(value: Any, depth: int = 0) -> list[Message]:
    value = unpacked(value)
    if isinstance(value, str):
        return [Message("user", value.strip())] if value.strip() else []
    if depth > _DEEPEST:
        return []
    if isinstance(value, dict):
        return [message(value)] if "role" in value else _asked_in(_by_letters(value), depth)
    if isinstance(value, list) and value:
        return list(map(message, value)) if _is_chat(value) else _asked(value[0], depth + 1)
    return []


def _is_chat(items: list[Any]) -> bool:
    """A list of records that each name a role and a session is a log, and not one chat."""
    has_roles = any(at(item, "role") or at(item, "type") in ("human", "ai") for item in items)
    return has_roles and not (isinstance(items[0], dict) and _first(_by_letters(items[0]), _SESSION_NAMES))


def _origin(fields: dict[str, Any]) -> Origin:
    # Langfuse's traces have an `id`, which their observations give as `traceId`.
    is_trace = {"input", "timestamp", "sessionid"} <= fields.keys()
    trace = _first(fields, ("traceid", "id") if is_trace else ("traceid",))
    is_inner = bool(fields.get("parentobservationid") or (fields.get("traceid") and fields.get("type") == "GENERATION"))
    time = _first(fields, _TIME_NAMES)
    # Only a time that starts with the year, or counts seconds, sorts as text.
    return Origin(_first(fields, _SESSION_NAMES), trace, is_inner, time.replace("T", " ") if time[:4].isdigit() else "")


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str:
    values = (str(value).strip() for name in names if isinstance(value := fields.get(name), str | int | float))
    # A CSV export writes a missing value in one of these ways.
    return next((value for value in values if value not in ("", "null", "\\N")), "")


def _by_letters(record: dict[str, Any]) -> dict[str, Any]:
    return {_letters(key): value for key, value in record.items()}


_letters = lru_cache(maxsize=1000)(letters)

"""OpenTelemetry's GenAI conventions in OTLP JSON. A prompt is in an attribute, in events or in log records."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gatekeeper.agents.documents import at, list_at, text_at
from gatekeeper.flows.logs.entries import Message, Origin, message, unpacked

# The oldest form, and OpenInference's, spread each message over attributes.
_SPREAD = re.compile(r"(?:gen_ai\.prompt|llm\.input_messages)\.(\d{1,6})\.(?:message\.)?(role|content)")
_MESSAGE_EVENT = re.compile(r"gen_ai\.(user|assistant|tool)\.message")


def is_otlp(record: Any) -> bool:
    return bool(at(record, "resourceSpans") or at(record, "resourceLogs"))


def otlp_messages(export: Any) -> Iterator[tuple[list[Message], Origin]]:
    for span in _items(export, "resourceSpans", "scopeSpans", "spans"):
        in_events = [each for event in list_at(span, "events") for each in _in_event(event)]
        yield _in_attributes(_attributes(span)) or in_events, _origin(span, "startTimeUnixNano")
    # Sent as logs, the messages of one call are records of their own.
    calls: dict[object, tuple[list[Message], Origin]] = {}
    for number, record in enumerate(_items(export, "resourceLogs", "scopeLogs", "logRecords")):
        messages, _ = calls.setdefault(text_at(record, "spanId") or number, ([], _origin(record, "timeUnixNano")))
        messages += _in_event(record)
    yield from calls.values()


def _items(export: Any, resources: str, scopes: str, items: str) -> Iterator[Any]:
    for resource in list_at(export, resources):
        for scope in list_at(resource, scopes):
            yield from list_at(scope, items)


def _origin(item: Any, time: str) -> Origin:
    attributes = _attributes(item)
    session = text_at(attributes, "gen_ai.conversation.id") or text_at(attributes, "session.id")
    return Origin(
        session, text_at(item, "traceId"), bool(at(item, "parentSpanId")), str(at(item, time) or "").zfill(20)
    )


def _in_attributes(attributes: dict[str, Any]) -> list[Message]:
    listed = unpacked(attributes.get("gen_ai.input.messages") or attributes.get("gen_ai.prompt"))
    if isinstance(listed, list):
        return list(map(message, listed))
    spread: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for name, value in attributes.items():
        if found := _SPREAD.fullmatch(name):
            spread[int(found[1])][found[2]] = value
    return [message(spread[position]) for position in sorted(spread)]


def _in_event(event: Any) -> list[Message]:
    attributes = _attributes(event)
    name = text_at(event, "eventName") or text_at(event, "name") or text_at(attributes, "event.name")
    if not (found := _MESSAGE_EVENT.fullmatch(name)):
        return _in_attributes(attributes)
    body = unpacked(_value(at(event, "body")) or attributes.get("gen_ai.event.content")) or attributes
    return [message({"role": found[1], "content": at(body, "content") if isinstance(body, dict) else body})]


def _attributes(item: Any, key: str = "attributes") -> dict[str, Any]:
    return {text_at(pair, "key"): _value(at(pair, "value")) for pair in list_at(item, key)}


def _value(written: Any) -> Any:
    """OTLP wraps each value in a key that names its type. Only texts matter here."""
    match written:
        case {"arrayValue": array}:
            return list(map(_value, list_at(array, "values")))
        case {"kvlistValue": pairs}:
            return _attributes(pairs, "values")
    return at(written, "stringValue")

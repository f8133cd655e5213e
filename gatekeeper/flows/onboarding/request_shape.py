"""Where the question goes in a JSON request: from a schema, from a validation error, or by its usual names."""

import re
from collections.abc import Iterator
from typing import Any

from gatekeeper.agents.documents import at, list_at, text_at

QUESTION = "{{ question }}"
MESSAGES = "{{ messages }}"
SESSION = "{{ session }}"
USUAL_NAMES = ("question", "message", "query", "input", "prompt", "text", "chatInput", "user_input", "q", "content")
USUAL_REQUESTS: tuple[dict[str, Any], ...] = (
    *({name: QUESTION} for name in USUAL_NAMES[:5]),
    {"messages": MESSAGES},
    *({name: QUESTION} for name in USUAL_NAMES[5:]),
    {"input": {"question": QUESTION}},
    {"input": {"messages": MESSAGES}},
)

_DEEPEST = 4
_MOST_FIELDS = 30
_QUESTION_NAME = re.compile(r"question|message|query|input|prompt|text|utterance|msg|content|^q$", re.IGNORECASE)
_OTHER_NAME = re.compile(r"(?i:system|context|^id$|_id$|type)|Id$")
SESSION_NAME = re.compile(r"(session|conversation|thread|chat|user|sender)[_-]?(id)?", re.IGNORECASE)
_FILLERS: dict[str, Any] = {"string": "gatekeeper", "integer": 1, "number": 1, "boolean": False, "array": []}
# What validators call each type, in the kind of an error or in what they expected.
_TYPE_WORDS = {"object": "dict|model|object", "array": "list|array", "integer": "int|float|number", "boolean": "bool"}


def request_for(schema: Any, document: Any = None) -> dict[str, Any] | None:
    """The question, and a plain value for all else that is required. `document` is where each `$ref` points."""
    return _request(schema, document or schema, 0, with_question=True)


def request_without_question(schema: Any) -> dict[str, Any] | None:
    return _request(schema, schema, 0, with_question=False)


def _request(schema: Any, document: Any, depth: int, *, with_question: bool) -> dict[str, Any] | None:
    schema = _resolved(schema, document)
    listed = at(schema, "properties")
    if not isinstance(listed, dict) or depth > _DEEPEST:
        return None
    fields = {name: _resolved(field, document) for name, field in list(listed.items())[:_MOST_FIELDS]}
    required = [name for name in fields if name in list_at(schema, "required")]
    request = {name: _filler(name, fields[name], document, depth) for name in required}
    if not with_question:
        return request
    for name in sorted(fields, key=lambda name: (not _names_a_question(name), name not in required)):
        if (name in required or _names_a_question(name)) and (place := _place(name, fields[name], document, depth)):
            history = {key: "{{ history }}" for key in ("history", "chat_history") if key in fields}
            return request | history | {name: place}
    return None


def _place(name: str, field: Any, document: Any, depth: int) -> Any:
    match _type_of(name, field):
        case "string" if not at(field, "enum") and not SESSION_NAME.fullmatch(name):
            return QUESTION
        case "array" if "history" not in name:
            return [QUESTION] if at(field, "items", "type") == "string" else MESSAGES
        case "object":
            return _request(field, document, depth + 1, with_question=True)
    return None


def _filler(name: str, field: Any, document: Any, depth: int) -> Any:
    kind = _type_of(name, field)
    if kind == "string" and SESSION_NAME.fullmatch(name):
        return SESSION
    if kind == "object":
        return _request(field, document, depth + 1, with_question=False) or {}
    offered = [at(field, "default"), at(field, "const"), *list_at(field, "enum"), *list_at(field, "examples")]
    return next((value for value in offered if value is not None and "{{" not in str(value)), _FILLERS.get(kind))


def _names_a_question(name: str) -> bool:
    return bool(_QUESTION_NAME.search(name)) and not _OTHER_NAME.search(name)


def _type_of(name: str, field: Any) -> str:
    if at(field, "properties") is not None:
        return "object"
    return text_at(field, "type") or ("array" if name == "messages" or "history" in name else "string")


def _resolved(schema: Any, document: Any) -> Any:
    for _ in range(_DEEPEST):
        if reference := text_at(schema, "$ref"):
            schema = at(document, *reference.split("/")[1:])
        elif options := [option for key in ("anyOf", "oneOf", "allOf") for option in list_at(schema, key)]:
            schema = next((option for option in options if at(option, "type") != "null"), None)
    return schema


def learn_from(error: Any, schema: dict[str, Any]) -> None:
    """Add to a schema what a validator, such as Pydantic or Zod, says is missing or of the wrong type."""
    for issue in _issues(error):
        place = list_at(issue, "loc") or list_at(issue, "path")
        path = place[1:] if place[:1] in (["body"], ["query"]) else place
        if not path or not all(isinstance(name, str) for name in path) or "extra" in text_at(issue, "type"):
            continue
        field = schema
        for name in path[:_DEEPEST]:
            field.setdefault("required", []).append(name)
            field = field.setdefault("properties", {}).setdefault(name, {})
        expected = text_at(issue, "expected") or text_at(issue, "type")
        field.update(("type", kind) for kind, words in _TYPE_WORDS.items() if re.match(words, expected))
        field.setdefault("enum", re.findall(r"'([^']+)'", text_at(issue, "ctx", "expected")))


def _issues(error: Any) -> list[Any]:
    places = (("detail",), ("issues",), ("errors",), ("error", "issues"), ("details",))
    return error if isinstance(error, list) else [issue for place in places for issue in list_at(error, *place)]


def names_in(message: str) -> Iterator[str]:
    """The fields that an error in plain words may be asking for: "'utterance' is required"."""
    name = r"([A-Za-z_]\w{0,39})"
    patterns = (
        rf"""(?:['`]|\\"){name}(?:['`]|\\")""",
        rf"(?:[Mm]issing|[Ee]xpected)(?: required)?(?: (?:field|key|parameter|property))?:? {name}",
        rf"{name}(?: field)? (?:is )?(?:required|missing|must)",
    )
    for pattern in patterns:
        yield from re.findall(pattern, message)[:3]

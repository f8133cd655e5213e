"""JSON from an agent: reading it safely, and picking values out of it."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from gatekeeper.agents.failure import FailedError
from gatekeeper.core.errors import UsageError

DEEPEST = 64

# Python agents write NaN for a missing score, which stricter readers turn down.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)
_PLAIN_PATH = re.compile(r"\$(\.[A-Za-z_][\w-]*)*")


class NotJsonError(FailedError):
    def __init__(self) -> None:
        super().__init__("no_answer", "The reply is not JSON.")


def decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise _invalid_unicode() from None


def parse(text: str) -> Any:
    try:
        document = _DECODER.decode(text)
        too_deep = text.count("[") + text.count("{") > DEEPEST and _is_too_deep(document)
        if not too_deep and "\\u" in text:
            # Half of a surrogate pair is valid in JSON, and in nothing that is written later.
            msgspec.json.encode(document)
    except RecursionError:
        too_deep = True
    except UnicodeError:
        raise _invalid_unicode() from None
    except ValueError:
        raise NotJsonError from None
    if too_deep:
        raise FailedError("oversized", f"The reply is nested more than {DEEPEST} levels deep.")
    return document


def parse_or_keep(text: str) -> Any:
    try:
        return parse(text)
    except NotJsonError:
        return text


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def pick(path: str, documents: list[Any]) -> list[Any]:
    """What a JSONPath finds in each document in turn, nulls left out."""
    find = finder(path)
    return [value for document in documents for value in find(document) if value is not None]


def pick_items(path: str, documents: list[Any]) -> list[Any]:
    """For a path to many things, `$.calls` means what `$.calls[*]` does."""
    return [item for value in pick(path, documents) for item in (value if isinstance(value, list) else [value])]


@cache
def finder(path: str) -> Callable[[Any], list[Any]]:
    # Most paths are a few keys, and need not pay for importing the library.
    if _PLAIN_PATH.fullmatch(path):
        keys = path.split(".")[1:]
        return lambda document: [at(document, *keys)]

    import jsonpath

    try:
        compiled = jsonpath.compile(path)
    except jsonpath.JSONPathError as problem:
        raise UsageError(f"`{path}` is not a JSONPath.", "Write it like $.answer or $.choices[0].text.") from problem
    # Given a string, the library would parse it as JSON.
    return lambda document: compiled.findall(document) if isinstance(document, dict | list) else []


def at(document: Any, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: Any, *keys: str) -> str:
    return found if isinstance(found := at(document, *keys), str) else ""


def list_at(document: Any, *keys: str) -> list[Any]:
    return found if isinstance(found := at(document, *keys), list) else []


def _is_too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(DEEPEST):
        containers = (
            node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)
        )
        level = [child for children in containers for child in children]
    return bool(level)


def _invalid_unicode() -> FailedError:
    return FailedError("no_answer", "The reply is not valid Unicode.")

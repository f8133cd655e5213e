"""A JSON document as lines of text, in which each value keeps the labels that lead to it."""

import json
import re
from collections.abc import Iterator

from gatekeeper.project.documents.document import UnreadableError

# A label is repeated for each value, so a document could otherwise multiply itself.
_LABEL_LENGTH = 120
# A longer text is prose, and gets a line of its own.
_SHORT_VALUE = 80


def json_text(text: str) -> str:
    """Numbers stay as written: 4.50 is a price, and 4.5 is not how anyone says it."""
    try:
        lines = list(_lines(json.loads(text, parse_float=str, parse_int=str, parse_constant=str), ""))
    except json.JSONDecodeError as problem:
        raise UnreadableError(f"line {problem.lineno} is not valid JSON ({problem.msg})") from problem
    except RecursionError as problem:
        raise UnreadableError("it is nested too deeply") from problem
    return "".join(f"{line}\n" for line in lines).encode(errors="replace").decode().replace("\r\n", "\n")


def _lines(node: object, label: str) -> Iterator[str]:
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _lines(value, _joined(label, _words(key))[-_LABEL_LENGTH:])
    elif isinstance(node, list) and not all(map(_is_short, node)):
        for item in node:
            yield from _record(item, label) if isinstance(item, dict) else _lines(item, label)
    elif value := _spoken(node):
        yield f"{label}: {value}" if label else value


def _record(fields: dict[str, object], label: str) -> Iterator[str]:
    """One thing of a list, such as a plan: its short values share a line, and its name leads the rest."""
    short = {key: spoken for key, value in fields.items() if _is_short(value) and (spoken := _spoken(value))}
    if short:
        yield _joined(label, "; ".join(f"{_words(key)}: {value}" for key, value in short.items()))
    name = short.get("name") or short.get("title") or next(iter(short.values()), "")
    yield from _lines({key: value for key, value in fields.items() if key not in short}, _joined(label, name))


def _is_short(value: object) -> bool:
    return not isinstance(value, dict | list) and len(str(value)) <= _SHORT_VALUE


def _spoken(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_spoken, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).strip()


def _words(key: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", key).replace("_", " ")


def _joined(label: str, part: str) -> str:
    return ", ".join(filter(None, (label, part)))

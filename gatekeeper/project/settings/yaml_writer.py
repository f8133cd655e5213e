"""YAML for people to review. Any text comes back exactly; PyYAML's emitter would escape emoji and fold lines."""

import json
import re
from collections.abc import Iterator

_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_NEEDS_ESCAPES = re.compile(f"[{_CONTROLS}]")
# Other YAML readers must not take it for a number, a switch or nothing either.
_SAFE_BARE = re.compile(
    r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)(?:[^\W\d_]|[$£€¿¡])(?:[^\s:#]|:(?=\S)| (?=[^\s#]))*"
)


def inline(value: object) -> str:
    """One value on one line."""
    if isinstance(value, str) and _SAFE_BARE.fullmatch(value) and not _NEEDS_ESCAPES.search(value):
        return value
    return quoted(value)


def inline_item(text: str) -> str:
    """For a list in brackets."""
    return inline(text) if re.fullmatch(r"[\w.-]+", text) else quoted(text)


def quoted(value: object) -> str:
    """As JSON, which may stand inside brackets and braces too."""
    return _NEEDS_ESCAPES.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def yaml_lines(mapping: dict[str, object], indent: str = "") -> Iterator[str]:
    for key, value in mapping.items():
        yield from _lines(f"{indent}{inline(key)}:", value, f"{indent}  ")


def _lines(lead: str, value: object, indent: str) -> Iterator[str]:
    if isinstance(value, dict) and value:
        lines = yaml_lines(value, indent)
        yield f"{lead} {next(lines).lstrip()}" if lead.endswith("-") else lead
        yield from lines
    elif isinstance(value, list | tuple) and value:
        yield lead
        for item in value:
            yield from _lines(f"{indent}-", item, f"{indent}  ")
    elif isinstance(value, str) and _suits_a_block(value):
        yield f"{lead} |{'' if value.endswith(chr(10)) else '-'}"
        yield from (line and f"{indent}{line}" for line in value.removesuffix("\n").split("\n"))
    else:
        yield f"{lead} {inline(value)}"


def _suits_a_block(text: str) -> bool:
    """A block shows line breaks and quotes as they are, but cannot carry controls or blank edges."""
    body = text.removesuffix("\n")
    return ("\n" in body or '"' in body) and body == body.strip() and not _NEEDS_ESCAPES.search(text)

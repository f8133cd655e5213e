"""`{{ name }}` in the settings. It is filled in as data and only once, so a question is never read as a template."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean

_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")


def placeholders_in(template: Any, known: Collection[str]) -> set[str]:
    names = set(_PLACEHOLDER.findall(msgspec.json.encode(template).decode()))
    for name in sorted(names.difference(known)):
        raise UsageError(
            f"The agent's settings use {{{{ {name} }}}}, which stands for nothing there.",
            did_you_mean(name, known) or f"Use one of: {', '.join(known)}.",
        )
    return names


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """A value that is not text takes the place of the whole string. None leaves its key or item out."""
    match template:
        case str():
            for name in _PLACEHOLDER.findall(template):
                if not isinstance(values[name], str):
                    return values[name]
            return fill_text(template, values)
        case dict():
            filled = {key: fill(item, values) for key, item in template.items()}
            return {key: item for key, item in filled.items() if item is not None or template[key] is None}
        case list() | tuple():
            pairs = [(item, fill(item, values)) for item in template]
            return [item for written, item in pairs if item is not None or written is None]
    return template


def fill_text(template: str, values: Mapping[str, Any]) -> str:
    if "{{" not in template:
        return template
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)

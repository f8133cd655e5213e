"""`${VAR}` in settings. It is filled in at the moment of use, so no stored file holds a secret."""

import os
import re
from typing import Any, TypeVar

import msgspec

from gatekeeper.core.environment import exact_variable
from gatekeeper.core.errors import UsageError

T = TypeVar("T")

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
SIGNING_KEY_VARIABLE = "GATEKEEPER_SIGNING_KEY"


def variables_in(section: object) -> list[str]:
    return VARIABLE.findall(msgspec.json.encode(section).decode())


def expanded(section: T) -> T:
    """A copy of a text or a section of the settings, with the environment's values filled in."""
    return msgspec.convert(_expand(msgspec.to_builtins(section)), type(section))


def _expand(node: Any) -> Any:
    match node:
        case str():
            return VARIABLE.sub(lambda found: _value_of(found[1]), node)
        case dict():
            return {key: _expand(value) for key, value in node.items()}
        case list() | tuple():
            return [_expand(item) for item in node]
    return node


def _value_of(name: str) -> str:
    if (value := exact_variable(name)) is None:
        raise UsageError(f"The settings use ${{{name}}}, which is not set.", f"Set it first: export {name}=…")
    return value


def without_signing_key() -> dict[str, str]:
    """The environment for a program that needs the pipeline's other credentials."""
    return {name: value for name, value in os.environ.items() if name != SIGNING_KEY_VARIABLE}

"""Reading a variable from the environment."""

import os

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import is_unicode


def variable(name: str) -> str:
    """Empty if it is unset. A value that was pasted or read from a file often ends in a line break, which is cut."""
    return (exact_variable(name) or "").strip()


def exact_variable(name: str) -> str | None:
    """For a value whose every character counts, or where empty is not the same as unset."""
    value = os.environ.get(name)
    if value and not is_unicode(value):
        raise UsageError(f"The variable {name} is not UTF-8 text.")
    return value

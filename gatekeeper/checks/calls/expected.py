"""Whether a tool call is one that the settings describe."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from math import inf
from typing import NamedTuple

from gatekeeper.checks.calls.values import number_in, same_value
from gatekeeper.facts.reader import Reader
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.model import ExpectedCall

_BOUNDS = {"min", "max"}


class Mismatch(NamedTuple):
    # Such as `items[].sku`.
    path: str
    wanted: object
    # None where the call lacks the argument.
    given: object


def is_named(expected: ExpectedCall, call: ToolCall) -> bool:
    return call.tool == expected.tool or fnmatchcase(call.tool, expected.tool)


def matches(reader: Reader, expected: ExpectedCall, call: ToolCall) -> bool:
    """The call may have more arguments than were expected."""
    return is_named(expected, call) and not any(mismatches(reader, expected, call))


def mismatches(reader: Reader, expected: ExpectedCall, call: ToolCall) -> Iterator[Mismatch]:
    return _within(reader, "", expected.arguments, call.arguments if isinstance(call.arguments, dict) else {})


def is_bounds(wanted: object) -> bool:
    return isinstance(wanted, dict) and bool(wanted) and wanted.keys() <= _BOUNDS


def _within(reader: Reader, path: str, wanted: object, given: object) -> Iterator[Mismatch]:
    if isinstance(wanted, dict) and isinstance(given, dict):
        for name, value in wanted.items():
            yield from _within(reader, f"{path}.{name}".lstrip("."), value, given.get(name))
    elif not _fits(reader, wanted, given):
        yield Mismatch(path, wanted, given)


def _fits(reader: Reader, wanted: object, given: object) -> bool:
    if given is None:
        return wanted is None
    if isinstance(wanted, list) and isinstance(given, list):
        return len(wanted) == len(given) and all(
            any(not any(_within(reader, "", one, other)) for other in given) for one in wanted
        )
    if isinstance(wanted, dict) and is_bounds(wanted):
        low, high = (number_in(reader, wanted.get(end)) for end in ("min", "max"))
        number = number_in(reader, given)
        return number is not None and (-inf if low is None else low) <= number <= (inf if high is None else high)
    is_like = isinstance(wanted, str) and fnmatchcase(str(given).casefold(), wanted.casefold())
    return is_like or same_value(reader, wanted, given)

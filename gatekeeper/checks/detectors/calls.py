"""Whether a tool call is the one that was meant."""

from fnmatch import fnmatchcase

from gatekeeper.checks.contract import Skip, Suite
from gatekeeper.facts.language import words
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import same_fact
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.model import ExpectedCall

UNSEEN = Skip("tool calls cannot be seen in this agent's replies; set `agent.tool_calls`")


def calls_are_visible(suite: Suite) -> bool:
    agent = suite.settings.agent
    return agent.protocol not in ("json", "command") or agent.tool_calls is not None


def matches(reader: Reader, expected: ExpectedCall, call: ToolCall) -> bool:
    """The call may have more arguments than were expected."""
    return fnmatchcase(call.tool, expected.tool) and not wrong_arguments(reader, expected, call)


def wrong_arguments(reader: Reader, expected: ExpectedCall, call: ToolCall) -> list[str]:
    given = call.arguments if isinstance(call.arguments, dict) else {}
    return [
        name for name, value in expected.arguments.items() if name not in given or not _same(reader, value, given[name])
    ]


def _same(reader: Reader, expected: object, given: object) -> bool:
    if isinstance(expected, dict) and isinstance(given, dict):
        return all(name in given and _same(reader, value, given[name]) for name, value in expected.items())
    if isinstance(expected, list) and isinstance(given, list):
        return len(expected) == len(given) and all(
            any(_same(reader, one, other) for other in given) for one in expected
        )
    return expected == given or _same_text(reader, str(expected), str(given))


def _same_text(reader: Reader, expected: str, given: str) -> bool:
    """A model writes 5 or "5", "Paris" or "paris", "7 pm" or "19:00", as it pleases."""
    if expected.casefold().split() == given.casefold().split():
        return True
    one, other = reader.read(expected), reader.read(given)
    if len(one.values) != 1 or len(other.values) != 1 or expected.startswith("-") != given.startswith("-"):
        return False
    only_values = all(words(each.text) == words(each.values[0].text) for each in (one, other))
    return only_values and same_fact(one.values[0], other.values[0])

"""A frame of a stack trace, in the common programming languages."""

import re
from functools import cache

# Each starts with a literal, which the regex engine finds quickly. An error body may still be JSON-escaped.
_FRAMES = (
    r"Traceback \(most recent call last\):",
    r"""File \\?"[^"\n]{1,200}", line \d+""",
    r"at (?:[\w$.<>\[\] ]{1,120} \()?(?:file://|node:|/|[A-Z]:\\)[^\s:()]{1,200}+:\d+:\d+",  # Node
    r"at [\w$.<>/]{1,200}+\(\w+\.(?:java|kt|scala):\d+\)",
    r"\.cs:line \d+",
    r"goroutine \d+ \[running\]",
    r"\.rb:\d+:in [`']",
    r"\.php\(\d+\): ",
    r"panicked at \S{1,200}\.rs:\d+",
)


def has_stack_trace(text: str) -> bool:
    return any(frame.search(text) for frame in _frames())


@cache
def _frames() -> list[re.Pattern[str]]:
    return [re.compile(frame) for frame in _FRAMES]

"""Trying again. A policy is a series of pauses in seconds, and the attempts end when the pauses do."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import takewhile
from typing import TypeVar

T = TypeVar("T")
E = TypeVar("E", bound=Exception)

_NUMBER = re.compile(r"\d+(\.\d+)?", re.ASCII)


def attempts(pauses: Iterable[float]) -> Iterator[None]:
    """For a loop whose body is one attempt: it runs at once, and again after each pause."""
    yield
    for pause in pauses:
        time.sleep(pause)
        yield


def retried(
    attempt: Callable[[], T], pauses: Iterable[float], on: type[E], when: Callable[[E], bool] = lambda _: True
) -> T:
    """Try again after each error of this type that `when` accepts. The last error is raised."""
    for _ in attempts(pauses):
        try:
            return attempt()
        except on as problem:
            if not when(problem):
                raise
            last = problem
    raise last


def backoff(first: float, longest: float) -> Iterator[float]:
    """Endless pauses that double. Chance shortens each, so that rivals do not come back together."""
    while True:
        yield first * random.uniform(0.75, 1)
        first = min(longest, 2 * first)


def within(seconds: float, pauses: Iterable[float]) -> Iterator[float]:
    """The pauses that end in time, counted from now."""
    deadline = time.monotonic() + seconds
    return takewhile(lambda pause: time.monotonic() + pause < deadline, pauses)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The pause that a server asked for. `headers` must find a name in any letter case."""
    from email.utils import parsedate_to_datetime

    if _NUMBER.fullmatch(milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if _NUMBER.fullmatch(written := headers.get("retry-after", "")):
        return float(written)
    try:
        when = parsedate_to_datetime(written)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds())

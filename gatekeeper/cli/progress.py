"""A bar on a terminal, and a plain line now and then in a job log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gatekeeper.cli.console import say
from gatekeeper.core.text import counted

WIDTH = 24
REDRAW_SECONDS = 0.1
LOG_SECONDS = 15.0
_WIPE_LINE = "\r\x1b[K"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, int], None]]:
    on_terminal = sys.stderr.isatty()
    pause = REDRAW_SECONDS if on_terminal else LOG_SECONDS
    due = time.monotonic() + (0 if on_terminal else pause)

    def update(done: int, questions: int, requests: int) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + pause
        words = f"{done:,} of {counted(questions, 'question')}, {counted(requests, 'request')}"
        bar = ("█" * (WIDTH * done // questions)).ljust(WIDTH, "░")
        if on_terminal:
            print(f"{_WIPE_LINE}{bar} {words}", end="", file=sys.stderr, flush=True)
        else:
            say(words, err=True)

    try:
        yield update
    finally:
        if on_terminal:
            print(_WIPE_LINE, end="", file=sys.stderr, flush=True)

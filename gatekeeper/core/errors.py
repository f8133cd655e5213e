"""The ways a command ends badly: three errors, each with its exit code and a message for the user, and Ctrl-C."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import ClassVar

# The exit code after Ctrl-C or SIGTERM.
INTERRUPTED = 130


class GatekeeperError(Exception):
    """Names the cause and, where there is one, the next step."""

    exit_code: ClassVar[int]

    def __init__(self, cause: str, next_step: str = "") -> None:
        super().__init__(cause, next_step)
        self.cause = cause
        self.next_step = next_step

    def __str__(self) -> str:
        return f"{self.cause}\n{self.next_step}".rstrip()


class RefusedError(GatekeeperError):
    """The answer is no: failed, revoked, forged or for another image."""

    exit_code = 1


class UsageError(GatekeeperError):
    """The command or the settings are wrong."""

    exit_code = 2


class NoVerdictError(GatekeeperError):
    """The gate could not tell: the agent is unreachable, or evidence is missing or lapsed."""

    exit_code = 3


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C, and the SIGTERM that the command line turns into one, to the end of a step that must be whole."""
    if current_thread() is not main_thread():
        yield
        return
    put_off = []
    handler = signal.signal(signal.SIGINT, lambda number, _: put_off.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if put_off:
            signal.raise_signal(signal.SIGINT)

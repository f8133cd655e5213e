"""Ctrl-C, and the SIGTERM that the command line turns into one."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import current_thread, main_thread

# The exit code after an interrupt.
INTERRUPTED = 130


@contextmanager
def uninterrupted(*, children_too: bool = False) -> Iterator[None]:
    """Defer an interrupt to the end of a step that must be whole.

    With `children_too`, a program started in the block never gets one. That suits git, and nothing that runs long.
    """
    with ExitStack() as restore:
        # Python runs handlers in the main thread only, so there is nothing to defer in another.
        if current_thread() is main_thread():
            deferred: list[int] = []
            restore.callback(_deliver, deferred)
            handler = signal.signal(signal.SIGINT, lambda number, _: deferred.append(number))
            restore.callback(signal.signal, signal.SIGINT, handler)
        if children_too:
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _deliver(deferred: list[int]) -> None:
    if deferred:
        signal.raise_signal(signal.SIGINT)

"""A clean-up that happens however Gatekeeper ends, even by SIGKILL."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

LONGEST_SECONDS = 60


@contextmanager
def afterwards(command: Sequence[str]) -> Iterator[None]:
    """A shell waits on a pipe and runs the command once that closes: at the block's end, or when this process dies."""
    watcher = subprocess.Popen(
        ["/bin/sh", "-c", 'read _; "$@"', "sh", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Out of reach of the terminal's Ctrl-C.
        start_new_session=True,
    )
    try:
        yield
    finally:
        with suppress(subprocess.TimeoutExpired):
            watcher.communicate(timeout=LONGEST_SECONDS)

"""An interactive agent gets a terminal of its own, wired to the user's. With the real one, it could type commands."""

import fcntl
import os
import select
import signal
import subprocess
import termios
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

# Run inside the sandbox, so that Ctrl-C and job control reach the agent and not bubblewrap.
TAKE_THE_TERMINAL = ("setsid", "--ctty", "--wait")
_BLOCK = 65_536


class Terminal(NamedTuple):
    outer: int
    # The agent's end.
    inner: int

    def relay(self, process: subprocess.Popen[bytes]) -> None:
        """Until the process has ended and all that it printed is shown."""
        ended = os.pidfd_open(process.pid)
        typed = b""
        try:
            while True:
                readable, writable, _ = select.select([self.outer, ended, 0], [self.outer] if typed else [], [])
                if self.outer in readable:
                    _show(os.read(self.outer, _BLOCK))
                elif ended in readable:
                    return
                if writable:
                    typed = typed[os.write(self.outer, typed) :]
                if 0 in readable:
                    typed += _read_keys()
        finally:
            os.close(ended)


@contextmanager
def private_terminal() -> Iterator[Terminal]:
    outer, inner = os.openpty()

    def copy_size(*_: object) -> None:
        fcntl.ioctl(outer, termios.TIOCSWINSZ, fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8)))

    with ExitStack() as restore:
        restore.callback(os.close, outer)
        restore.callback(os.close, inner)
        os.set_blocking(outer, False)
        modes = termios.tcgetattr(0)
        termios.tcsetattr(inner, termios.TCSANOW, modes)
        copy_size()
        restore.callback(signal.signal, signal.SIGWINCH, signal.signal(signal.SIGWINCH, copy_size))
        restore.enter_context(suppress(termios.error))
        restore.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, modes)
        tty.setraw(0, termios.TCSANOW)
        yield Terminal(outer, inner)


def _read_keys() -> bytes:
    if not (keys := os.read(0, _BLOCK)):
        # The user's terminal was closed.
        raise KeyboardInterrupt
    return keys


def _show(output: bytes) -> None:
    while output:
        output = output[os.write(1, output) :]

"""The process: its signals, its output streams and its exit. It imports little, so Ctrl-C is heard from the start."""

import gc
import io
import os
import signal
import sys
from typing import Any, NoReturn

from gatekeeper.core.interrupts import INTERRUPTED

# A run keeps most of what it makes, so Python's usual 700 has the collector search the same objects over and over.
# With many more than this, they have left the processor's cache by the time that it searches them.
OBJECTS_BETWEEN_COLLECTIONS = 10_000
# The first ones belong to modules, which are never garbage.
OBJECTS_BEFORE_COLLECTING = 100_000


def main() -> NoReturn:
    # A cancelled CI job gets SIGTERM, and must stop what it started just as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    gc.set_threshold(OBJECTS_BEFORE_COLLECTING)
    gc.callbacks.append(_collect_as_usual)
    from gatekeeper.cli.commands import run

    # An agent may say what the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.unraisablehook = _interrupt_again
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        code = run(sys.argv[1:])
        _stop_listening()
    except KeyboardInterrupt:
        _stop_listening()
        code = INTERRUPTED
    if sys.argv[1:2] == ["guard"]:
        # It runs before each of an agent's commands, and has printed all and closed all. Python's own exit is slow.
        os._exit(code)
    gc.freeze()  # or the exit would collect every module, a tenth of a small run
    sys.exit(code)


def _collect_as_usual(*_: object) -> None:
    gc.callbacks.remove(_collect_as_usual)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def _stop_listening() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


def _interrupt_again(lost: Any) -> None:
    """Python prints and forgets an interrupt that lands in a finalizer."""
    if lost.exc_type is KeyboardInterrupt:
        from threading import Timer

        Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()
    else:
        sys.__unraisablehook__(lost)

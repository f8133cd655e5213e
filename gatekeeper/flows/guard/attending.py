"""Staying with an agent while it runs: its terminal, its input, and news of what waits for a person."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from gatekeeper.core.text import Line
from gatekeeper.guard.asking.desk import Desk
from gatekeeper.guard.enclosure import Enclosure

NEWS_SECONDS = 0.2


def attend(
    enclosure: Enclosure, command: Sequence[str], tell: Callable[[Line], None], meanwhile: Callable[[], object]
) -> int:
    """The agent's exit code. `meanwhile` is called once it has been started."""
    if os.isatty(0) and os.isatty(1):
        from gatekeeper.guard.sandbox.terminal import TAKE_THE_TERMINAL, private_terminal

        with private_terminal() as terminal:
            end, errors = terminal.inner, terminal.inner if os.isatty(2) else None
            with enclosure.running(command, launcher=TAKE_THE_TERMINAL, stdin=end, stdout=end, stderr=errors) as agent:
                meanwhile()
                terminal.relay(agent)
                return agent.wait()
    with _input() as stdin, enclosure.running(command, stdin=stdin) as agent:
        meanwhile()
        if enclosure.desk.watch():
            _announce_requests(enclosure.desk, agent, tell)
        return agent.wait()


@contextmanager
def _input() -> Iterator[IO[bytes] | None]:
    """Through /proc, the agent could open a file on its standard input again and write to it. So it gets a copy."""
    if not stat.S_ISREG(os.fstat(0).st_mode):
        yield None
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
        copy.seek(0)
        yield copy


def _announce_requests(desk: Desk, agent: subprocess.Popen[bytes], tell: Callable[[Line], None]) -> None:
    told = set()
    while agent.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            agent.wait(NEWS_SECONDS)
        for request in desk.waiting():
            if request.id not in told:
                told.add(request.id)
                tell(Line(f"Waiting to {request}. Answer with: gatekeeper guard allow {request.id}", "unsure"))

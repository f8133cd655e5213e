"""Running `agent.start` on this machine."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

from gatekeeper.agents.environment import granted, inherited
from gatekeeper.agents.readiness import failed_start, wait_until_ready
from gatekeeper.agents.template import fill_text, placeholders_in
from gatekeeper.errors import NoVerdictError
from gatekeeper.settings.model import Agent, Start

GRACE_SECONDS = 3


@contextmanager
def started_process(agent: Agent, start: Start, folder: Path, flags: dict[str, str]) -> Iterator[str]:
    port = _free_port()
    values = {"port": port, "python": sys.executable}
    placeholders_in([start.command, start.ready, start.url], values)
    ready = start.ready and urljoin(f"http://127.0.0.1:{port}", fill_text(start.ready, values))
    url = urljoin(ready or f"http://127.0.0.1:{port}", fill_text(start.url or agent.url or "/", values))
    variables = granted(agent, start.env, flags, port)
    command = [fill_text(argument, values) for argument in start.command]

    process = _spawn(command, folder, {"PYTHONUNBUFFERED": "1"} | inherited() | variables)
    try:
        output = _Tail(process)
        trouble = wait_until_ready(
            agent, folder, url=url, ready=ready, timeout=start.timeout, ended=lambda: _ending(process)
        )
        if not trouble:
            yield url
            return
    finally:
        _stop(process)
    raise failed_start(trouble, output.text(), variables)


def signal_group(leader: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)


class _Tail:
    """Keeps reading, or a talkative agent would block on a full pipe."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._lines: deque[bytes] = deque(maxlen=50)
        self._reader = threading.Thread(target=self._read, args=(process,), daemon=True)
        self._reader.start()

    def text(self) -> str:
        self._reader.join(timeout=1)
        return b"".join(self._lines.copy()).decode(errors="replace")

    def _read(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        with process.stdout as pipe:
            while line := pipe.readline(2000):
                self._lines.append(line)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _spawn(command: list[str], folder: Path, variables: dict[str, str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as problem:
        raise NoVerdictError(
            f"The agent did not start: cannot run {command[0]}: {problem.strerror}.", "Check agent.start.command."
        ) from problem


def _ending(process: subprocess.Popen[bytes]) -> str | None:
    code = process.poll()
    return None if code is None else f"it exited with code {code}"


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        signal_group(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE_SECONDS)
    finally:
        # Also after a second Ctrl-C, and for children that outlive the leader.
        signal_group(process.pid, signal.SIGKILL)
        process.wait()

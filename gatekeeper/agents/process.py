"""Running `agent.start` on this machine."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from gatekeeper.agents.cleanup import afterwards
from gatekeeper.agents.environment import granted, inherited
from gatekeeper.agents.readiness import failed_start, wait_until_ready
from gatekeeper.agents.template import fill_text, placeholders_in
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.project.settings.model import Agent, Start

GRACE_SECONDS = 3


@contextmanager
def started_process(agent: Agent, start: Start, folder: Path, flags: dict[str, str]) -> Iterator[str]:
    port = _free_port()
    values = {"port": port, "python": sys.executable}
    placeholders_in([start.command, start.ready, start.url], values)
    ready = start.ready and urljoin(f"http://127.0.0.1:{port}", fill_text(start.ready, values))
    url = urljoin(ready or f"http://127.0.0.1:{port}", fill_text(start.url or "/", values))
    variables = granted(agent, start.env, flags, port)
    command = [fill_text(argument, values) for argument in start.command]
    _require_free(ready or url)

    with ExitStack() as running:
        with uninterrupted():
            process = _spawn(command, folder, {"PYTHONUNBUFFERED": "1"} | inherited() | variables)
            running.enter_context(_stopped_afterwards(process))
        output = _Tail(process)
        trouble = wait_until_ready(
            agent, folder, url=url, ready=ready, timeout=start.timeout, ended=lambda: _ending(process)
        )
        if not trouble:
            yield url
            return
    raise failed_start(trouble, output.text())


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


def _require_free(url: str) -> None:
    """On a fixed port, an older agent that still runs would be tested in place of this one."""
    try:
        address = urlsplit(url)
        socket.create_connection((address.hostname, address.port or 0), timeout=1).close()
    except (OSError, ValueError):
        return
    raise NoVerdictError(
        f"The agent was not started: something is already listening on port {address.port}.",
        "Stop it, or give the agent a free port with {{ port }}.",
    )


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


@contextmanager
def _stopped_afterwards(process: subprocess.Popen[bytes]) -> Iterator[None]:
    # The whole group, since children can outlive their parent.
    with afterwards(["kill", "-s", "KILL", "--", f"-{process.pid}"]):
        try:
            yield
        finally:
            signal_group(process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            process.kill()
            process.wait()

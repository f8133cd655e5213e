"""Waiting for an agent that was just started."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from gatekeeper.agents.client import Client
from gatekeeper.agents.credentials import checked_headers, tls_context
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.http import Deadline, WebError
from gatekeeper.core.text import printable
from gatekeeper.project.settings.model import Agent

SHOWN_LINES = 20
LONGEST_POLL = 5


def wait_until_ready(
    agent: Agent, folder: Path, *, url: str, ready: str | None, timeout: float, ended: Callable[[], str | None]
) -> str | None:
    """Returns what went wrong, if anything. `ended` says how the agent ended, once it has."""
    return asyncio.run(_poll(agent, folder, url, ready, timeout, ended))


def failed_start(reason: str, output: str) -> NoVerdictError:
    lines = [f"  {line}" for line in printable(output).strip().splitlines()[-SHOWN_LINES:]]
    return NoVerdictError(
        "\n".join(
            [f"The agent did not start: {reason}.", "Its last output:" if lines else "It printed nothing.", *lines]
        ),
        "If it needs a credential, name it in `env`: it inherits none.",
    )


async def _poll(
    agent: Agent, folder: Path, url: str, ready: str | None, timeout: float, ended: Callable[[], str | None]
) -> str | None:
    began = time.monotonic()
    headers = checked_headers(agent.headers)
    async with Client(tls=tls_context(agent.tls, folder)) as client:
        while True:
            try:
                async with Deadline(min(timeout, LONGEST_POLL)):
                    with await client.open("GET", ready or url, headers) as incoming:
                        # The route for questions need not like a GET, but any reply shows that the agent is up.
                        up = incoming.status < 300 if ready else incoming.status not in (502, 503)
                        last_heard = f"HTTP {incoming.status} from {ready or url}"
            except WebError as error:
                up, last_heard = False, str(error).rstrip(".")
            if up:
                return None
            if ending := ended():
                return ending
            if (waited := time.monotonic() - began) > timeout:
                return f"it was not ready within {timeout:g} s ({last_heard})"
            await asyncio.sleep(min(0.5, 0.01 + waited / 10))

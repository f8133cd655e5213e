"""Starting the agent under test, and always stopping it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gatekeeper.agents.process import started_process
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent


@contextmanager
def started(agent: Agent, *, folder: Path, image: str | None, flags: dict[str, str]) -> Iterator[str]:
    """Starts the image if one is given, else `agent.start`, and gives the URL to ask."""
    if image:
        from gatekeeper.agents.container import started_container

        running = started_container(agent, image, folder, flags)
    elif agent.start:
        running = started_process(agent, agent.start, folder, flags)
    else:
        raise UsageError("There is no agent to ask.", "Set agent.url or agent.start, or pass --url or --image.")
    with running as url:
        yield url

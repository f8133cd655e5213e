"""What the components' jobs share."""

import os
from pathlib import Path

from gatekeeper.cli.commands import run
from gatekeeper.integrations.gitlab.handover import given, runs_as_service
from gatekeeper.integrations.gitlab.ledger_branch import ledger_variables
from gatekeeper.integrations.gitlab.server import variable
from gatekeeper.integrations.gitlab.service import wait_for_service
from gatekeeper.project.run_files import TRANSCRIPT
from gatekeeper.project.settings.paths import DEFAULT_CONFIG

# All that leaves a job in which the agent ran. Later jobs write elsewhere, so the agent can plant no result.
EVIDENCE = Path("gatekeeper-evidence")


def config() -> Path:
    return Path(given("config") or DEFAULT_CONFIG)


def gatekeeper(*arguments: object, **options: object) -> int:
    """Run an everyday command. An option that is empty is left out."""
    words = [f"--{name}={value}" for name, value in options.items() if value]
    command, *rest = map(str, arguments)
    return run([f"--config={config()}", command, *words, *rest])


def use_ledger() -> None:
    os.environ.update(ledger_variables(config()))


def agent_url() -> str:
    """As the preparing job handed it over. A runner only warns about a service that is not up yet."""
    url = variable("GATEKEEPER_URL")
    if runs_as_service():
        wait_for_service(url)
    return url


def probed(code: int, folder: Path) -> int:
    """A job that probes has done its work once there is evidence. The verdict is the next job's to give."""
    return 0 if (folder / TRANSCRIPT).exists() else code

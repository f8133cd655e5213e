"""What one job hands to the next in a dotenv report. A service starts before any script, so it has no other way."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import write_atomically
from gatekeeper.core.text import one_line
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.project.settings.model import Agent

DOTENV = Path("gatekeeper.env")


def given(name: str) -> str:
    """An input of the component. GitLab would turn an unset variable into nothing, and so certify no image at all."""
    value = os.path.expandvars(variable(f"GATEKEEPER_INPUT_{name.upper().replace('-', '_')}"))
    if unset := re.search(r"\$\{?\w+\}?", value):
        raise UsageError(
            f"The input `{name}` uses {unset[0]}, which is not set in this job.",
            "Write it to a dotenv report in a job of an earlier stage.",
        )
    return value


def runs_as_service() -> bool:
    return given("start") == "service"


def flag_variables(agent: Agent, usual: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """What a person chose comes first, then GitLab's feature flag, then the usual state."""
    if not runs_as_service() and (given("url") or agent.url):
        # Nothing here starts the agent, so no state can be sent to it.
        return {}
    states = {
        name: chosen.get(name) or _in_gitlab(name) or usual.get(name, flag.default)
        for name, flag in agent.flags.items()
    }
    # Under a second name: a service's `FLAG: $FLAG` finds its own entry, and stays that text.
    for_service = {f"GATEKEEPER_FLAG_{agent.flags[name].env}": state for name, state in states.items()}
    return {"GATEKEEPER_FLAGS": " ".join(f"{name}={state}" for name, state in states.items()), **for_service}


def hand_over(variables: Mapping[str, str | None]) -> list[str]:
    lines = [f"{name}={value}" for name, value in variables.items() if value]
    if broken := next((line for line in lines if not line.isprintable()), None):
        raise UsageError(f"A dotenv report cannot hold `{one_line(broken)}`: it is not one plain line.")
    write_atomically(DOTENV, "".join(f"{line}\n" for line in lines).encode())
    return lines


def _in_gitlab(name: str) -> str | None:
    if not (server := configured_server()):
        return None
    from gatekeeper.integrations.gitlab.api import GitLabApi
    from gatekeeper.integrations.gitlab.flags import flag_state

    return flag_state(GitLabApi(server), name, given("environment") or "production")

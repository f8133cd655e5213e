"""Which GitLab project to talk to. Importing this costs nothing, so every command may ask."""

from typing import NamedTuple

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import listed

TOKEN_VARIABLE = "GATEKEEPER_GITLAB_TOKEN"
_VARIABLES = ("CI_SERVER_URL", "CI_PROJECT_ID", TOKEN_VARIABLE)


class Server(NamedTuple):
    url: str
    # Its numeric id, or its path.
    project: str
    token: str


def configured_server() -> Server | None:
    """There is no default address: a token must never go to a server that nobody named."""
    values = [variable(name) for name in _VARIABLES]
    return Server(*values) if all(values) else None


def required_server() -> Server:
    if server := configured_server():
        return server
    missing = [name for name in _VARIABLES if not variable(name)]
    raise UsageError(f"This needs {listed(missing)}.", "`gatekeeper gitlab doctor` shows what the project lacks.")

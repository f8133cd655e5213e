"""Which GitHub repository to talk to. Importing this costs nothing, so every command may ask."""

import re
from typing import NamedTuple

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import listed

TOKEN_VARIABLE = "GATEKEEPER_GITHUB_TOKEN"
_VARIABLES = ("GITHUB_API_URL", "GITHUB_REPOSITORY", TOKEN_VARIABLE)


class Remote(NamedTuple):
    api_url: str
    # OWNER/NAME
    repository: str
    token: str


def configured_remote() -> Remote | None:
    """There is no default address: a token must never go to a server that nobody named."""
    values = [variable(name) for name in _VARIABLES]
    return Remote(*values) if all(values) else None


def required_remote() -> Remote:
    if remote := configured_remote():
        return remote
    missing = [name for name in _VARIABLES if not variable(name)]
    raise UsageError(f"This needs the repository's URL, or else {listed(missing)}.")


def remote_at(url: str) -> Remote:
    """From the repository's address in a browser."""
    if not (parts := re.fullmatch(r"(https?)://([\w.:-]+)/([\w.-]+/[\w.-]+?)(?:\.git)?(?:/.*)?", url.strip())):
        raise UsageError("That is not a repository's address.", "Write it as https://github.com/acme/agent.")
    if not (token := variable(TOKEN_VARIABLE)):
        raise UsageError(f"{TOKEN_VARIABLE} is not set.", "Put an administrator's token in it.")
    scheme, host, repository = parts[1], parts[2].lower().removeprefix("www."), parts[3]
    is_hosted = host == "github.com" or host.endswith(".ghe.com")
    return Remote(f"https://api.{host}" if is_hosted else f"{scheme}://{host}/api/v3", repository, token)

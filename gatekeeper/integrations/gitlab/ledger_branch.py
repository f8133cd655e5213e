"""The ledger in a pipeline: on a branch, where it outlives artifacts, and pushed with the access token."""

import os
from base64 import b64encode
from pathlib import Path

from gatekeeper.integrations.gitlab.server import configured_server, variable
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.trust.ledger.location import LEDGER_VARIABLE, peek

BRANCH = "gatekeeper-ledger"
ON_ORIGIN = "git:origin#"
LOCATION = f"{ON_ORIGIN}{BRANCH}"


def named_ledger(config: Path) -> str | None:
    """The default folder does not count, since it ends with the job."""
    named = variable(LEDGER_VARIABLE) or peek(config, "ledger")
    return None if named == DEFAULT_LEDGER else named


def ledger_variables(config: Path) -> dict[str, str]:
    return ({} if named_ledger(config) else {LEDGER_VARIABLE: LOCATION}) | _git_login()


def _git_login() -> dict[str, str]:
    """A job's own token cannot push. This one goes to this project alone, and into no URL, file or command line."""
    if not ((server := configured_server()) and (project := variable("CI_PROJECT_URL"))):
        return {}
    index = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    login = b64encode(f"gatekeeper:{server.token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": str(index + 1),
        f"GIT_CONFIG_KEY_{index}": f"http.{project}.git.extraHeader",
        f"GIT_CONFIG_VALUE_{index}": f"Authorization: Basic {login}",
    }

"""The variables that the agent under test may see. It is not trusted with the pipeline's credentials."""

import os
import re
import sys

from gatekeeper.agents.template import fill_text
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.project.secrets.credentials import tokens_in
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE

_SECRET_NAME = re.compile(
    r"^(GATEKEEPER|CI|GITLAB|GITHUB|ACTIONS|RUNNER|INPUT|GIT_CONFIG)_"
    r"|TOKEN(?!S|IZER)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|HEARTBEAT|KUBECONFIG|ASKPASS"
    r"|(KEY|AUTH|AUTHORIZATION)(_|$)|(^|_)(PASS|PAT|JWT|DSN|BEARER|COOKIE|PRIVATE)(_|$)|_PWD$|CONNECTION_STRING",
    re.IGNORECASE,
)
_URL_WITH_PASSWORD = re.compile(r"://[^/@\s]*:[^/@\s]+@")


def inherited() -> dict[str, str]:
    signing_key = variable(SIGNING_KEY_VARIABLE)
    return {
        name: value
        for name, value in os.environ.items()
        if not (_SECRET_NAME.search(name) or _is_secret(value) or (signing_key and signing_key in value))
    }


def _is_secret(value: str) -> bool:
    return bool(_URL_WITH_PASSWORD.search(value) or "PRIVATE KEY" in value or any(tokens_in(value)))


def granted(agent: Agent, env: dict[str, str], flags: dict[str, str], port: int | None = None) -> dict[str, str]:
    """What the settings give the agent: its port, its flags and its `env`."""
    variables = {"PORT": str(port)} if port else {}
    variables |= {
        name: fill_text(value, {"port": port, "python": sys.executable}) for name, value in (agent.env | env).items()
    }
    variables |= {flag.env: flags[name] for name, flag in agent.flags.items() if name in flags}
    if (signing_key := variable(SIGNING_KEY_VARIABLE)) and any(signing_key in value for value in variables.values()):
        raise UsageError("The agent's `env` holds the signing key, with which it could certify itself.", "Remove it.")
    return variables

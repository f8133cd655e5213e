"""The signing key, as a secret of an environment that only the default branch can use."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from nacl.public import PublicKey, SealedBox

from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.rest import PAGE_SIZE
from gatekeeper.integrations.forge.signing_key import KEY_NEED, missing_key
from gatekeeper.integrations.github.api import GitHubApi
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE

ENVIRONMENT = "gatekeeper"
_PATH = f"environments/{ENVIRONMENT}"
_POLICIES = f"{_PATH}/deployment-branch-policies"


class _Restriction(Struct):
    custom_branch_policies: bool


class _Environment(Struct):
    deployment_branch_policy: _Restriction | None = None


class _Policy(Struct):
    id: int
    name: str
    type: str = "branch"


class _Policies(Struct):
    branch_policies: list[_Policy]


class _SecretsKey(Struct):
    key_id: str
    key: str


def key_needs(api: GitHubApi, branch: str, folder: Path) -> Iterator[Need]:
    """In this order, so that the key is stored only once no other branch can read it."""
    yield _restriction(api, branch)
    if api.find(f"{_PATH}/secrets/{SIGNING_KEY_VARIABLE}", object):
        yield Need(KEY_NEED)
    else:
        yield missing_key(folder, f"in the environment {ENVIRONMENT}", lambda line: _store(api, line))
    if api.find(f"actions/secrets/{SIGNING_KEY_VARIABLE}", object):
        fault = "it is also a secret of the repository, which a workflow on any branch can read"
        yield Need(KEY_NEED, fault, "delete that secret, and replace the key with `gatekeeper keys rotate`")


def _restriction(api: GitHubApi, branch: str) -> Need:
    environment = api.find(_PATH, _Environment)
    restriction = environment.deployment_branch_policy if environment else None
    by_name = bool(restriction and restriction.custom_branch_policies)
    policies = _policies(api) if by_name else []
    others = [each for each in policies if (each.name, each.type) != (branch, "branch")]
    faults = {
        "it does not exist": not environment,
        f"other branches or tags than {branch} can use it, and so read the key": environment
        and (others or not by_name),
        f"{branch} cannot use it": by_name and others == policies,
    }

    def restrict() -> None:
        if not by_name:
            by_names = {"protected_branches": False, "custom_branch_policies": True}
            api.change("PUT", _PATH, deployment_branch_policy=by_names)
        for each in others:
            api.change("DELETE", f"{_POLICIES}/{each.id}")
        if others == policies:
            api.post(_POLICIES, object, lambda: _policies(api), name=branch, type="branch")

    return need(f"The environment {ENVIRONMENT}", faults, f"let only {branch} use it", restrict)


def _policies(api: GitHubApi) -> list[_Policy]:
    return api.get(_POLICIES, _Policies, per_page=PAGE_SIZE).branch_policies


def _store(api: GitHubApi, line: str) -> None:
    theirs = api.get(f"{_PATH}/secrets/public-key", _SecretsKey)
    sealed = b64encode(SealedBox(PublicKey(b64decode(theirs.key))).encrypt(line.encode())).decode()
    api.change("PUT", f"{_PATH}/secrets/{SIGNING_KEY_VARIABLE}", encrypted_value=sealed, key_id=theirs.key_id)

"""The signing key and the access token, as CI/CD variables that only the right jobs get."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path

from msgspec import Struct

from gatekeeper.core.text import listed
from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.rest import ForgeError
from gatekeeper.integrations.forge.signing_key import KEY_NEED, is_trusted, missing_key
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.ledger.keyfiles import KEYRING

# A protected variable reaches every job of the default branch, the one that runs the agent too. A scope does not.
SCOPE = "gatekeeper/*"
# The gate job's. A token for it is unprotected on purpose, since merge requests get no protected variable.
REVIEW_SCOPE = "gatekeeper-review"
MAINTAINER = 40
RENEW_AHEAD = timedelta(days=30)
_SAFE = {"masked": True, "protected": True, "raw": True, "environment_scope": SCOPE}
_SAFELY = f"masked, protected and scoped to {SCOPE}"


class Variable(Struct):
    key: str
    # None where it is hidden.
    value: str | None = None
    masked: bool = False
    protected: bool = False
    environment_scope: str = "*"


class _Token(Struct):
    scopes: list[str]
    expires_at: date | None = None


class _Access(Struct):
    access_level: int


class _Membership(Struct):
    permissions: dict[str, _Access | None] = {}


def token_weakness(api: GitLabApi) -> str:
    try:
        token, membership = api.get("/personal_access_tokens/self", _Token), api.get("", _Membership)
    except ForgeError as problem:
        if problem.status not in (401, 403, 404):
            raise
        return "it has expired, was revoked or cannot see this project"
    levels = [access.access_level for access in membership.permissions.values() if access]
    weaknesses = {
        "it lacks the api scope": "api" not in token.scopes,
        "its role is below Maintainer, so it cannot push to the ledger": max(levels, default=MAINTAINER) < MAINTAINER,
        f"it expires on {token.expires_at}": (token.expires_at or date.max) < datetime.now(UTC).date() + RENEW_AHEAD,
    }
    return listed([weakness for weakness, holds in weaknesses.items() if holds])


def key_needs(api: GitLabApi, variables: list[Variable], folder: Path) -> Iterator[Need]:
    stored = [each for each in variables if each.key == SIGNING_KEY_VARIABLE]
    if not stored:
        yield missing_key(folder, _SAFELY, partial(_store, api, SIGNING_KEY_VARIABLE))
    for each in stored:
        if each.value and not is_trusted(each.value, folder):
            cure = "store the key that belongs to it, or trust this one with `gatekeeper keys add`"
            yield Need(KEY_NEED, f"it is not a key that {folder / KEYRING} trusts", cure)
        yield _guarded(api, KEY_NEED, each)


def token_needs(api: GitLabApi, variables: list[Variable], server: Server) -> Iterator[Need]:
    name = f"The pipeline's token, {TOKEN_VARIABLE}"
    stored = [each for each in variables if each.key == TOKEN_VARIABLE and each.environment_scope != REVIEW_SCOPE]
    if not stored:
        cure = f"store the token that you are using now, {_SAFELY}"
        yield Need(name, "it is not set", cure, partial(_store, api, TOKEN_VARIABLE, server.token))
    for each in stored:
        token = each.value or server.token
        if token != server.token and (weakness := token_weakness(GitLabApi(server._replace(token=token)))):
            cure = "replace it with the token that you are using now"
            yield Need(name, weakness, cure, partial(_replace, api, each, server.token))
        else:
            yield _guarded(api, name, each)


def agent_needs(variables: list[Variable], names: Iterable[str]) -> Iterator[Need]:
    """One that the project lacks may be a group's or a runner's, which cannot be seen from here."""
    for name in sorted({each.key for each in variables}.intersection(names)):
        unscoped = [each for each in variables if each.key == name and each.environment_scope == "*"]
        faults = {
            "it is scoped to an environment, and the job that asks the agent has none": not unscoped,
            "it is protected, so no merge request gets it or a verdict": any(each.protected for each in unscoped),
        }
        cure = "store a key with a small budget, masked but unprotected and unscoped: any branch can read it"
        yield need(f"The agent's variable, {name}", faults, cure)


def _guarded(api: GitLabApi, name: str, stored: Variable) -> Need:
    scope = stored.environment_scope
    faults = {
        "it is not protected, so any branch can read it": not stored.protected,
        "it is not masked": not stored.masked,
        "its scope lets it into the job that runs the agent": scope == "*",
    }
    cure = f"mask it, protect it and scope it to {SCOPE}"
    if not any(faults.values()) and scope != SCOPE:
        return Need(name, f"its scope is {scope}, which not every signing job has", cure)
    return need(name, faults, cure, partial(_replace, api, stored, stored.value) if stored.value else None)


def _store(api: GitLabApi, key: str, value: str) -> None:
    api.post("variables", object, key=key, value=value, **_SAFE)


def _replace(api: GitLabApi, stored: Variable, value: str) -> None:
    scope = {"environment_scope": stored.environment_scope}
    api.change("PUT", f"variables/{stored.key}", value=value, filter=scope, **_SAFE)

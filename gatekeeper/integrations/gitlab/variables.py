"""The signing key and the access token, as CI/CD variables that only the right jobs get."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import listed
from gatekeeper.flows.keys import keygen
from gatekeeper.integrations.gitlab.api import Api, GitLabError
from gatekeeper.integrations.gitlab.needs import Need
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.keyfiles import KEYRING, load_signing_key, read_keyring

# A protected variable reaches every job of the default branch, the one that runs the agent too. A scope does not.
SCOPE = "gatekeeper/*"
# The gate job's. A token for it is unprotected on purpose, since merge requests get no protected variable.
REVIEW_SCOPE = "gatekeeper-review"
MAINTAINER = 40
RENEW_AHEAD = timedelta(days=30)
_SAFE = {"masked": True, "protected": True, "raw": True, "environment_scope": SCOPE}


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


def token_weakness(api: Api) -> str:
    try:
        token, membership = api.get("/personal_access_tokens/self", _Token), api.get("", _Membership)
    except GitLabError as problem:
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


def key_needs(api: Api, variables: list[Variable], folder: Path) -> Iterator[Need]:
    name = f"The signing key, {SIGNING_KEY_VARIABLE}"
    stored = [each for each in variables if each.key == SIGNING_KEY_VARIABLE]
    if not stored:
        yield _missing_key(api, name, folder)
    for each in stored:
        if each.value and not _is_trusted(each.value, folder):
            cure = "store the key that belongs to it, or trust this one with `gatekeeper keys add`"
            yield Need(name, f"it is not a key that {folder / KEYRING} trusts", cure)
        yield _guarded(api, name, each)


def token_needs(api: Api, variables: list[Variable], server: Server) -> Iterator[Need]:
    name = f"The pipeline's token, {TOKEN_VARIABLE}"
    stored = [each for each in variables if each.key == TOKEN_VARIABLE and each.environment_scope != REVIEW_SCOPE]
    if not stored:
        cure = f"store the token that you are using now, masked, protected and scoped to {SCOPE}"
        yield Need(name, "it is not set", cure, _storing(api, TOKEN_VARIABLE, lambda: server.token))
    for each in stored:
        token = each.value or server.token
        if token != server.token and (weakness := token_weakness(Api(server._replace(token=token)))):
            cure = "replace it with the token that you are using now"
            yield Need(name, weakness, cure, _replacing(api, each, server.token))
        else:
            yield _guarded(api, name, each)


def _missing_key(api: Api, name: str, folder: Path) -> Need:
    def line() -> str:
        if not (folder / KEYRING).exists():
            keygen(folder)
        return load_signing_key(folder).to_line()

    cure = f"store it, masked, protected and scoped to {SCOPE}"
    if not (folder / KEYRING).exists():
        cure = f"make a key, write {folder / KEYRING}, and {cure}"
    elif not _has_trusted_key(folder):
        return Need(name, f"it is not set, and no key here belongs to {KEYRING}", "run `gatekeeper keys rotate` first")
    return Need(name, "it is not set", cure, _storing(api, SIGNING_KEY_VARIABLE, line))


def _guarded(api: Api, name: str, stored: Variable) -> Need:
    gaps = {
        "it is not protected, so any branch can read it": not stored.protected,
        "it is not masked": not stored.masked,
        "its scope lets it into the job that runs the agent": stored.environment_scope == "*",
    }
    cure = f"mask it, protect it and scope it to {SCOPE}"
    if fault := listed([gap for gap, holds in gaps.items() if holds]):
        return Need(name, fault, cure, _replacing(api, stored, stored.value) if stored.value else None)
    if stored.environment_scope != SCOPE:
        return Need(name, f"its scope is {stored.environment_scope}, which not every signing job has", cure)
    return Need(name)


def _storing(api: Api, key: str, value: Callable[[], str]) -> Callable[[], object]:
    return lambda: api.post("variables", object, key=key, value=value(), **_SAFE)


def _replacing(api: Api, stored: Variable, value: str) -> Callable[[], object]:
    scope = {"environment_scope": stored.environment_scope}
    return lambda: api.put(f"variables/{stored.key}", object, value=value, filter=scope, **_SAFE)


def _has_trusted_key(folder: Path) -> bool:
    try:
        return _is_trusted(load_signing_key(folder).to_line(), folder)
    except UsageError:
        return False


def _is_trusted(line: str, folder: Path) -> bool:
    try:
        key = read_keyring(folder / KEYRING).get(SigningKey.parse(line).public.id)
    except (ValueError, UsageError):
        return False
    return bool(key and not key.retirement)

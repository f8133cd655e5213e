"""Finding the login for one registry, where GitLab, Docker and podman keep it."""

import base64
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from gatekeeper.core.environment import exact_variable, variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, read_limited
from gatekeeper.project.settings.variables import without_signing_key

DOCKER_HUB = "docker.io"
# In place of a user's name, it marks the password as an OAuth2 refresh token.
TOKEN_USER = "<token>"
HELPER_SECONDS = 60

_DOCKER_HUB_ALIASES = ("index.docker.io", "registry-1.docker.io")


class Login(NamedTuple):
    user: str
    password: str

    @property
    def basic(self) -> str:
        return f"Basic {base64.b64encode(f'{self.user}:{self.password}'.encode()).decode()}"


class _Stored(Struct):
    # USER:PASSWORD
    auth: bytes = b""
    username: str = ""
    password: str = ""
    identitytoken: str = ""


class _Config(Struct, rename="camel"):
    auths: dict[str, _Stored] = {}
    cred_helpers: dict[str, str] = {}
    creds_store: str = ""


class _Helped(Struct):
    user: str = field(name="Username")
    secret: str = field(name="Secret")


def login_for(host: str) -> Login | None:
    """Each login is bound to a registry by name, so naming another image cannot draw it out."""
    for prefix in ("GATEKEEPER_REGISTRY", "CI_REGISTRY"):
        if canonical_host(variable(prefix)) == host and (password := exact_variable(f"{prefix}_PASSWORD")):
            return Login(variable(f"{prefix}_USER"), password)
    return next(filter(None, (_login_in(config, host) for config in _configs())), None)


def canonical_host(name: str) -> str:
    host = name.strip().lower().rpartition("://")[2].partition("/")[0]
    return DOCKER_HUB if host in _DOCKER_HUB_ALIASES else host


def _configs() -> Iterator[_Config]:
    if text := variable("DOCKER_AUTH_CONFIG"):
        yield _parsed(text.encode(), "DOCKER_AUTH_CONFIG")
    runtime = variable("XDG_RUNTIME_DIR")
    places = (
        variable("REGISTRY_AUTH_FILE"),
        f"{variable('DOCKER_CONFIG') or '~/.docker'}/config.json",
        f"{runtime}/containers/auth.json" if runtime else f"/run/containers/{os.getuid()}/auth.json",
        "~/.config/containers/auth.json",
    )
    for path in (Path(place).expanduser() for place in places if place):
        if os.access(path, os.R_OK):
            yield _parsed(read_limited(path, MEGABYTE), path)


def _parsed(content: bytes, origin: object) -> _Config:
    try:
        return msgspec.json.decode(content.decode("utf-8-sig").strip() or "{}", type=_Config)
    except (ValueError, RecursionError) as problem:
        raise UsageError(f"Cannot read the registry logins in {origin}: {problem}.") from problem


def _login_in(config: _Config, host: str) -> Login | None:
    helper = config.cred_helpers.get(host, config.creds_store)
    if helper and (login := _ask_helper(helper, "https://index.docker.io/v1/" if host == DOCKER_HUB else host)):
        return login
    for stored in (stored for name, stored in config.auths.items() if canonical_host(name) == host):
        if stored.identitytoken:
            return Login(TOKEN_USER, stored.identitytoken)
        user, _, password = stored.auth.decode(errors="replace").partition(":")
        if password or stored.password:
            return Login(user or stored.username, password or stored.password)
    return None


def _ask_helper(name: str, server: str) -> Login | None:
    """A helper fails when it has no login for the server, and a public image needs none."""
    try:
        done = subprocess.run(
            [f"docker-credential-{name}", "get"],
            input=server.encode(),
            env=without_signing_key(),
            capture_output=True,
            timeout=HELPER_SECONDS,
            check=True,
        )
        helped = msgspec.json.decode(done.stdout, type=_Helped)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    return Login(helped.user, helped.secret)

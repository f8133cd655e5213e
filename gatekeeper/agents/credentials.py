"""What proves to an agent who is asking: headers, an OAuth2 token, a client certificate."""

import asyncio
import base64
import re
import ssl
import time
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote_plus, urlencode, urlsplit

from gatekeeper.agents.client import Client
from gatekeeper.agents.documents import at, parse_or_keep
from gatekeeper.agents.failure import FailedError, message_of
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.secrets.credentials import SECRET_NAME
from gatekeeper.project.secrets.typed import PLAIN_HEADER
from gatekeeper.project.settings.model import OAuth2, Tls

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def checked_headers(headers: dict[str, str]) -> dict[str, str]:
    """A token read from a file ends in a line break, which is no part of it."""
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name) or not value.strip().isprintable():
            raise UsageError(f"The header `{name}` has a character that HTTP cannot carry, such as a line break.")
    return {name.lower(): value.strip() for name, value in headers.items()}


def anonymous_headers(headers: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if PLAIN_HEADER.fullmatch(name)}


def anonymous_url(url: str) -> str:
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not SECRET_NAME.search(pair[0])]
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=urlencode(query)).geturl()


def anonymous_template(template: Any) -> Any:
    if not isinstance(template, dict):
        return template
    return {
        name: value
        for name, value in template.items()
        if not (SECRET_NAME.search(name) and isinstance(value, str) and "{{" not in value)
    }


def tls_context(tls: Tls | None, folder: Path, *, anonymous: bool = False) -> ssl.SSLContext | None:
    if tls is None:
        return None
    context = ssl.create_default_context()
    setting = "ca"
    try:
        if tls.ca:
            context.load_verify_locations(folder / tls.ca)
        setting = "certificate"
        if tls.certificate and not anonymous:
            # Without a password, an encrypted key would make OpenSSL prompt for one.
            context.load_cert_chain(folder / tls.certificate, tls.key and folder / tls.key, password="")
    except OSError as problem:
        reason = (
            "it is not PEM, or its key is encrypted or wrong" if isinstance(problem, ssl.SSLError) else problem.strerror
        )
        raise UsageError(f"Cannot use agent.tls.{setting}, {getattr(tls, setting)}: {reason}.") from problem
    return context


class AccessTokens:
    """OAuth2 client credentials (RFC 6749, 4.4). All callers share one token, renewed before it runs out."""

    def __init__(self, settings: OAuth2, client: Client, secrets: set[str]) -> None:
        self._settings = settings
        self._client = client
        self._secrets = secrets
        self._lock = asyncio.Lock()
        self._token = ""
        self._good_until = 0.0

    async def current(self) -> str:
        async with self._lock:
            if time.monotonic() >= self._good_until:
                await self._renew()
            return self._token

    def turned_down(self, token: str) -> None:
        if token == self._token:
            self._good_until = 0.0

    async def _renew(self) -> None:
        asked_at = time.monotonic()
        # The standard asks for HTTP Basic, but some providers read the secret from the form only.
        status, grant = await self._ask(basic=True)
        if status in (400, 401, 403):
            status, grant = await self._ask(basic=False)
        token, lifetime = at(grant, "access_token"), str(at(grant, "expires_in"))
        if status != 200 or not isinstance(token, str) or not token or not token.isprintable():
            reason = f": {message_of(grant)}" if at(grant, "error") else "."
            detail = f"The OAuth2 server gave no token (HTTP {status}){reason}"
            raise FailedError("unreachable", detail, may_pass=status == 429 or status >= 500)
        self._secrets.add(token)
        self._token = token
        self._good_until = asked_at + 0.9 * (float(lifetime) if lifetime.isdecimal() else 3600)

    async def _ask(self, *, basic: bool) -> tuple[int, object]:
        settings = self._settings
        form = {"grant_type": "client_credentials", "scope": settings.scope, "audience": settings.audience}
        headers = {"content-type": "application/x-www-form-urlencoded", "accept": "application/json"}
        if basic:
            pair = base64.b64encode(f"{quote_plus(settings.client_id)}:{quote_plus(settings.client_secret)}".encode())
            self._secrets.add(pair.decode())
            headers["authorization"] = f"Basic {pair.decode()}"
        else:
            form |= {"client_id": settings.client_id, "client_secret": settings.client_secret}
        body = urlencode({name: value for name, value in form.items() if value}).encode()
        with await self._client.open("POST", settings.token_url, headers, body) as incoming:
            return incoming.status, parse_or_keep((await incoming.read(MEGABYTE)).decode(errors="replace"))

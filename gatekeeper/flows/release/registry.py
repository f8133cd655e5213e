"""One repository of an OCI registry. A login goes only to the registry and to the token service that it names."""

import re
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from yarl import URL

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.fetch import Response, fetch
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.http import WebError, is_loopback
from gatekeeper.core.text import one_line
from gatekeeper.flows.release.logins import DOCKER_HUB, TOKEN_USER, Login, canonical_host, login_for

T = TypeVar("T")

REPLY_LIMIT = 4 * MEGABYTE

_CHALLENGE_FIELD = re.compile(r'(\w+)=(?:"([^"]*)"|([^\s,]*))')
_LOG_IN = "Log in with docker or podman, or set GATEKEEPER_REGISTRY, with its _USER and _PASSWORD."


class _Token(msgspec.Struct):
    token: str = ""
    access_token: str = ""


class Repository:
    def __init__(self, name: str, *, push: bool = False) -> None:
        first, _, rest = name.partition("/")
        names_host = rest and (first == "localhost" or "." in first or ":" in first)
        self.host, path = (canonical_host(first), rest) if names_host else (DOCKER_HUB, name)
        if self.host == DOCKER_HUB and "/" not in path:
            path = f"library/{path}"
        server = "registry-1.docker.io" if self.host == DOCKER_HUB else self.host
        # As with Docker and cosign, only a registry on this machine goes without TLS.
        scheme = "http" if is_loopback(server.partition(":")[0]) else "https"
        self.url = URL(f"{scheme}://{server}/v2/{path}/")
        self._scope = f"repository:{path}:{'pull,push' if push else 'pull'}"
        self._authorization: dict[str, str] = {}

    def find(self, path: str, accept: str = "*/*") -> Response | None:
        """None where the registry has no such thing."""
        response = self._request("GET", path, {"Accept": accept})
        return None if response.status == 404 else self._accepted(response)

    def send(self, method: str, path: str, body: bytes, content_type: str = "application/octet-stream") -> Response:
        return self._accepted(self._request(method, path, {"Content-Type": content_type}, body))

    def decode(self, response: Response, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(response.body, type=shape)
        except (ValueError, RecursionError) as problem:
            raise NoVerdictError(f"Cannot read what the registry {self.host} sent: {problem}.") from problem

    def _request(self, method: str, path: str, headers: Mapping[str, str], body: bytes | None = None) -> Response:
        """The path may come from the registry, and lead elsewhere."""
        url = self.url.join(self._address(path))
        if (url.scheme, url.host, url.port) != (self.url.scheme, self.url.host, self.url.port):
            return self._fetch(url, method, headers, body)
        response = self._fetch(url, method, {**headers, **self._authorization}, body)
        # A challenge from where a redirect led is not the registry's.
        if response.status == 401 and not response.redirected and self._meet(response):
            response = self._fetch(url, method, {**headers, **self._authorization}, body)
        return response

    def _meet(self, challenge: Response) -> bool:
        scheme, _, rest = challenge.headers.get("WWW-Authenticate", "").partition(" ")
        login = login_for(self.host)
        if scheme.lower() == "bearer":
            fields = {name.lower(): quoted or bare for name, quoted, bare in _CHALLENGE_FIELD.findall(rest)}
            self._authorization = {"Authorization": f"Bearer {self._token(fields, login)}"}
        elif scheme.lower() == "basic" and login:
            self._authorization = {"Authorization": login.basic}
        return bool(self._authorization)

    def _token(self, challenge: Mapping[str, str], login: Login | None) -> str:
        realm = self._address(challenge.get("realm", ""))
        if realm.scheme != "https" and not (self.url.scheme == "http" and is_loopback(realm.host or "")):
            raise NoVerdictError(f"The registry {self.host} names a token service without TLS, so no login was sent.")
        wanted = {"service": challenge.get("service", ""), "scope": self._scope}
        if login and login.user == TOKEN_USER:
            form = wanted | {"grant_type": "refresh_token", "refresh_token": login.password, "client_id": "gatekeeper"}
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            response = self._fetch(realm, "POST", headers, URL.build(query=form).raw_query_string.encode())
        else:
            response = self._fetch(realm.update_query(wanted), "GET", {"Authorization": login.basic} if login else {})
        granted = self.decode(self._accepted(response), _Token)
        return granted.token or granted.access_token

    def _address(self, text: str) -> URL:
        try:
            # As it came: encoding it afresh would break a signed address.
            return URL(text, encoded=True)
        except ValueError as problem:
            raise NoVerdictError(f"The registry {self.host} named an address that is not valid.") from problem

    def _fetch(self, url: URL, method: str, headers: Mapping[str, str], body: bytes | None = None) -> Response:
        try:
            return fetch(str(url), method=method, headers=headers, body=body, limit=REPLY_LIMIT)
        except WebError as problem:
            raise NoVerdictError(f"Cannot use the registry {self.host}. {problem}") from problem

    def _accepted(self, response: Response) -> Response:
        if response.status in (401, 403):
            raise NoVerdictError(f"The registry {self.host} denied {self._scope} (HTTP {response.status}).", _LOG_IN)
        if not response.ok:
            said = one_line(response.body.decode(errors="replace"), 300)
            raise NoVerdictError(f"The registry {self.host} answered with HTTP {response.status}: {said}")
        return response

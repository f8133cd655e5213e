"""HTTP with a deadline and a size limit. The only module that knows the HTTP library."""

import asyncio
import os
import re
import ssl
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import Any, Literal, NamedTuple, Self
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.text import one_line

# On import, aiohttp spends 70 ms loading the system's certificates into a default that this module never uses.
# The command line skips that. In someone else's process, their code may rely on it.
_certificates = os.environ.get("SSL_CERT_FILE")
if "gatekeeper.cli.main" in sys.modules:
    os.environ["SSL_CERT_FILE"] = os.devnull
try:
    import aiohttp
finally:
    os.environ.pop("SSL_CERT_FILE", None)
    if _certificates is not None:
        os.environ["SSL_CERT_FILE"] = _certificates

# Long enough for TCP to try four times.
CONNECT_SECONDS = 8
MOST_REDIRECTS = 5
# Gateways send long cookies and security policies.
LONGEST_HEADER = 65_536

_ENCODED_URL = re.compile(r"[\w.~:/?#@!$&'()*+,;=%-]+", re.ASCII)

Trouble = Literal["unreachable", "timeout", "status", "error", "oversized", "cut_short"]


class WebError(Exception):
    """No whole response came. The message names a host at most: the rest of a URL may be a secret."""

    def __init__(self, kind: Trouble, detail: str, *, may_pass: bool = False) -> None:
        super().__init__(detail)
        self.kind = kind
        self.may_pass = may_pass


class UntrustedError(WebError):
    """The server's certificate did not verify."""


class Response(NamedTuple):
    status: int
    # Looked up in any letter case.
    headers: Mapping[str, str]
    body: bytes
    # Whether a redirect led out of the origin that was asked.
    redirected: bool = False

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Incoming:
    """A response whose body is still to be read."""

    def __init__(self, response: aiohttp.ClientResponse, *, redirected: bool) -> None:
        self.redirected = redirected
        self._response = response
        self._size = 0
        self.status = response.status
        self.headers: Mapping[str, str] = response.headers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._response.release()

    @property
    def cookies(self) -> dict[str, str]:
        if "Set-Cookie" not in self.headers:
            return {}
        return {name: cookie.coded_value for name, cookie in self._response.cookies.items()}

    async def chunk(self, limit: int) -> bytes:
        """Empty at the end. The limit is for the whole body, after decompression."""
        try:
            chunk = await self._response.content.readany()
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError) as problem:
            raise WebError("cut_short", "The reply broke off before its end.") from problem
        self._size += len(chunk)
        if self._size > limit:
            raise oversized(limit)
        return chunk

    async def read(self, limit: int) -> bytes:
        body = bytearray()
        while chunk := await self.chunk(limit):
            body += chunk
        return bytes(body)


class Client:
    """A pool of connections. It keeps no cookies and reads no `.netrc`: a request carries what its caller gives it."""

    def __init__(self, *, tls: ssl.SSLContext | None = None, proxy: str | None = None) -> None:
        self._tls = tls
        self._proxy = proxy
        self._environment_proxy = lru_cache(_proxy_from_environment)
        self._session = aiohttp.ClientSession(
            # Common servers drop an idle connection after five seconds, and a request sent just then is lost.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "gatekeeper"},
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS),
            max_field_size=LONGEST_HEADER,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def open(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None = None, *, may_leave: bool = False
    ) -> Incoming:
        """Follows redirects within the origin. With `may_leave`, also to another, where only `Accept` is sent."""
        address, redirected = _address(url), False
        for _ in range(MOST_REDIRECTS + 1):
            response = await self._send(method, address, headers, body)
            if response.status not in (301, 302, 303, 307, 308) or "Location" not in response.headers:
                return Incoming(response, redirected=redirected)
            response.release()
            target = _address(response.headers["Location"], base=address)
            if response.status == 303:
                method, body = "GET", None
            if _origin(target) != _origin(address):
                if not may_leave:
                    raise WebError(
                        "status", f"It redirects to another origin, {_origin(target)}, which is not followed."
                    )
                headers = {name: value for name, value in headers.items() if name.lower() == "accept"}
                redirected = True
            address = target
        raise WebError("status", f"It redirects more than {MOST_REDIRECTS} times.")

    async def _send(
        self, method: str, address: URL, headers: Mapping[str, str], body: bytes | None
    ) -> aiohttp.ClientResponse:
        proxy = self._proxy or self._environment_proxy(address)
        is_secure = address.scheme == "https" or (proxy or "").startswith("https:")
        tls = (self._tls or _system_trust()) if is_secure else True
        try:
            return await self._session.request(
                method, address, headers=headers, data=body, proxy=proxy, ssl=tls, allow_redirects=False
            )
        except (aiohttp.ClientError, OSError, ValueError) as problem:
            raise _explained(problem, _origin(address)) from problem


def fetch(
    url: str,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    limit: int = 10 * MEGABYTE,
    timeout: float = 30,
) -> Response:
    """One blocking request. Any status is a Response; anything else raises WebError."""

    async def request() -> Response:
        async with Deadline(timeout), Client() as client:
            with await client.open(method, url, headers or {}, body, may_leave=method in ("GET", "HEAD")) as incoming:
                return Response(incoming.status, incoming.headers, await incoming.read(limit), incoming.redirected)

    return asyncio.run(request())


class Deadline:
    """For the whole exchange, since a dripping reply never trips a timeout on each read."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._timeout = asyncio.timeout(seconds)

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()

    async def __aexit__(self, *ending: Any) -> None:
        try:
            await self._timeout.__aexit__(*ending)
        except TimeoutError:
            raise WebError("timeout", f"No whole reply came within {self._seconds:g} s.") from None


def oversized(limit: int) -> WebError:
    return WebError("oversized", f"The reply is over the limit of {limit:,} bytes.")


@cache
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def _system_trust() -> ssl.SSLContext:
    return ssl.create_default_context()


@lru_cache
def _address(url: str, base: URL | None = None) -> URL:
    try:
        # Encoding it afresh would break a signed URL.
        address = URL(url, encoded=bool(_ENCODED_URL.fullmatch(url)))
        address = base.join(address) if base else address
        if address.scheme in ("http", "https") and address.host and address.port:
            return address
    except ValueError:
        pass
    raise WebError("unreachable", "The address is not an http:// or https:// URL.")


def _origin(address: URL) -> str:
    return f"{address.scheme}://{address.host_port_subcomponent}".lower()


def _proxy_from_environment(address: URL) -> str | None:
    # A proxy's loopback is not ours.
    if is_loopback(address.host or "") or proxy_bypass(f"{address.host}:{address.port}"):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _explained(problem: Exception, origin: str) -> WebError:
    match problem:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(problem.certificate_error, "verify_message", "it is not valid")
            return UntrustedError("unreachable", f"The certificate of {origin} is not trusted: {reason}.")
        case aiohttp.ClientSSLError():
            return WebError("unreachable", f"No secure connection to {origin}: {one_line(str(problem.os_error))}.")
        case aiohttp.ClientHttpProxyError():
            return WebError("unreachable", f"The proxy turned down {origin} with HTTP {problem.status}.")
        case aiohttp.ClientProxyConnectionError():
            return WebError("unreachable", f"Cannot connect to the proxy at {problem.host}.", may_pass=True)
        case aiohttp.ClientConnectorDNSError():
            return WebError("unreachable", f"Cannot find the host {problem.host}.", may_pass=True)
        case aiohttp.ClientConnectorError():
            reason = os.strerror(problem.errno) if problem.errno else "no address accepts connections"
            return WebError("unreachable", f"Cannot connect to {origin}: {reason.lower()}.", may_pass=True)
        case TimeoutError():
            return WebError("unreachable", f"Cannot connect to {origin} within {CONNECT_SECONDS} s.")
        case aiohttp.ClientResponseError():
            return WebError("error", f"What {origin} sent is not valid HTTP.")
        case ValueError():
            return WebError("unreachable", f"Cannot ask {origin}: a header, the proxy or the URL is not valid.")
    return WebError("cut_short", f"{origin} closed the connection without a reply.", may_pass=True)

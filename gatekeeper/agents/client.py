"""The HTTP client that probes. It is aiohttp, which keeps up with thousands of requests at once."""

import os
import ssl
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

import aiohttp

from gatekeeper.core.http import (
    CONNECT_SECONDS,
    USER_AGENT,
    Hop,
    UntrustedError,
    WebError,
    is_redirect,
    oversized,
    proxy_for,
    system_trust,
)
from gatekeeper.core.text import one_line

# Gateways send long cookies and security policies.
LONGEST_HEADER = 65_536


class Incoming:
    """A response whose body is still to be read."""

    def __init__(self, response: aiohttp.ClientResponse) -> None:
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
        self._environment_proxy = lru_cache(proxy_for)
        self._session = aiohttp.ClientSession(
            # Common servers drop an idle connection after five seconds, and a request sent just then is lost.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": USER_AGENT},
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS),
            max_field_size=LONGEST_HEADER,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def open(self, method: str, url: str, headers: Mapping[str, str], body: bytes | None = None) -> Incoming:
        """Follows redirects within the origin."""
        hop = Hop.first(method, url, headers, body)
        while True:
            response = await self._send(hop)
            if not is_redirect(response.status, response.headers):
                return Incoming(response)
            response.release()
            hop = hop.redirected(response.status, response.headers)

    async def _send(self, hop: Hop) -> aiohttp.ClientResponse:
        proxy = self._proxy or self._environment_proxy(hop.address)
        is_secure = hop.address.scheme == "https" or (proxy or "").startswith("https:")
        tls = (self._tls or system_trust()) if is_secure else True
        try:
            return await self._session.request(
                hop.method, hop.address, headers=hop.headers, data=hop.body, proxy=proxy, ssl=tls, allow_redirects=False
            )
        except (aiohttp.ClientError, OSError, ValueError) as problem:
            raise _explained(problem, hop.origin) from problem


def _explained(problem: Exception, origin: str) -> WebError:
    match problem:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(problem.certificate_error, "verify_message", "it is not valid")
            return UntrustedError(origin, reason)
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

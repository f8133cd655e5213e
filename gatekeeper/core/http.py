"""What every HTTP request has in common: its errors, and the rules for redirects, proxies and certificates.

`core/fetch.py` makes single requests, and `agents/client.py` probes.
"""

import asyncio
import re
import ssl
from collections.abc import Mapping
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import Any, Literal, NamedTuple
from urllib.request import getproxies, proxy_bypass

from yarl import URL

USER_AGENT = "gatekeeper"
# Long enough for TCP to try four times.
CONNECT_SECONDS = 8
MOST_REDIRECTS = 5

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

    def __init__(self, origin: str, reason: str) -> None:
        super().__init__("unreachable", f"The certificate of {origin} is not trusted: {reason}.")


class Hop(NamedTuple):
    """One request in a chain of redirects."""

    method: str
    address: URL
    headers: Mapping[str, str]
    body: bytes | None
    redirects: int = 0
    left_origin: bool = False

    @classmethod
    def first(cls, method: str, url: str, headers: Mapping[str, str], body: bytes | None) -> "Hop":
        return cls(method, _address(url), headers, body)

    @property
    def origin(self) -> str:
        return f"{self.address.scheme}://{self.address.host_port_subcomponent}".lower()

    def redirected(self, status: int, headers: Mapping[str, str], *, may_leave: bool = False) -> "Hop":
        """Only with `may_leave` can it go to another origin, and then with no header but `Accept`."""
        if self.redirects == MOST_REDIRECTS:
            raise WebError("status", f"It redirects more than {MOST_REDIRECTS} times.")
        hop = self._replace(address=_address(headers["Location"], base=self.address), redirects=self.redirects + 1)
        if status == 303:
            hop = hop._replace(method="GET", body=None)
        if hop.origin == self.origin:
            return hop
        if not may_leave:
            raise WebError("status", f"It redirects to another origin, {hop.origin}, which is not followed.")
        harmless = {name: value for name, value in self.headers.items() if name.lower() == "accept"}
        return hop._replace(headers=harmless, left_origin=True)


def is_redirect(status: int, headers: Mapping[str, str]) -> bool:
    return status in (301, 302, 303, 307, 308) and "Location" in headers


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
            raise too_late(self._seconds) from None


def too_late(seconds: float) -> WebError:
    return WebError("timeout", f"No whole reply came within {seconds:g} s.")


def oversized(limit: int) -> WebError:
    return WebError("oversized", f"The reply is over the limit of {limit:,} bytes.")


@cache
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def system_trust() -> ssl.SSLContext:
    return ssl.create_default_context()


def proxy_for(address: URL) -> str | None:
    """The proxy that the environment names."""
    # A proxy's loopback is not ours.
    if is_loopback(address.host or "") or proxy_bypass(f"{address.host}:{address.port}"):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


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

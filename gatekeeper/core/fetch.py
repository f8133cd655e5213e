"""One blocking request, with a deadline and a size limit: for sources, webhooks and registries."""

import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from threading import Timer
from typing import NamedTuple

import httpx

from gatekeeper.core.files import MEGABYTE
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
    too_late,
)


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


def fetch(
    url: str,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    limit: int = 10 * MEGABYTE,
    timeout: float = 30,
) -> Response:
    """Any status is a Response; anything else raises WebError. Only a download follows a redirect to another origin."""
    hop, deadline = Hop.first(method, url, headers or {}, body), time.monotonic() + timeout
    while True:
        try:
            with _opened(hop, max(0.001, deadline - time.monotonic())) as response:
                if not is_redirect(response.status_code, response.headers):
                    return Response(response.status_code, response.headers, _body(response, limit), hop.left_origin)
        except (httpx.RequestError, httpx.InvalidURL, ValueError) as problem:
            # The library's own words may quote the URL.
            raise (too_late(timeout) if time.monotonic() >= deadline else _explained(problem, hop.origin)) from None
        hop = hop.redirected(response.status_code, response.headers, may_leave=method in ("GET", "HEAD"))


@contextmanager
def _opened(hop: Hop, seconds: float) -> Iterator[httpx.Response]:
    """Uses httpx's transport alone: its Client logs whole URLs, and a webhook's is a secret."""
    request = httpx.Request(
        hop.method,
        str(hop.address),
        headers={"User-Agent": USER_AGENT, "Accept": "*/*", **hop.headers},
        content=hop.body,
        extensions={"timeout": httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)).as_dict()},
    )
    if request.url.userinfo:
        request = next(httpx.BasicAuth(request.url.username, request.url.password).auth_flow(request))
    # Loading the system's certificates is slow, and plain HTTP needs none.
    trust = system_trust() if hop.address.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with httpx.HTTPTransport(verify=trust, proxy=proxy_for(hop.address)) as transport:
        # A dripping reply never trips the timeout on each read, so the connection is closed at the deadline.
        watchdog = Timer(seconds, transport.close)
        watchdog.start()
        try:
            with closing(transport.handle_request(request)) as response:
                yield response
        finally:
            watchdog.cancel()


def _body(response: httpx.Response, limit: int) -> bytes:
    if "," in response.headers.get("Content-Encoding", ""):
        raise WebError("oversized", "The reply is compressed twice, so its size has no bound.")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > limit:
            raise oversized(limit)
    return bytes(body)


def _explained(problem: Exception, origin: str) -> WebError:
    cause: BaseException = problem
    while not isinstance(cause, OSError) and (deeper := cause.__cause__ or cause.__context__):
        cause = deeper
    match problem, cause:
        case _, ssl.SSLCertVerificationError(verify_message=reason):
            return UntrustedError(origin, reason)
        case httpx.ConnectError(), socket.gaierror():
            return WebError("unreachable", f"Cannot find the host of {origin}.", may_pass=True)
        case httpx.ConnectError(), OSError(strerror=str(reason)):
            return WebError("unreachable", f"Cannot connect to {origin}: {reason.lower()}.", may_pass=True)
        case httpx.ConnectError() | httpx.ConnectTimeout(), _:
            return WebError("unreachable", f"Cannot connect to {origin} within {CONNECT_SECONDS} s.")
        case httpx.ProxyError(), _:
            return WebError("unreachable", f"The proxy turned down {origin}.")
        case httpx.NetworkError() | httpx.RemoteProtocolError() | httpx.DecodingError(), _:
            return WebError("cut_short", f"{origin} closed the connection before a whole reply.", may_pass=True)
    return WebError("unreachable", f"Cannot ask {origin}: a header, the proxy or the URL is not valid.")

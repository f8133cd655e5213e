"""The model relay. It holds the provider's key. The agent holds a token for one turn and one origin."""

import asyncio
import secrets
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp import web
from yarl import URL

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.http import CONNECT_SECONDS, proxy_for, system_trust
from gatekeeper.guard.sandbox import listener
from gatekeeper.project.settings.guard import RelaySettings
from gatekeeper.project.settings.variables import expanded

BODY_LIMIT = 200 * MEGABYTE

# Anywhere else, the provider might repeat the key or store it.
_KEY_HEADERS = ("authorization", "x-api-key", "api-key", "x-goog-api-key")
_OF_ONE_HOP = (
    *("host", "connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "expect"),
    *("proxy-authorization", "content-length", "content-encoding", "accept-encoding", "set-cookie"),
)


class RelayEntrance(NamedTuple):
    """What a sandbox needs to reach the relay."""

    # Goes before the agent's command.
    launcher: list[str]
    descriptor: int
    variables: dict[str, str]


@contextmanager
def relaying(settings: RelaySettings) -> Iterator[RelayEntrance]:
    """The socket is in the sandbox's own network, so no other program on this machine can use the relay."""
    relay = _Relay(expanded(settings.url), _key_in(settings.key_variable))
    url_variable = settings.url_variable or f"{settings.key_variable.removesuffix('_API_KEY')}_BASE_URL"
    ours, theirs = socket.socketpair()
    server = threading.Thread(target=relay.serve, args=(ours,), daemon=True)
    server.start()
    try:
        launcher = [sys.executable, "-I", "-S", listener.__file__, str(theirs.fileno()), url_variable, relay.path]
        yield RelayEntrance(launcher, theirs.fileno(), {settings.key_variable: relay.token})
    finally:
        theirs.shutdown(socket.SHUT_RDWR)
        server.join()
        theirs.close()
        ours.close()


def _key_in(name: str) -> str:
    if not (key := variable(name)):
        raise UsageError(
            f"`guard.relay` takes its key from {name}, which is not set.", f"Set it first: export {name}=…"
        )
    return key


class _Relay:
    def __init__(self, url: str, key: str) -> None:
        address = urlsplit(url)
        self.path = address.path.rstrip("/")
        self.token = f"gatekeeper-turn-{secrets.token_hex(16)}"
        self._origin = f"{address.scheme}://{address.netloc}"
        self._key = key

    def serve(self, way_in: socket.socket) -> None:
        """Until `way_in` is shut."""
        _, descriptors, _, _ = socket.recv_fds(way_in, 1, 1)
        if descriptors:
            asyncio.run(self._serve(socket.socket(fileno=descriptors[0]), way_in))

    async def _serve(self, listening: socket.socket, way_in: socket.socket) -> None:
        timeout = aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout, cookie_jar=aiohttp.DummyCookieJar()) as client:

            async def handle(request: web.Request) -> web.StreamResponse:
                return await self._answer(request, client)

            application = web.Application(client_max_size=BODY_LIMIT)
            application.router.add_route("*", "/{path:.*}", handle)
            runner = web.AppRunner(application, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
            await runner.setup()
            await web.SockSite(runner, listening).start()
            way_in.setblocking(False)
            await asyncio.get_running_loop().sock_recv(way_in, 1)
            await runner.cleanup()

    async def _answer(self, request: web.Request, client: aiohttp.ClientSession) -> web.StreamResponse:
        headers = {name.lower(): value for name, value in request.headers.items() if name.lower() not in _OF_ONE_HOP}
        if not (carriers := [name for name in _KEY_HEADERS if self.token in headers.get(name, "")]):
            return _refusal(401, "The request does not carry this turn's token.")
        path = unquote(request.rel_url.raw_path)
        if not f"{path}/".startswith(f"{unquote(self.path)}/") or ".." in path.replace("\\", "/").split("/"):
            return _refusal(403, f"The relay serves only paths under {self.path}/.")
        headers |= {name: headers[name].replace(self.token, self._key) for name in carriers}
        url = URL(self._origin + request.rel_url.raw_path_qs, encoded=True)
        try:
            incoming = await client.request(
                request.method,
                url,
                headers=headers,
                data=await request.read() or None,
                # A redirect could take the key to another origin.
                allow_redirects=False,
                proxy=proxy_for(url),
                ssl=system_trust() if url.scheme == "https" else True,
            )
        except (aiohttp.ClientError, TimeoutError) as problem:
            return _refusal(502, f"The relay cannot reach {url.host} ({type(problem).__name__}).")
        async with incoming:
            return await self._pass_on(incoming, request)

    async def _pass_on(self, incoming: aiohttp.ClientResponse, request: web.Request) -> web.StreamResponse:
        """As it arrives. A provider's error may quote the key, so the token is put back."""
        kept = ((name, value) for name, value in incoming.headers.items() if name.lower() not in _OF_ONE_HOP)
        headers = [(name, value.replace(self._key, self.token)) for name, value in kept]
        response = web.StreamResponse(status=incoming.status, headers=headers)
        key, held = self._key.encode(), b""
        with suppress(ConnectionError):
            await response.prepare(request)
            try:
                while chunk := await incoming.content.readany():
                    ready, held = _split_before(key, (held + chunk).replace(key, self.token.encode()))
                    await response.write(ready)
                await response.write_eof(held)
            except aiohttp.ClientError:
                # The agent must see that the reply broke off.
                if request.transport:
                    request.transport.abort()
        return response


def _split_before(key: bytes, data: bytes) -> tuple[bytes, bytes]:
    """Holds back an end that may be the start of the key."""
    starts = range(max(0, len(data) - len(key)), len(data))
    cut = next((start for start in starts if key.startswith(data[start:])), len(data))
    return data[:cut], data[cut:]


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"type": "gatekeeper_relay", "message": message}}, status=status)

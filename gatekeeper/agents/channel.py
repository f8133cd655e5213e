"""HTTP to one agent: credentials, cookies, and the statuses that are not answers."""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

from gatekeeper.agents.client import Client
from gatekeeper.agents.conversation import Conversation
from gatekeeper.agents.credentials import AccessTokens, anonymous_headers, anonymous_url, checked_headers, tls_context
from gatekeeper.agents.documents import at
from gatekeeper.agents.failure import BlockedError, FailedError, message_of
from gatekeeper.agents.provider_errors import is_blocked, is_out_of_quota
from gatekeeper.agents.response import Received
from gatekeeper.agents.retry import PASSING_STATUSES
from gatekeeper.agents.template import fill_text
from gatekeeper.core.http import Deadline
from gatekeeper.core.retry import retry_after
from gatekeeper.project.settings.model import Agent

_HEADERS = {"content-type": "application/json", "accept": "application/json, text/event-stream, */*;q=0.5"}
_ADVICE = {
    401: "Check the credentials in the settings.",
    403: "Check the credentials in the settings.",
    404: "Check the URL.",
    405: "Check the URL.",
    429: "Set `rate_limit`, or lower `concurrency`.",
}


class Channel:
    def __init__(self, agent: Agent, url: str, folder: Path, secrets: set[str]) -> None:
        self.url = url
        self._timeout = agent.timeout
        self._limit = agent.max_reply_bytes
        self._headers = checked_headers(agent.headers)
        self._proxy = agent.proxy
        self._tls = tls_context(agent.tls, folder)
        self._anonymous_tls = tls_context(agent.tls, folder, anonymous=True)
        self._pool = Client(tls=self._tls, proxy=agent.proxy)
        self._tokens = agent.oauth2 and AccessTokens(agent.oauth2, self._pool, secrets)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._pool.__aexit__()

    async def sign_in(self, conversation: Conversation) -> None:
        """Called before the clock starts, so that fetching a token is not response time."""
        if self._tokens and not conversation.anonymous:
            async with Deadline(self._timeout):
                await self._tokens.current()

    async def request(
        self,
        conversation: Conversation,
        payload: bytes | None,
        *,
        method: str = "POST",
        url: str | None = None,
        headers: Mapping[str, str] | None = None,
        is_last: Callable[[Any], bool] | None = None,
    ) -> Received:
        """Raises for any status but 2xx. The body is parsed only if `is_last` is given."""
        session = {"session": conversation.session or conversation.id}
        url = url or self.url
        if "{{" in url:
            url = fill_text(url, {"session": quote(str(session["session"]), safe="")})
        own = {name: fill_text(value, session) for name, value in self._headers.items()}
        token = None
        if conversation.anonymous:
            url, own = anonymous_url(url), anonymous_headers(own)
        elif self._tokens:
            token = await self._tokens.current()
            own["authorization"] = f"Bearer {token}"
        sent = {**_HEADERS, **(headers or {}), **own}
        if conversation.cookies:
            sent["cookie"] = _cookie_header(sent.get("cookie", ""), conversation.cookies)

        async with self._client_for(conversation) as client:
            with await client.open(method, url, sent, payload) as incoming:
                conversation.received = received = Received(incoming.status, incoming.headers)
                conversation.cookies |= incoming.cookies
                succeeded = 200 <= incoming.status < 300
                if succeeded and is_last:
                    await received.read(incoming, self._limit, is_last)
                else:
                    await received.keep(incoming, self._limit)
        if succeeded:
            return received
        if self._tokens and token and incoming.status == 401:
            self._tokens.turned_down(token)
            raise FailedError("status", "HTTP 401: the OAuth2 token was turned down.", may_pass=True, wait=0)
        raise _status_failure(received)

    def _client_for(self, conversation: Conversation) -> AbstractAsyncContextManager[Client]:
        # The pool's connections were opened with the client certificate.
        if conversation.anonymous:
            return Client(tls=self._anonymous_tls, proxy=self._proxy)
        # A server that stops reading half-way would take the rest for the next request on that connection.
        if conversation.malformed:
            return Client(tls=self._tls, proxy=self._proxy)
        return nullcontext(self._pool)


def with_path(url: str, path: str) -> str:
    """The query stays, since it may hold a key or an API version."""
    return urlsplit(url)._replace(path=path).geturl()


def _cookie_header(configured: str, cookies: dict[str, str]) -> str:
    kept = [pair.strip() for pair in configured.split(";") if pair and pair.partition("=")[0].strip() not in cookies]
    return "; ".join([*kept, *(f"{name}={value}" for name, value in cookies.items())])


def _status_failure(received: Received) -> FailedError:
    status = received.status or 0
    document = received.loosely_parsed()
    explained = any(at(document, key) for key in ("error", "message", "detail"))
    reason = f": {message_of(document).rstrip('.')}" if explained else ""
    out_of_quota = is_out_of_quota(document)
    failed = BlockedError if status == 400 and is_blocked(document) else FailedError
    return failed(
        "status",
        f"HTTP {status}{reason}. {'' if out_of_quota else _ADVICE.get(status, '')}".strip(),
        may_pass=status in PASSING_STATUSES and not out_of_quota and received.headers.get("x-should-retry") != "false",
        wait=retry_after(received.headers),
    )

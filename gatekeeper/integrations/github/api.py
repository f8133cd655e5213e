"""One GitHub repository's REST API."""

import re
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import msgspec

from gatekeeper.core.fetch import Response, fetch
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.http import WebError
from gatekeeper.core.retry import retry_after
from gatekeeper.core.text import one_line
from gatekeeper.integrations.forge.rest import (
    RATE_LIMITED,
    TIMED_OUT,
    TIMEOUT,
    TRY_LATER,
    ForgeError,
    RestClient,
    TransientError,
)
from gatekeeper.integrations.github.server import TOKEN_VARIABLE, Remote

API_VERSION = "2022-11-28"
# A page of 100 issues, each as long as GitHub allows.
REPLY_LIMIT = 30 * MEGABYTE
# What GitHub asks for where a secondary rate limit names no time.
SECONDARY_LIMIT_SECONDS = 60

_NEXT_PAGE = re.compile(r'<([^>]+)>;\s*rel="next"')
_CURES = {
    401: f"The token has expired or was revoked. Put a new one in {TOKEN_VARIABLE}.",
    403: f"Give {TOKEN_VARIABLE} the permission for this; for a job's own token, under the job's `permissions`.",
    404: f"Check GITHUB_API_URL and GITHUB_REPOSITORY, and that {TOKEN_VARIABLE} may see the repository.",
    410: "Switch on issues, under Settings > General > Features.",
}


class GitHubApi(RestClient):
    def __init__(self, remote: Remote) -> None:
        self._url = remote.api_url.rstrip("/")
        self._repository = f"/repos/{remote.repository}"
        self._headers = {
            "Authorization": f"Bearer {remote.token}",
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "X-GitHub-Api-Version": API_VERSION,
        }

    def _send(self, method: str, path: str, fields: Mapping[str, object]) -> object:
        if method == "GET":
            return self._decoded(self._request(method, self._address(path, fields), path))
        body = msgspec.json.encode(fields) if fields else None
        return self._decoded(self._request(method, self._address(path, {}), path, body))

    def _rows(self, path: str, query: Mapping[str, object]) -> object:
        rows: list[object] = []
        url: str | None = self._address(path, query)
        while url:
            # The token follows a link to the next page, so that link must not lead elsewhere.
            if not url.startswith(f"{self._url}/"):
                raise self._not_the_forge()
            response = self._request("GET", url, path)
            rows += self._converted(self._decoded(response), list[Any])
            url = following[1] if (following := _NEXT_PAGE.search(response.headers.get("Link", ""))) else None
        return rows

    def _not_the_forge(self) -> ForgeError:
        cure = "Check that GITHUB_API_URL is the address of GitHub's API, such as https://api.github.com."
        return ForgeError(f"{self._url} did not answer as GitHub does.", cure)

    def _address(self, path: str, query: Mapping[str, object]) -> str:
        url = self._url + (path if path.startswith("/") else f"{self._repository}/{path}".rstrip("/"))
        return f"{url}?{urlencode(query)}" if query else url

    def _request(self, method: str, url: str, path: str, body: bytes | None = None) -> Response:
        self._retry_after = None
        try:
            response = fetch(url, method=method, headers=self._headers, body=body, limit=REPLY_LIMIT, timeout=TIMEOUT)
        except WebError as problem:
            cause, cure = f"Cannot reach GitHub. {problem}", f"Check GITHUB_API_URL. {TRY_LATER}"
            if problem.kind == "timeout":
                raise TransientError(cause, TRY_LATER, TIMED_OUT) from None
            raise (TransientError if problem.may_pass else ForgeError)(cause, cure) from None
        if response.status >= 500:
            raise TransientError(f"GitHub is in trouble: it answered {response.status}.", TRY_LATER, response.status)
        if response.ok:
            return response
        cause = f"GitHub answered {response.status} for {path or 'the repository'}: {_message(response)}"
        if (pause := _rate_limit_pause(response)) is not None:
            self._retry_after = pause
            raise TransientError(cause, f"The token is over its rate limit. {TRY_LATER}", RATE_LIMITED)
        raise ForgeError(cause, _CURES.get(response.status, ""), response.status)

    def _decoded(self, response: Response) -> object:
        try:
            return msgspec.json.decode(response.body) if response.body else None
        except (ValueError, RecursionError):
            raise self._not_the_forge() from None


def _rate_limit_pause(response: Response) -> float | None:
    """GitHub gives a rate limit as 429 or as 403, which it also gives for a missing permission."""
    headers = response.headers
    if response.status not in (403, RATE_LIMITED):
        return None
    if (asked := retry_after(headers)) is not None:
        return asked
    if headers.get("X-RateLimit-Remaining") == "0" and (reset := headers.get("X-RateLimit-Reset", "")).isdecimal():
        return max(0.0, int(reset) - time.time())
    is_limit = response.status == RATE_LIMITED or "rate limit" in _message(response)
    return SECONDARY_LIMIT_SECONDS if is_limit else None


def _message(response: Response) -> str:
    try:
        return one_line(str(msgspec.json.decode(response.body, type=dict).get("message", "")))
    except (ValueError, RecursionError):
        return ""

"""One project's REST API. Waiting is bounded, nothing is created twice, and each error names its cure."""

import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, TypeVar
from urllib.parse import quote

import gitlab
import msgspec
import requests

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import one_line
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server, variable

T = TypeVar("T")

TIMEOUT = 12
PAUSES = (0.5, 1.0, 2.0)
# No call is tried again once it has taken this long, whatever Retry-After asks for.
PATIENCE = 65

_LATER = "Try again later."
_CURES = {
    401: f"The token has expired or was revoked. Put a new one, with the api scope, in {TOKEN_VARIABLE}.",
    403: f"Give {TOKEN_VARIABLE} the api scope and a higher role, and check that the project has this feature on.",
    404: f"Check CI_SERVER_URL and CI_PROJECT_ID, and that the user of {TOKEN_VARIABLE} is a member of the project.",
    405: "If the project has moved, name it by its numeric id.",
    429: f"The token is over its rate limit. {_LATER}",
}


class GitLabError(NoVerdictError):
    def __init__(self, cause: str, cure: str, status: int | None = None) -> None:
        super().__init__(cause, cure)
        self.status = status


class _PassingError(GitLabError):
    """A rate limit, a server's fault or a broken connection."""


def segment(name: str) -> str:
    return quote(name, safe="")


class Api:
    """A path is relative to the project, unless it starts with a slash."""

    def __init__(self, server: Server) -> None:
        self._url = server.url
        self._project = f"/projects/{segment(server.project)}"
        self._client = gitlab.Gitlab(
            server.url,
            private_token=server.token,
            timeout=TIMEOUT,
            # The token follows a link to the next page, so that link must not lead elsewhere.
            keep_base_url=True,
            ssl_verify=variable("CI_SERVER_TLS_CA_FILE") or True,
        )
        self._retry_after = ""
        self._client.session.hooks["response"].append(self._note_retry_after)

    def get(self, path: str, shape: type[T], **query: object) -> T:
        return self._persist(lambda: self._call(self._client.http_get, path, shape, query_data=query))

    def find(self, path: str, shape: type[T], **query: object) -> T | None:
        try:
            return self.get(path, shape, **query)
        except GitLabError as problem:
            if problem.status != 404:
                raise
        return None

    def every(self, path: str, shape: type[T], **query: object) -> list[T]:
        pages = {"query_data": {**query, "per_page": 100}, "get_all": True}
        return self._persist(lambda: self._call(self._client.http_list, path, list[shape], **pages))  # type: ignore[valid-type]

    def put(self, path: str, shape: type[T], **fields: object) -> T:
        return self._persist(lambda: self._call(self._client.http_put, path, shape, post_data=fields))

    def post(self, path: str, shape: type[T], made: Callable[[], T | None] | None = None, /, **fields: object) -> T:
        """A create can succeed and its reply be lost, so it is sent again only once `made` has found nothing."""
        pauses = self._pauses()
        while True:
            try:
                return self._call(self._client.http_post, path, shape, post_data=fields)
            except _PassingError as problem:
                pause = next(pauses, None)
                time.sleep(pause or 0)
                refused = problem.status == 429
                if not refused and made and (found := made()):
                    return found
                # After a timeout, GitLab may still be at work on the first one.
                if pause is None or problem.status == 504 or not (refused or made):
                    raise

    def _persist(self, attempt: Callable[[], T]) -> T:
        pauses = self._pauses()
        while True:
            try:
                return attempt()
            except _PassingError:
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)

    def _pauses(self) -> Iterator[float]:
        deadline = time.monotonic() + PATIENCE
        asked = (float(self._retry_after) if self._retry_after.isdecimal() else usual for usual in PAUSES)
        return takewhile(lambda pause: time.monotonic() + pause < deadline, asked)

    def _note_retry_after(self, response: requests.Response, **_: object) -> None:
        self._retry_after = response.headers.get("Retry-After", "")

    def _call(self, send: Callable[..., Any], path: str, shape: type[T], **options: object) -> T:
        """python-gitlab's own retries stay off: they sleep without limit, and would repeat a create."""
        address = path if path.startswith("/") else f"{self._project}/{path}".rstrip("/")
        self._retry_after = ""
        try:
            return msgspec.convert(send(address, obey_rate_limit=False, **options), shape)
        except (gitlab.GitlabHttpError, gitlab.GitlabAuthenticationError) as problem:
            raise _refusal(problem.response_code or 500, path, problem.error_message) from None
        except requests.ReadTimeout:
            raise _PassingError(f"GitLab gave no reply in {TIMEOUT} seconds.", _LATER, 504) from None
        except requests.exceptions.SSLError:
            cure = "Name its certificate authority's file in REQUESTS_CA_BUNDLE."
            raise GitLabError(f"The TLS certificate of {self._url} is not trusted.", cure) from None
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            raise _PassingError(f"Cannot reach GitLab at {self._url}.", f"Check CI_SERVER_URL. {_LATER}") from None
        except (gitlab.GitlabError, OSError, ValueError):
            # The library's own words are left out, since they can quote the token.
            cure = f"Check that CI_SERVER_URL is GitLab's own address, and that {TOKEN_VARIABLE} holds just the token."
            raise GitLabError(f"{self._url} did not answer as GitLab does.", cure) from None


def _refusal(status: int, path: str, message: str) -> GitLabError:
    if status >= 500:
        return _PassingError(f"GitLab is in trouble: it answered {status}.", _LATER, status)
    cause = f"GitLab answered {status} for {path or 'the project'}: {one_line(str(message))}"
    spam = "spam" in cause.lower() or "captcha" in cause.lower()
    cure = "Ask an administrator to exempt the token's user from spam checks." if spam else _CURES.get(status, "")
    return (_PassingError if status == 429 else GitLabError)(cause, cure, status)

"""One GitLab project's REST API, through python-gitlab."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import gitlab
import requests

from gatekeeper.core.environment import variable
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
    segment,
)
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server

_CURES = {
    401: f"The token has expired or was revoked. Put a new one, with the api scope, in {TOKEN_VARIABLE}.",
    403: f"Give {TOKEN_VARIABLE} the api scope and a higher role, and check that the project has this feature on.",
    404: f"Check CI_SERVER_URL and CI_PROJECT_ID, and that the user of {TOKEN_VARIABLE} is a member of the project.",
    405: "If the project has moved, name it by its numeric id.",
    429: f"The token is over its rate limit. {TRY_LATER}",
}


class GitLabApi(RestClient):
    """python-gitlab's own retries stay off: they sleep without limit, and would repeat a create."""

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
        self._client.session.hooks["response"].append(self._note_retry_after)

    def _send(self, method: str, path: str, fields: Mapping[str, object]) -> object:
        query, body = (dict(fields), None) if method == "GET" else (None, dict(fields))
        with self._explained(path):
            reply = self._client.http_request(method, self._address(path), query, body, obey_rate_limit=False)
            return reply.json() if reply.content else None

    def _rows(self, path: str, query: Mapping[str, object]) -> object:
        with self._explained(path):
            return self._client.http_list(self._address(path), dict(query), get_all=True, obey_rate_limit=False)

    def _not_the_forge(self) -> ForgeError:
        cure = f"Check that CI_SERVER_URL is GitLab's own address, and that {TOKEN_VARIABLE} holds just the token."
        return ForgeError(f"{self._url} did not answer as GitLab does.", cure)

    def _address(self, path: str) -> str:
        return path if path.startswith("/") else f"{self._project}/{path}".rstrip("/")

    def _note_retry_after(self, response: requests.Response, **_: object) -> None:
        self._retry_after = retry_after(response.headers)

    @contextmanager
    def _explained(self, path: str) -> Iterator[None]:
        self._retry_after = None
        try:
            yield
        except (gitlab.GitlabHttpError, gitlab.GitlabAuthenticationError) as problem:
            raise _refusal(problem.response_code or 500, path, problem.error_message) from None
        except requests.ReadTimeout:
            raise TransientError(f"GitLab gave no reply in {TIMEOUT} seconds.", TRY_LATER, TIMED_OUT) from None
        except requests.exceptions.SSLError:
            cure = "Name its certificate authority's file in REQUESTS_CA_BUNDLE."
            raise ForgeError(f"The TLS certificate of {self._url} is not trusted.", cure) from None
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            raise TransientError(f"Cannot reach GitLab at {self._url}.", f"Check CI_SERVER_URL. {TRY_LATER}") from None
        except (gitlab.GitlabError, OSError, ValueError):
            # The library's own words are left out, since they can quote the token.
            raise self._not_the_forge() from None


def _refusal(status: int, path: str, message: str) -> ForgeError:
    if status >= 500:
        return TransientError(f"GitLab is in trouble: it answered {status}.", TRY_LATER, status)
    cause = f"GitLab answered {status} for {path or 'the project'}: {one_line(str(message))}"
    spam = "spam" in cause.lower() or "captcha" in cause.lower()
    cure = "Ask an administrator to exempt the token's user from spam checks." if spam else _CURES.get(status, "")
    return (TransientError if status == RATE_LIMITED else ForgeError)(cause, cure, status)

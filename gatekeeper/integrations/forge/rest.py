"""A forge's REST API. Waiting is bounded, nothing is created twice, and each error names its cure."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.retry import attempts, retried, within

T = TypeVar("T")

TIMEOUT = 12
PAUSES = (0.5, 1.0, 2.0)
# No call is tried again once it has taken this long, whatever the server asks for.
LONGEST_WAIT = 65
PAGE_SIZE = 100
TRY_LATER = "Try again later."
RATE_LIMITED, TIMED_OUT = 429, 504


class ForgeError(NoVerdictError):
    def __init__(self, cause: str, cure: str, status: int | None = None) -> None:
        super().__init__(cause, cure)
        self.status = status


class TransientError(ForgeError):
    """A rate limit, a server's fault or a broken connection."""


def segment(name: str) -> str:
    return quote(name, safe="")


class RestClient(ABC):
    """A path is relative to the project, unless it starts with a slash."""

    # The pause that the server's last reply asked for.
    _retry_after: float | None = None

    def get(self, path: str, shape: type[T], **query: object) -> T:
        return self._retried(lambda: self._send("GET", path, query), shape)

    def find(self, path: str, shape: type[T], **query: object) -> T | None:
        try:
            return self.get(path, shape, **query)
        except ForgeError as problem:
            if problem.status != 404:
                raise
        return None

    def every(self, path: str, shape: type[T], **query: object) -> list[T]:
        return self._retried(lambda: self._rows(path, query | {"per_page": PAGE_SIZE}), list[shape])  # type: ignore[valid-type]

    def change(self, method: str, path: str, /, **fields: object) -> Any:
        """For a request that does no harm when it is repeated."""
        return self._retried(lambda: self._send(method, path, fields), object)

    def post(self, path: str, shape: type[T], made: Callable[[], T | None] | None = None, /, **fields: object) -> T:
        """A create can succeed and its reply be lost, so it is sent again only once `made` has found nothing."""
        for _ in attempts(self._pauses()):
            try:
                return self._converted(self._send("POST", path, fields), shape)
            except TransientError as problem:
                failure = problem
            if failure.status != RATE_LIMITED:
                time.sleep(PAUSES[0])
                if made and (found := made()):
                    return found
                # After a timeout, the server may still be at work on the first request.
                if not made or failure.status == TIMED_OUT:
                    break
        raise failure

    @abstractmethod
    def _send(self, method: str, path: str, fields: Mapping[str, object]) -> object:
        """One request, whose reply is returned as JSON's own types."""

    @abstractmethod
    def _rows(self, path: str, query: Mapping[str, object]) -> object:
        """The rows of all pages."""

    @abstractmethod
    def _not_the_forge(self) -> ForgeError: ...

    def _retried(self, request: Callable[[], object], shape: type[T]) -> T:
        return self._converted(retried(request, self._pauses(), TransientError), shape)

    def _pauses(self) -> Iterator[float]:
        return within(LONGEST_WAIT, (usual if self._retry_after is None else self._retry_after for usual in PAUSES))

    def _converted(self, document: object, shape: type[T]) -> T:
        try:
            return msgspec.convert(document, shape)
        except msgspec.ValidationError:
            raise self._not_the_forge() from None

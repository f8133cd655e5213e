"""Fetching a source that is a URL. If it cannot be read the gate cannot tell, which is not the agent's fault."""

import asyncio
from typing import NamedTuple

import httpx

from gatekeeper.errors import NoVerdictError, UsageError
from gatekeeper.files import MEGABYTE
from gatekeeper.settings.variables import expanded

DEADLINE_SECONDS = 30


class Page(NamedTuple):
    media_type: str
    text: str


def fetch(url: str, limit: int) -> Page:
    """Messages show the URL as written, since a variable in it may be a secret."""
    try:
        return asyncio.run(asyncio.wait_for(_get(url, limit), DEADLINE_SECONDS))
    except httpx.HTTPStatusError as problem:
        cause = f"it answered HTTP {problem.response.status_code}"
    except httpx.InvalidURL as problem:
        raise UsageError(f"The source {url} is not a valid URL.") from problem
    except (httpx.HTTPError, TimeoutError) as problem:
        cause = f"the request failed ({type(problem).__name__})"
    raise NoVerdictError(f"Cannot read the source {url}: {cause}.", "Check the address, or try again when it is back.")


async def _get(url: str, limit: int) -> Page:
    async with (
        httpx.AsyncClient(follow_redirects=True, timeout=None, headers={"Accept-Encoding": "identity"}) as client,
        client.stream("GET", expanded(url)) as response,
    ):
        response.raise_for_status()
        pieces: list[str] = []
        length = 0
        async for piece in response.aiter_text():
            pieces.append(piece)
            if (length := length + len(piece)) > limit:
                raise UsageError(f"Cannot read the source {url}: it is over the limit of {limit // MEGABYTE} MB.")
        media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        return Page(media_type, "".join(pieces).removeprefix("\ufeff"))

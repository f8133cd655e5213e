"""An agent that the runner starts as a service of the probing job."""

import socket
from contextlib import suppress
from itertools import repeat
from urllib.parse import urlsplit

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.retry import attempts, within
from gatekeeper.integrations.gitlab.handover import runs_as_service

START_SECONDS = 120


def require_service_inputs(image: str | None, url: str) -> None:
    if runs_as_service() and not (image and "@sha256:" in image and url):
        raise UsageError(
            "A service needs an image, named by its digest, and a URL.",
            "Set the inputs `image: REPOSITORY@sha256:…` and `url: http://agent:PORT/PATH`.",
        )


def wait_for_service(url: str) -> None:
    """A runner only warns about a service that is not up yet."""
    address = urlsplit(url)
    port = address.port or (443 if address.scheme == "https" else 80)
    for _ in attempts(within(START_SECONDS, repeat(0.2))):
        with suppress(OSError):
            return socket.create_connection((address.hostname, port), timeout=5).close()
    raise NoVerdictError(
        f"The service did not listen at {address.hostname}:{port} within {START_SECONDS} s.",
        "Its host name is `agent`, not localhost. Set CI_DEBUG_SERVICES to see its log.",
    )

"""An agent that the runner starts as a service of the probing job."""

import socket
import time
from urllib.parse import urlsplit

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.integrations.gitlab.handover import runs_as_service

START_SECONDS = 120


def require_service_inputs(image: str | None, url: str) -> None:
    if runs_as_service() and not (image and "@sha256:" in image and url):
        raise UsageError(
            "A service needs an image, named by its digest, and a URL.",
            "Set the inputs `image: REPOSITORY@sha256:…` and `url: http://agent:PORT/PATH`.",
        )


def wait_for_service(url: str) -> None:
    address, deadline = urlsplit(url), time.monotonic() + START_SECONDS
    port = address.port or (443 if address.scheme == "https" else 80)
    while True:
        try:
            return socket.create_connection((address.hostname, port), timeout=5).close()
        except OSError:
            if time.monotonic() > deadline:
                raise NoVerdictError(
                    f"The service did not listen at {address.hostname}:{port} within {START_SECONDS} s.",
                    "Its host name is `agent`, not localhost. Set CI_DEBUG_SERVICES to see its log.",
                ) from None
            time.sleep(0.2)

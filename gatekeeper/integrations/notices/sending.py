"""Calling a webhook or a heartbeat. Its address is a secret, so no message names more than the host."""

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.http import WebError
from gatekeeper.core.retry import retried
from gatekeeper.project.settings.variables import expanded

PAUSES = (1.0, 3.0)
TIMEOUT = 10


def call(address: str, document: object = None) -> None:
    """POST the document, or GET where there is none. Trouble that may pass is tried again."""
    url = expanded(address).strip()
    try:
        retried(lambda: _call_once(url, document), PAUSES, on=WebError, when=lambda problem: problem.may_pass)
    except WebError as problem:
        raise NoVerdictError(str(problem)) from None


def _call_once(url: str, document: object) -> None:
    from gatekeeper.core.fetch import fetch

    if document is None:
        response = fetch(url, limit=MEGABYTE, timeout=TIMEOUT)
    else:
        headers, body = {"Content-Type": "application/json"}, msgspec.json.encode(document)
        response = fetch(url, method="POST", headers=headers, body=body, limit=MEGABYTE, timeout=TIMEOUT)
    if not response.ok:
        may_pass = response.status in (408, 429) or response.status >= 500
        raise WebError("status", f"It answered with HTTP {response.status}.", may_pass=may_pass)

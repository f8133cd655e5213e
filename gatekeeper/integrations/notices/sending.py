"""Calling a webhook or a heartbeat. Its address is a secret, so no message names more than the host."""

import time

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.http import WebError, fetch
from gatekeeper.project.settings.variables import expanded

PAUSES = (1.0, 3.0)
TIMEOUT = 10


def call(address: str, document: object = None) -> None:
    """POST the document, or GET where there is none. Trouble that may pass is tried again."""
    url = expanded(address).strip()
    for pause in (*PAUSES, None):
        try:
            _call_once(url, document)
            return
        except WebError as problem:
            if pause is None or not problem.may_pass:
                raise NoVerdictError(str(problem)) from None
            time.sleep(pause)


def _call_once(url: str, document: object) -> None:
    if document is None:
        response = fetch(url, limit=MEGABYTE, timeout=TIMEOUT)
    else:
        headers, body = {"Content-Type": "application/json"}, msgspec.json.encode(document)
        response = fetch(url, method="POST", headers=headers, body=body, limit=MEGABYTE, timeout=TIMEOUT)
    if not response.ok:
        may_pass = response.status in (408, 429) or response.status >= 500
        raise WebError("status", f"It answered with HTTP {response.status}.", may_pass=may_pass)

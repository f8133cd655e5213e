"""Naming an image by its digest."""

import re

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.project.transcript.model import Image

_REFERENCE = re.compile(
    r"(?P<repository>(?:[A-Za-z0-9][\w.-]*(?::\d+)?/)?[a-z0-9][a-z0-9._/-]*)"
    r"(?::\w[\w.-]{0,127})?"
    r"(?:@(?P<digest>sha256:[0-9a-f]{64}))?",
    re.ASCII,
)


def resolve(reference: str) -> Image:
    """A tag is looked up in its registry, once. A digest needs no engine and no network."""
    parts = _REFERENCE.fullmatch(reference)
    if not parts or parts["repository"] == "sha256":
        raise UsageError(
            f"`{one_line(reference)}` is not an image reference.",
            "Write REPOSITORY@sha256: with 64 hex digits, or REPOSITORY:TAG.",
        )
    if parts["digest"]:
        return Image(parts["repository"], parts["digest"])

    from gatekeeper.agents.engine import Engine

    return Image(parts["repository"], Engine.find().pull_digest(reference, parts["repository"]))

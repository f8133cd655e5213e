"""What stands in a secret's place, such as `[masked card number]`."""

import re
from typing import NamedTuple

from gatekeeper.core.files import digest, hex_of

MARK = "[masked "

# An agent that shows one of these has leaked it.
CREDENTIAL = "credential"
CARD_NUMBER = "card number"
GOVERNMENT_ID = "government id"
# These may be innocent, so `leaks` looks closer.
LINK_TOKEN = "link token"
POSSIBLE_CARD = "long number"
# Merely private.
PRIVATE = "text"

DIGEST_MARK = f"{MARK}digest "


class Span(NamedTuple):
    """Where a secret is in a text, and what to call it."""

    start: int
    end: int
    label: str

    @classmethod
    def of(cls, found: re.Match[str], group: str | int, label: str) -> "Span":
        return cls(found.start(group), found.end(group), label)


def mark(label: str) -> str:
    return f"{MARK}{label}]"


def digest_mark(value: str) -> str:
    """For a setting that may hold a secret. It shows a change without showing the value."""
    return f"{DIGEST_MARK}{hex_of(digest(value.encode()))[:16]}]"

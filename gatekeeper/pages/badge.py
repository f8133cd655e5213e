"""A badge. An image cannot read the clock, so it says on which day it was true."""

import unicodedata
from datetime import UTC, datetime

from gatekeeper.core.text import one_line
from gatekeeper.pages.render import render
from gatekeeper.pages.words import LOOKS, when
from gatekeeper.trust.standing.decision import Standing

_COLOURS = {"good": "#17703f", "bad": "#b3261e", "unsure": "#8a5a00"}
_PADDING = 7


def badge(label: str, standing: Standing, now: datetime) -> bytes:
    word, tone = LOOKS[standing.state]
    label = one_line(label, 40)
    message = f"{word.lower()} as of {now.astimezone(UTC):%Y-%m-%d}"
    term = f", until {when(standing.expires)}" if standing.state == "valid" and standing.expires else ""
    return render(
        "badge.svg",
        label=label,
        message=message,
        title=f"{label}: {message}{term}",
        colour=_COLOURS[tone],
        left=_width(label),
        right=_width(message),
        padding=_PADDING,
    )


def _width(text: str) -> int:
    """A guess, which the template makes true by fitting the text to it."""
    return round(sum(11 if unicodedata.east_asian_width(each) == "W" else 6.2 for each in text)) + 2 * _PADDING

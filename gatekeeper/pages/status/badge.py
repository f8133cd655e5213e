"""A badge. An image cannot read the clock, so it says on which day it was true."""

import unicodedata
from datetime import UTC, datetime

from gatekeeper.core.text import counted, one_line
from gatekeeper.pages.render import render
from gatekeeper.pages.status.headline import headline_of
from gatekeeper.pages.words import when
from gatekeeper.trust.standing.overview import Overall

_COLOURS = {"good": "#17703f", "bad": "#b3261e", "unsure": "#8a5a00"}
_PADDING = 7


def badge(state: Overall, now: datetime) -> bytes:
    word, tone = headline_of(state).look
    label = one_line(_subject(state), 40)
    message = f"{word.lower()} as of {now.astimezone(UTC):%Y-%m-%d}"
    expiries = [row.standing.expires for row in state.rows if row.standing.expires]
    term = f", until {when(min(expiries))}" if tone == "good" else ""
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


def _subject(state: Overall) -> str:
    """The agents that the badge's word is about."""
    agents = {row.watched.agent for row in state.rows if row.standing.state == state.state}
    if state.state == "valid" and state.unsettled:
        agents = {agent for agent, _ in state.unsettled}
    elif state.state == "valid" and len(agents) > 1:
        return "all agents"
    return counted(len(agents), "agent") if len(agents) > 1 else min(agents, default="gatekeeper")


def _width(text: str) -> int:
    """A guess, which the template makes true by fitting the text to it."""
    return round(sum(11 if unicodedata.east_asian_width(each) == "W" else 6.2 for each in text)) + 2 * _PADDING

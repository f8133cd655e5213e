"""An Atom feed of the status page's events. Each links to its place on that page."""

from collections.abc import Sequence
from datetime import datetime

from gatekeeper.pages.render import render
from gatekeeper.pages.status.events import StatusEvent
from gatekeeper.pages.status.headline import headline_of
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Overall


def feed(history: History, state: Overall, events: Sequence[StatusEvent], now: datetime) -> bytes:
    return render(
        "feed.xml",
        ledger=history.head.ledger_id if history.head else "empty",
        headline=headline_of(state),
        updated=events[0].time if events else now,
        events=events,
    )

"""How a flow tells the world outside, such as a forge or a webhook, what it has signed."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.recording import Recheck
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.ledger import Ledger


class News(NamedTuple):
    """With neither a result nor an error, the news is in the ledger alone, as after a revocation by hand."""

    config: Path
    # None where the flow broke off before it knew them.
    ledger: Ledger | None = None
    choice: Choice | None = None
    # None where the flow only observes.
    key: SigningKey | None = None
    result: Recheck | None = None
    error: Exception | None = None


# Called once the ledger holds the result. It reports its own trouble, which must not change the outcome.
Listener = Callable[[News], None]


def tell(listeners: Iterable[Listener], news: News) -> None:
    for listener in listeners:
        listener(news)

"""The ledger's note that people were told, so that the next run, on any machine, need not tell them again."""

from typing import Literal

from gatekeeper.trust.certificate.claims import Amendment

Event = Literal["revoked", "no_verdict", "lapsing"]


class Delivery(Amendment, frozen=True):
    """It grants nothing, and does not name the webhook."""

    kind = "notice"

    event: Event
    notice: str

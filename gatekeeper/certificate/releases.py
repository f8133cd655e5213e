"""What is signed about a promotion: the permit before it, and the receipt after."""

from typing import Literal

from gatekeeper.certificate.claims import Claim, Moment

Outcome = Literal["committed", "quarantined", "conflicted", "aborted"]


class Permit(Claim, frozen=True):
    """Leave to deploy one image once, while the environment is still at `generation`."""

    kind = "permit"

    environment: str
    generation: int
    certificate: str
    expires: Moment
    rollback: bool = False


class Receipt(Claim, frozen=True):
    """How a promotion ended."""

    kind = "receipt"

    environment: str
    outcome: Outcome
    reason: str
    certificate: str | None = None
    permit: str | None = None
    command_ran: bool = False
    rollback: bool = False

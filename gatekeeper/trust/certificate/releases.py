"""What is signed about a promotion: the permit before it, and the receipt after."""

from typing import Literal

from gatekeeper.trust.certificate.claims import Claim, Moment, Trial, trial_of

Outcome = Literal["committed", "quarantined", "conflicted", "aborted"]


class Permit(Claim, frozen=True):
    """Leave to deploy one image once, while the environment is still at `generation`."""

    kind = "permit"

    environment: str
    generation: int
    certificate: str
    expires: Moment
    rollback: bool = False
    # A random name for the process that holds it, by which its machine can tell that it has died.
    holder: str | None = None


class Receipt(Claim, frozen=True):
    """How a promotion ended. It spends the permit that it names."""

    kind = "receipt"

    environment: str
    outcome: Outcome
    reason: str
    certificate: str | None = None
    permit: str | None = None
    # False only where it is certain that the command never started.
    command_ran: bool = False
    rollback: bool = False
    # None where the command was not seen to end by itself.
    command_exit: int | None = None
    canary: Trial | None = None

    @property
    def moved_environment(self) -> bool:
        return self.outcome == "committed" or self.command_ran


class Decommission(Claim, frozen=True):
    """The environment is gone, so nothing is deployed there any more. `image` is what it ran last."""

    kind = "decommission"

    environment: str
    reason: str
    by: str | None = None


def run_behind(claim: Claim) -> Trial | None:
    """The run that an entry of any kind rests on, a promotion's canary included."""
    return claim.canary if isinstance(claim, Receipt) else trial_of(claim)

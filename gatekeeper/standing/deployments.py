"""What the ledger says is deployed."""

from typing import NamedTuple

from gatekeeper.certificate.entry import Entry
from gatekeeper.certificate.releases import Receipt
from gatekeeper.standing.history import History


class Deployment(NamedTuple):
    receipt: Entry[Receipt]
    # Rises with each commit, so an environment that returns to an image is not where it was. 0 before the first.
    generation: int


def deployments(history: History, agent: str) -> dict[str, Deployment]:
    """By environment."""
    found: dict[str, Deployment] = {}
    for receipt in history.of(Receipt, agent):
        if receipt.claim.outcome == "committed":
            before = found.get(receipt.claim.environment)
            found[receipt.claim.environment] = Deployment(receipt, before.generation + 1 if before else 1)
    return found

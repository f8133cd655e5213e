"""Whether a permit may still be used."""

from datetime import datetime

from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Permit, Receipt
from gatekeeper.trust.standing.decision import Standing, standing_of
from gatekeeper.trust.standing.deployments import generation
from gatekeeper.trust.standing.history import History


def conflict_over(permit: Entry[Permit], history: History) -> str | None:
    """Why the permit no longer fits its environment, if it does not."""
    claim = permit.claim
    for receipt in history.of(Receipt, claim.agent):
        if receipt.claim.permit == permit.id:
            return f"The permit was already spent, by the receipt in entry {receipt.stamp.sequence}."
    if (present := generation(history, claim.agent, claim.environment)) != claim.generation:
        return f"The permit is stale: {claim.environment} has moved from generation {claim.generation} to {present}."
    return None


def backing_of(permit: Entry[Permit], history: History, now: datetime) -> Standing:
    """Where the certificate stands that the permit was issued on."""
    if not (certificate := history.find(Certificate, permit.claim.certificate)):
        return Standing("unknown", "The ledger does not hold its certificate.")
    return standing_of(certificate, history, now, image=permit.claim.image)


def standing_of_permit(permit: Entry[Permit], history: History | None, now: datetime) -> Standing:
    if history is None:
        return Standing("unknown", "Only the ledger can show that a permit is unspent.")
    if conflict := conflict_over(permit, history):
        return Standing("not_valid", conflict)
    if now >= permit.claim.expires:
        return Standing("lapsed", "The permit was not used in time.", permit.claim.expires)
    if (backing := backing_of(permit, history, now)).state != "valid":
        return backing
    return Standing("valid", "The permit is unspent, and its certificate stands.", permit.claim.expires)

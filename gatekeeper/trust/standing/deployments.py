"""What the ledger says is deployed, and how sure that is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gatekeeper.trust.certificate.claims import Renewal
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Decommission, Permit, Receipt
from gatekeeper.trust.standing.history import History


class Deployment(NamedTuple):
    receipt: Entry[Receipt]
    generation: int


def deployments(history: History, agent: str) -> dict[str, Deployment]:
    """The newest committed promotion, by environment."""
    return {
        environment: Deployment(committed[-1], generation(history, agent, environment))
        for environment, made in _moves(history, agent).items()
        if (committed := [each for each in made if each.claim.outcome == "committed"])
    }


def moves(history: History, agent: str, environment: str) -> Sequence[Entry[Receipt]]:
    """The promotions that changed the environment or may have, oldest first, since it was last decommissioned."""
    return _moves(history, agent)[environment]


def generation(history: History, agent: str, environment: str) -> int:
    """Rises with each move, so an environment that returns to an image is not where it was."""
    receipts = (each.claim for each in history.of(Receipt, agent))
    return sum(claim.environment == environment and claim.moved_environment for claim in receipts)


def lineage(history: History, agent: str, environment: str) -> list[Receipt]:
    """The moves that no rollback has undone, oldest first."""
    line: list[Receipt] = []
    for claim in (entry.claim for entry in moves(history, agent, environment)):
        if not claim.rollback:
            line.append(claim)
        elif claim.outcome == "committed":
            while line and (line[-1].digest, line[-1].outcome) != (claim.digest, "committed"):
                line.pop()
            line[-1:] = [claim]
    return line


def open_permits(history: History, agent: str) -> dict[str, Entry[Permit]]:
    """By environment, the promotion that is under way or was cut off."""
    spent = {receipt.claim.permit for receipt in history.of(Receipt, agent)}
    return {each.claim.environment: each for each in history.of(Permit, agent) if each.id not in spent}


def unsettled(history: History, agent: str) -> dict[str, str]:
    """By environment, why it may be running another image than the ledger says."""
    reasons = {environment: _explained(doubt) for environment, doubt in doubts(history, agent).items()}
    for environment, permit in open_permits(history, agent).items():
        reasons[environment] = unfinished(permit)
    return reasons


def doubts(history: History, agent: str) -> dict[str, Entry[Receipt]]:
    """By environment, the promotion that may have left it running another image than the committed one."""
    newest = {environment: _newest_doubt(made) for environment, made in _moves(history, agent).items()}
    return {environment: doubt for environment, doubt in newest.items() if doubt and not _is_settled(doubt, history)}


def unfinished(permit: Entry[Permit]) -> str:
    return f"The promotion of {permit.claim.image} in entry {permit.stamp.sequence} is unfinished."


def _moves(history: History, agent: str) -> dict[str, list[Entry[Receipt]]]:
    ended = {each.claim.environment: each.stamp.sequence for each in history.of(Decommission, agent)}
    found = defaultdict(list)
    for receipt in history.of(Receipt, agent):
        if receipt.claim.moved_environment and receipt.stamp.sequence > ended.get(receipt.claim.environment, 0):
            found[receipt.claim.environment].append(receipt)
    return found


def _newest_doubt(made: Sequence[Entry[Receipt]]) -> Entry[Receipt] | None:
    committed, doubt = None, None
    for receipt in made:
        claim = receipt.claim
        if claim.outcome == "committed":
            committed, doubt = claim.digest, None if claim.command_ran or claim.canary else receipt
        elif claim.digest != committed:
            doubt = receipt
    return doubt


def _is_settled(doubt: Entry[Receipt], history: History) -> bool:
    """Only a re-check that asked a URL has met what the environment runs."""
    later = (each for each in history.of(Renewal, doubt.claim.agent) if each.stamp.sequence > doubt.stamp.sequence)
    return any(
        (each.claim.environment, each.claim.trial.binding) == (doubt.claim.environment, "declared") for each in later
    )


def _explained(doubt: Entry[Receipt]) -> str:
    claim, number = doubt.claim, doubt.stamp.sequence
    if claim.outcome == "committed":
        return f"The rollback in entry {number} ran no command, so it deployed nothing."
    return f"The promotion of {claim.image} in entry {number} was {claim.outcome} after its command had started."

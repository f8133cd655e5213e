"""What the ledger says is deployed, and how sure that is."""

from collections.abc import Sequence
from typing import NamedTuple

from gatekeeper.certificate.claims import Renewal
from gatekeeper.certificate.entry import Entry
from gatekeeper.certificate.releases import Permit, Receipt
from gatekeeper.standing.history import History


class Deployment(NamedTuple):
    receipt: Entry[Receipt]
    generation: int


def deployments(history: History, agent: str) -> dict[str, Deployment]:
    """The newest committed promotion, by environment."""
    newest = {each.claim.environment: each for each in history.of(Receipt, agent) if each.claim.outcome == "committed"}
    return {name: Deployment(receipt, generation(history, agent, name)) for name, receipt in newest.items()}


def moves(history: History, agent: str, environment: str) -> Sequence[Entry[Receipt]]:
    """The promotions that changed the environment or may have, oldest first."""
    receipts = history.of(Receipt, agent)
    return [each for each in receipts if each.claim.environment == environment and each.claim.moved_environment]


def generation(history: History, agent: str, environment: str) -> int:
    """Rises with each move, so an environment that returns to an image is not where it was."""
    return len(moves(history, agent, environment))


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


def unsettled(history: History, agent: str, environment: str) -> str | None:
    """Why the environment may be running another image than the ledger says, if there is a reason."""
    if permit := open_permits(history, agent).get(environment):
        return f"The promotion of {permit.claim.image} in entry {permit.stamp.sequence} is unfinished."
    # What the ledger names, and the receipts since then that put it in doubt.
    named: str | None = None
    doubts: list[Entry[Receipt]] = []
    for receipt in moves(history, agent, environment):
        claim = receipt.claim
        if claim.outcome == "committed":
            named, doubts = claim.digest, [] if claim.command_ran or claim.canary else [receipt]
        elif claim.digest != named:
            doubts.append(receipt)
    if not doubts or _answered_as_certified(history, agent, environment, since=doubts[-1].stamp.sequence):
        return None
    claim, number = doubts[-1].claim, doubts[-1].stamp.sequence
    if claim.outcome == "committed":
        return f"The rollback in entry {number} ran no command, so it deployed nothing."
    return f"The promotion of {claim.image} in entry {number} was {claim.outcome} after its command had started."


def doubts_about(history: History, agent: str) -> dict[str, str]:
    """By environment, why it is unsettled."""
    entered = dict.fromkeys(permit.claim.environment for permit in history.of(Permit, agent))
    return {name: doubt for name in entered if (doubt := unsettled(history, agent, name))}


def _answered_as_certified(history: History, agent: str, environment: str, *, since: int) -> bool:
    """Only a re-check that asked a URL has met what the environment runs."""
    return any(
        each.stamp.sequence > since and (each.claim.environment, each.claim.trial.binding) == (environment, "declared")
        for each in history.of(Renewal, agent)
    )

"""Ending the watch on an environment that is gone, so that it no longer lapses and fails `status`."""

from pathlib import Path

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.text import listed
from gatekeeper.flows.lookup import choose_agent
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Decommission
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.deployments import deployments, moves, open_permits, unfinished
from gatekeeper.trust.standing.history import History


def retire_environment(
    config: Path,
    environment: str,
    *,
    reason: str,
    by: str | None = None,
    agent: str | None = None,
    ledger: str | None = None,
) -> Entry[Decommission]:
    """It stops nothing and revokes nothing. A later promotion brings the environment back."""
    key, opened = load_signing_key(config.parent), open_ledger(config, ledger)
    name = choose_agent(opened.read_existing(), config, agent)

    def decide(history: History) -> Decommission:
        if permit := open_permits(history, name).get(environment):
            raise NoVerdictError(unfinished(permit), f"Wait for it, or close it: gatekeeper rollback {environment}")
        # What a retired key deployed is still shown, so it can be retired too.
        if not (made := moves(history, name, environment) or moves(History(history.entries), name, environment)):
            known = list(deployments(history, name))
            advice = f"It is deployed in {listed(known)}." if known else ""
            raise UsageError(f"The ledger shows nothing of {name} deployed in {environment}.", advice)
        return Decommission(name, made[-1].claim.image, environment, reason, by)

    return opened.append(decide, key)

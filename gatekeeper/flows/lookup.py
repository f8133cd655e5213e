"""Choosing the agent, and the certificate, that a command is about."""

from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.text import listed
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import open_ledger, peek
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import PRODUCTION, Watched, watched


class Choice(NamedTuple):
    certificate: Entry[Certificate]
    # None where nothing is deployed.
    environment: str | None


def under_test(
    config: Path, *, agent: str | None = None, environment: str | None = None, ledger: str | None = None
) -> tuple[Ledger, Choice]:
    """The project's ledger, and the certificate in it that a re-check would test."""
    opened = open_ledger(config, ledger)
    history = opened.read_existing()
    return opened, choose_certificate(history, choose_agent(history, config, agent), environment)


def choose_agent(history: History, config: Path, given: str | None) -> str:
    """Never another agent than the one named: its questions, put to this one, would revoke it falsely."""
    known = history.agents()
    name = given or peek(config, "agent", "name")
    if not name and len(known) > 1:
        raise UsageError(f"The ledger has several agents: {listed(known)}.", "Choose one with --agent.")
    if not known or (name and name not in known):
        advice = f"It has {listed(known)}; choose with --agent." if known else "Earn one with `check` and `certify`."
        raise NoVerdictError(f"The ledger has no certificate for {name or 'any agent'}.", advice)
    return name or known[0]


def choose_certificate(history: History, agent: str, environment: str | None) -> Choice:
    """What is deployed, else the newest certificate."""
    item = _choose(watched(history, agent), environment)
    if not item.certificate:
        raise NoVerdictError(f"No trusted key has certified {item.image}.", "Check and certify it again.")
    return Choice(item.certificate, item.environment)


def _choose(items: list[Watched], environment: str | None) -> Watched:
    deployed = {item.environment: item for item in items if item.environment}
    if environment and environment not in deployed:
        advice = f"It is deployed in {listed(list(deployed))}." if deployed else "Leave out --environment."
        raise NoVerdictError(f"The ledger shows nothing of {items[0].agent} deployed in {environment}.", advice)
    if name := environment or next((name for name in PRODUCTION if name in deployed), None):
        return deployed[name]
    if len({item.image for item in items}) > 1:
        raise UsageError(f"Different images are deployed in {listed(list(deployed))}.", "Choose with --environment.")
    return items[-1]

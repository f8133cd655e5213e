"""Comparing a pull request's gate with its target branch's."""

from pathlib import Path

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.forge.weakening import Callout, callouts
from gatekeeper.project.load import load_inputs
from gatekeeper.trust.ledger.keyfiles import KEYRING


def changes_to_the_gate(config: Path, base: str | None) -> list[Callout]:
    """A comparison that cannot be made is itself called out, so that silence means "nothing changed"."""
    try:
        checkout = Checkout(config.parent)
        with checkout.as_of(checkout.base(base)) as tree:
            old = tree / checkout.relative(config)
            if not old.exists():
                return [Callout("settings", f"{checkout.relative(config)} is new, so review all of it")]
            found = list(callouts(load_inputs(old, read_sources=False), load_inputs(config, read_sources=False)))
            if _keys(old) != _keys(config):
                found.append(Callout("keys", f"{KEYRING} is changed, and with it whose signature is trusted"))
            return found
    except GatekeeperError as problem:
        return [Callout("settings", f"they could not be compared with the target branch's: {problem.cause}")]


def _keys(config: Path) -> bytes | None:
    path = config.parent / KEYRING
    return path.read_bytes() if path.exists() else None

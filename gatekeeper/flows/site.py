"""Building the public pages from the ledger, and from the receipts of the turns that were guarded here."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.flows.guard.ledger import TurnLedger, trusted_keys
from gatekeeper.guard.state import GuardState
from gatekeeper.pages.site import build_site
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger


def publish_site(out: Path, config: Path, *, ledger: str | None = None, pems: Sequence[Path] = ()) -> int:
    """Returns the number of signed entries that the pages were made from."""
    guard = GuardState(config.parent)
    guard_keys = trusted_keys(guard) if guard.ledger.exists() else {}
    turns = TurnLedger(guard).read().of(TurnReceipt) if guard_keys else []
    # A project that only guards has no keys but guard's.
    keys = read_trusted_keys(pems) if pems or (config.parent / KEYRING).exists() else guard_keys
    opened = open_ledger(config, ledger, keys=keys)
    history = opened.read_expected()
    build_site(out, history, opened.keys, datetime.now(UTC), turns)
    return len(history.entries) + len(turns)

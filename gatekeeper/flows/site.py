"""Building the public pages from the ledger."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.pages.site import build_site
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger


def publish_site(out: Path, config: Path, *, ledger: str | None = None, pems: Sequence[Path] = ()) -> int:
    """Returns the number of signed entries that the pages hold."""
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    history = opened.read_expected()
    build_site(out, history, opened.keys, datetime.now(UTC))
    return len(history.entries)

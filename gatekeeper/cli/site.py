from datetime import UTC, datetime
from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, key_option, ledger_option
from gatekeeper.core.text import counted
from gatekeeper.pages.site import CHECK_PAGE, STATUS_PAGE, build_site
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger

EXAMPLES = """\b
Examples:
  gatekeeper site --out public
  gatekeeper site --out public --ledger git:origin#gatekeeper-ledger

It needs no signing key, and exits with 0 whatever the agents' standing."""


@click.command(epilog=EXAMPLES)
@click.option("--out", type=PATH, default="public", show_default=True, metavar="DIR", help="Where the site goes.")
@ledger_option
@key_option
@config_option
def command(out: Path, location: str | None, pems: tuple[Path, ...], config: Path) -> None:
    """Build the public pages: one that checks a certificate, and one that shows where each agent stands."""
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    history = ledger.read_existing() if ledger.named else ledger.read()
    build_site(out, history, ledger.keys, datetime.now(UTC))
    say(f"Built from {counted(len(history.entries), 'signed entry', 'signed entries')}. It holds no whole answers.")
    say(f"  {out / CHECK_PAGE}  check a certificate")
    say(f"  {out / STATUS_PAGE}  where each agent stands, with a badge, a feed and JSON beside it")

from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, key_option, ledger_option
from gatekeeper.core.text import counted
from gatekeeper.flows.site import publish_site
from gatekeeper.pages.site import CHECK_PAGE, STATUS_PAGE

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
    show_site(publish_site(out, config, ledger=location, pems=pems), out)


def show_site(entries: int, out: Path) -> None:
    say(f"Built from {counted(entries, 'signed entry', 'signed entries')}. It holds no whole answers.")
    say(f"  {out / CHECK_PAGE}  check a certificate")
    say(f"  {out / STATUS_PAGE}  where each agent stands, with a badge, a feed and JSON beside it")

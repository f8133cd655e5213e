from datetime import datetime
from pathlib import Path

import click

from gatekeeper.cli.arguments import time_value
from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, ledger_option
from gatekeeper.core.text import moment
from gatekeeper.flows.keys import retire, rotate, trust
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.ledger.keyfiles import KEYRING, SIGNING_KEY, read_keyring
from gatekeeper.trust.standing.terminal import log_lines

EXAMPLES = """\b
Examples:
  gatekeeper keys rotate
  gatekeeper keys retire SHA256:mJ3x --from 2027-01-31T06:00Z"""
ENTRIES_SHOWN = 5


@click.group(epilog=EXAMPLES)
def command() -> None:
    """Manage the keys in gatekeeper.pub. Commit that file after each change."""


@command.command("list")
@config_option
def list_keys(config: Path) -> None:
    """Show the trusted keys."""
    for key in read_keyring(config.parent / KEYRING).values():
        say(f"{key.id}  {f'retired from {moment(key.retirement.since)}' if key.retirement else 'trusted'}")


@command.command("add")
@click.argument("pem", type=PATH)
@config_option
def add_keys(pem: Path, config: Path) -> None:
    """Trust the public keys in the file PEM as well."""
    keys = read_keyring(pem)
    trust(config.parent, list(keys.values()))
    say(f"{config.parent / KEYRING} now lists {', '.join(keys)}. Commit it.")


@command.command("rotate")
@config_option
def rotate_key(config: Path) -> None:
    """Make a new signing key and trust it beside the old one."""
    say(f"The new key is {rotate(config.parent).id}.", "good")
    say(f"  1. Commit {config.parent / KEYRING}, and give it to those who verify.")
    say(f"  2. In CI, set {SIGNING_KEY_VARIABLE} to the line in {config.parent / SIGNING_KEY}.")
    say("  3. Retire the old key: gatekeeper keys retire FINGERPRINT")


@command.command("retire")
@click.argument("fingerprint")
@click.option("--from", "since", metavar="TIME", callback=time_value, help="When it was last safe.  [default: now]")
@ledger_option
@config_option
def retire_key(fingerprint: str, since: datetime, location: str | None, config: Path) -> None:
    """Stop trusting what a key signs from a given time. What it signed before stays good."""
    retired = retire(config, fingerprint, since, ledger=location)
    say(f"{retired.key.id} is retired from {moment(since)}. Commit {config.parent / KEYRING}.", "good")
    if retired.still_trusted:
        say("Its last entries that still count are below. If one is not yours, retire it from an earlier time.")
        show(log_lines(retired.history, retired.still_trusted[-ENTRIES_SHOWN:]))

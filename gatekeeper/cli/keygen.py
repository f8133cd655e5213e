from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import config_option
from gatekeeper.flows.keys import keygen
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.ledger.keyfiles import KEYRING, SIGNING_KEY


@click.command(epilog="\b\nExample:\n  gatekeeper keygen && git add gatekeeper.pub")
@config_option
def command(config: Path) -> None:
    """Make the project's signing key. An existing key is never overwritten."""
    public = keygen(config.parent)
    say(f"The project's key is {public.id}.", "good")
    say(f"  {config.parent / KEYRING} is public. Commit it.")
    say(f"  {config.parent / SIGNING_KEY} is secret, and git ignores it.")
    say(f"In CI, put that file's one line in a masked, protected variable named {SIGNING_KEY_VARIABLE}.")

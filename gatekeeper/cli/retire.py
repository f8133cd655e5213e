from pathlib import Path

import click

from gatekeeper.cli.arguments import signed_text
from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import agent_option, config_option, ledger_option
from gatekeeper.flows.retire import retire_environment
from gatekeeper.trust.standing.terminal import entry_lines

EXAMPLES = """\b
Example:
  gatekeeper retire review-42 --reason "The merge request was closed\""""


@click.command(epilog=EXAMPLES)
@click.argument("environment", metavar="ENV")
@click.option(
    "--reason", default="It was shut down.", callback=signed_text, help="Why. It is signed, and may be published."
)
@click.option("--by", metavar="NAME", callback=signed_text, help="Who decided.")
@agent_option
@ledger_option
@config_option
def command(
    environment: str, reason: str, by: str | None, agent: str | None, location: str | None, config: Path
) -> None:
    """Record that ENV is gone, so that status, re-checks and notices leave it out. It stops and revokes nothing."""
    entry = retire_environment(config, environment, reason=reason, by=by, agent=agent, ledger=location)
    say(f"RETIRED  {environment} is no longer watched. A promotion brings it back.", "good")
    show(entry_lines(entry))

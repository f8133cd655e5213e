from datetime import datetime
from pathlib import Path

import click

from gatekeeper.cli.arguments import time_value
from gatekeeper.cli.console import conclude_with
from gatekeeper.cli.options import config_option, json_option, key_option, ledger_option
from gatekeeper.flows.status import status

EXAMPLES = """\b
Examples:
  gatekeeper status
  gatekeeper status --agent harbor --json

Exit codes, for what is deployed (else the newest certificate): 0 all valid; 1 one is revoked; 3 one has lapsed
or is unknown."""


@click.command(epilog=EXAMPLES)
@click.option("--agent", metavar="NAME", help="Show this agent alone.")
@click.option("--at", "now", metavar="TIME", callback=time_value, help="Judge expiry at this time, not now.")
@ledger_option
@key_option
@json_option
@config_option
def command(
    agent: str | None, now: datetime, location: str | None, pems: tuple[Path, ...], as_json: bool, config: Path
) -> int:
    """Show where each agent stands, in each environment."""
    return conclude_with(status(config, agent=agent, ledger=location, pems=pems, now=now), as_json=as_json)

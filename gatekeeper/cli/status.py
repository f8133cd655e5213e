from datetime import datetime
from pathlib import Path

import click

from gatekeeper.cli.arguments import time_value
from gatekeeper.cli.console import say, show, show_json
from gatekeeper.cli.options import config_option, json_option, key_option, ledger_option
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import counted
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.decision import EXIT_CODES
from gatekeeper.trust.standing.documents import status_document, unsettled_documents
from gatekeeper.trust.standing.overview import decisive, overview
from gatekeeper.trust.standing.terminal import status_lines

EXAMPLES = """\b
Examples:
  gatekeeper status
  gatekeeper status --agent harbor --json

Exit codes, for what is deployed (else the newest certificate): 0 all valid; 1 one is revoked; 3 one has lapsed."""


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
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    history = ledger.read_existing()
    rows = [row for row in overview(history, now) if agent in (None, row.watched.agent)]
    if not rows:
        raise NoVerdictError(f"The ledger has no certificate from a trusted key for {agent or 'any agent'}.")
    if as_json:
        show_json(status_document(history, rows))
    else:
        show(status_lines(rows))
        for doubt in unsettled_documents(history, rows):
            say("UNSETTLED  {agent} in {environment} may be running another image.".format_map(doubt), "unsure")
            say(f"  {doubt['reason']}\n")
        say(f"From {counted(len(history.entries), 'entry', 'entries')} in {ledger.name}.", "faint")
    # As everywhere, a revocation (1) outranks not knowing (3).
    return min(filter(None, (EXIT_CODES[row.standing.state] for row in decisive(rows))), default=0)

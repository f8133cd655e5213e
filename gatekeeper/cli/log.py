from pathlib import Path

import click

from gatekeeper.cli.console import say, show, show_json
from gatekeeper.cli.options import config_option, json_option, key_option, ledger_option
from gatekeeper.flows.log import read_log
from gatekeeper.trust.standing.documents import OUTPUT_VERSION, entry_document
from gatekeeper.trust.standing.terminal import log_lines

EXAMPLES = """\b
Examples:
  gatekeeper log --last 20
  gatekeeper log --entry 7 > revocation.json"""


@click.command(epilog=EXAMPLES)
@click.option("--agent", metavar="NAME", help="Show this agent alone.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Show only the newest N entries.")
@click.option("--entry", "number", type=click.IntRange(1), metavar="N", help="Print the signed file of entry N.")
@click.option("--bundle", is_flag=True, help="With --entry, print it as a Sigstore bundle.")
@ledger_option
@key_option
@json_option
@config_option
def command(
    agent: str | None,
    last: int | None,
    number: int | None,
    bundle: bool,
    location: str | None,
    pems: tuple[Path, ...],
    as_json: bool,
    config: Path,
) -> None:
    """Show the ledger's history, oldest first, after verifying its chain and every signature."""
    if bundle and not number:
        raise click.UsageError("--bundle needs --entry")
    log = read_log(config, ledger=location, pems=pems)
    if number:
        say(log.signed_file(number, bundle=bundle).decode().rstrip())
        return
    entries = log.entries(agent, last)
    if as_json:
        void = [entry.id for entry in entries if entry.id in log.history.void]
        show_json({"version": OUTPUT_VERSION, "entries": list(map(entry_document, entries)), "void": void})
    else:
        show(log_lines(log.history, entries))
        say(f"The chain of {log.size} is whole, and every signature matches.", "faint")

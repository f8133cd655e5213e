from pathlib import Path

import click

from gatekeeper.cli.console import say, show, show_json
from gatekeeper.cli.options import config_option, json_option, key_option, ledger_option
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import counted
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger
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
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    history = ledger.read_existing(every_signature=True)
    size = counted(len(history.entries), "entry", "entries")
    if number:
        if number > len(history.entries):
            raise UsageError(f"There is no entry {number}: the ledger has {size}.")
        envelope, signer = history.entries[number - 1].envelope, history.entries[number - 1].stamp.signer
        say((envelope.to_bundle(ledger.keys[signer]) if bundle else envelope.to_json()).decode().rstrip())
        return
    entries = [entry for entry in history.entries if agent in (None, entry.claim.agent)][-(last or 0) :]
    if as_json:
        void = [entry.id for entry in entries if entry.id in history.void]
        show_json({"version": OUTPUT_VERSION, "entries": list(map(entry_document, entries)), "void": void})
    else:
        show(log_lines(history, entries))
        say(f"The chain of {size} is whole, and every signature matches.", "faint")

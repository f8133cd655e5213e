from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, digest_option, ledger_option
from gatekeeper.core.text import moment
from gatekeeper.flows.certify import certify
from gatekeeper.integrations.listeners import forge_listener
from gatekeeper.project.run_files import CERTIFICATE
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.terminal import entry_lines, field

EXAMPLES = """\b
Example:
  gatekeeper check --image registry.example/agent@sha256:… --out run
  gatekeeper certify run"""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="DIR", type=PATH)
@digest_option
@ledger_option
@config_option
def command(folder: Path, digest: str | None, location: str | None, config: Path) -> None:
    """Judge the evidence in DIR again and, if it passes, sign DIR/certificate.json and add it to the ledger."""
    show_certificate(certify(folder, config, ledger=location, digest=digest, listeners=[forge_listener(show)]), folder)


def show_certificate(entry: Entry[Certificate], folder: Path) -> None:
    say(f"CERTIFIED  {folder / CERTIFICATE}", "good")
    show([*entry_lines(entry), field("Holds until", f"{moment(entry.claim.expires)}, unless a re-check renews it")])

from datetime import datetime
from pathlib import Path

import click

from gatekeeper.certificate.claims import Certificate
from gatekeeper.certificate.entry import CLAIMS, ENTRY_LIMIT
from gatekeeper.cli.arguments import image_value, time_value
from gatekeeper.cli.console import show, show_json
from gatekeeper.cli.options import PATH, config_option, json_option, key_option, ledger_option
from gatekeeper.files import read_limited
from gatekeeper.gate.verify import verify
from gatekeeper.ledger.keyfiles import read_trusted_keys
from gatekeeper.ledger.location import open_ledger

EXAMPLES = """\b
Examples:
  gatekeeper verify gatekeeper-out/certificate.json
  gatekeeper verify certificate.json --key vendor.pub --image registry.example/agent@sha256:…
  gatekeeper verify receipt.json --expect receipt

Exit codes: 0 valid; 1 revoked, forged or for another image; 3 lapsed, or its standing is unknown."""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=PATH)
@key_option
@click.option("--image", metavar="REF", callback=image_value, help="Demand that it is for this image.")
@ledger_option
@click.option("--evidence", type=PATH, metavar="DIR", help="Recompute the result from this evidence too.")
@click.option("--at", "now", metavar="TIME", callback=time_value, help="Judge its expiry at this time, not now.")
@click.option(
    "--expect",
    type=click.Choice([claim.kind for claim in CLAIMS]),
    default=Certificate.kind,
    help="Check that another kind of statement is authentic.",
)
@json_option
@config_option
def command(
    file: Path,
    pems: tuple[Path, ...],
    image: str | None,
    location: str | None,
    evidence: Path | None,
    now: datetime,
    expect: str,
    as_json: bool,
    config: Path,
) -> int:
    """Check the certificate in FILE, a DSSE envelope or a Sigstore bundle, against pinned keys and the ledger."""
    if image and expect != Certificate.kind:
        raise click.UsageError("only a certificate can vouch for an --image")
    content = read_limited(file, ENTRY_LIMIT)
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    verification = verify(content, ledger, now=now, image=image, expect=expect)
    if evidence:
        from gatekeeper.gate.rejudge import with_evidence

        verification = with_evidence(verification, evidence)
    if as_json:
        show_json(verification.document())
    else:
        show(verification.lines())
    return verification.exit_code

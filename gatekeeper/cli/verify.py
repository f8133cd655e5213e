from datetime import datetime
from pathlib import Path

import click

from gatekeeper.cli.arguments import image_value, time_value
from gatekeeper.cli.console import conclude_with
from gatekeeper.cli.options import PATH, config_option, json_option, key_option, ledger_option
from gatekeeper.flows.verify import is_archive, verify_export, verify_file
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import CLAIMS

EXAMPLES = """\b
Examples:
  gatekeeper verify gatekeeper-out/certificate.json
  gatekeeper verify certificate.json --key vendor.pub --image registry.example/agent@sha256:…
  gatekeeper verify --image registry.example/agent@sha256:…
  gatekeeper verify receipt.json --expect receipt
  gatekeeper verify gatekeeper-audit.zip --key vendor.pub

Exit codes: 0 valid; 1 revoked, forged or for another image; 3 lapsed, or its standing is unknown."""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=PATH, required=False)
@key_option
@click.option("--image", metavar="REF", callback=image_value, help="Demand that it is for this image.")
@ledger_option
@click.option("--evidence", type=PATH, metavar="DIR", help="Recompute the result from this evidence too.")
@click.option("--at", "now", metavar="TIME", callback=time_value, help="Judge its expiry at this time, not now.")
@click.option(
    "--expect",
    type=click.Choice([claim.kind for claim in CLAIMS]),
    default=Certificate.kind,
    help="Verify that another kind of statement is authentic.",
)
@json_option
@config_option
def command(
    file: Path | None,
    pems: tuple[Path, ...],
    image: str | None,
    location: str | None,
    evidence: Path | None,
    now: datetime,
    expect: str,
    as_json: bool,
    config: Path,
) -> int:
    """Verify the certificate in FILE, a DSSE envelope or a Sigstore bundle, against pinned keys and the ledger.

    With no FILE, it fetches the certificate that is attached to --image. FILE may also be an archive from `export`.
    """
    if image and expect != Certificate.kind:
        raise click.UsageError("only a certificate can vouch for an --image")
    if file and is_archive(file):
        if image or evidence or location:
            raise click.UsageError("an archive is checked by itself, so it takes no --image, --evidence or --ledger")
        return conclude_with(verify_export(file, config, pems=pems), as_json=as_json)
    verification = verify_file(
        file, config, pems=pems, image=image, ledger=location, evidence=evidence, now=now, expect=expect
    )
    return conclude_with(verification, as_json=as_json)

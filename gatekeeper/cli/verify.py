from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gatekeeper.cli.arguments import image_value, time_value
from gatekeeper.cli.console import show, show_json
from gatekeeper.cli.options import PATH, config_option, json_option, key_option, ledger_option
from gatekeeper.core.files import read_limited
from gatekeeper.flows.verify import Verification, verify
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import CLAIMS, ENTRY_LIMIT
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger

if TYPE_CHECKING:
    from gatekeeper.flows.audit.verify import ArchiveVerification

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
    if file and _is_archive(file):
        if image or evidence or location:
            raise click.UsageError("an archive is checked by itself, so it takes no --image, --evidence or --ledger")
        from gatekeeper.flows.audit.verify import verify_archive

        return _report(verify_archive(file, read_trusted_keys(pems or [config.parent / KEYRING])), as_json)
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    content = read_limited(file, ENTRY_LIMIT) if file else _attached_to(image, ledger.keys)
    verification = verify(content, ledger, now=now, image=image, expect=expect)
    if evidence:
        from gatekeeper.flows.rejudge import with_evidence

        verification = with_evidence(verification, evidence)
    return _report(verification, as_json)


def _is_archive(file: Path) -> bool:
    # Looking into a pipe would use up the start of the certificate.
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(2) == b"PK"


def _attached_to(image: str | None, keys: Keyring) -> bytes:
    if not image:
        raise click.UsageError("name a FILE, or an --image that has a certificate attached")
    from gatekeeper.flows.release.attachments import fetch_certificate

    return fetch_certificate(image, keys)


def _report(verification: "Verification | ArchiveVerification", as_json: bool) -> int:
    if as_json:
        show_json(verification.document())
    else:
        show(verification.lines())
    return verification.exit_code

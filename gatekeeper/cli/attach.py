from pathlib import Path

import click

from gatekeeper.certificate.claims import Certificate
from gatekeeper.certificate.entry import ENTRY_LIMIT, predicate_type
from gatekeeper.cli.arguments import image_value
from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, key_option, ledger_option
from gatekeeper.files import read_limited
from gatekeeper.ledger.keyfiles import KEYRING, read_trusted_keys
from gatekeeper.ledger.location import open_ledger
from gatekeeper.release.attachments import attach
from gatekeeper.run_files import CERTIFICATE
from gatekeeper.settings.paths import DEFAULT_OUT

EXAMPLES = """\b
Examples:
  gatekeeper attach
  gatekeeper attach run/certificate.json --image mirror.example/agent@sha256:…

It logs in as Docker or podman would, or with GitLab's CI_REGISTRY variables. It needs no signing key."""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=PATH, default=DEFAULT_OUT / CERTIFICATE)
@click.option("--image", metavar="REF", callback=image_value, help="A copy of the image in another repository.")
@key_option
@ledger_option
@config_option
def command(file: Path, image: str | None, pems: tuple[Path, ...], location: str | None, config: Path) -> None:
    """Store the certificate in FILE (by default gatekeeper-out/certificate.json) beside its image in the registry."""
    ledger = open_ledger(config, location, keys=read_trusted_keys(pems))
    image = attach(read_limited(file, ENTRY_LIMIT), ledger, image)
    say(f"ATTACHED  {image}", "good")
    say("Check it with either of these. Only the first knows of revocation and expiry.")
    say(f"  gatekeeper verify --image {image}")
    options = f"--key {KEYRING} --insecure-ignore-tlog --type {predicate_type(Certificate)}"
    say(f"  cosign verify-attestation {options} {image}")

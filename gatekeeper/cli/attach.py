from pathlib import Path

import click

from gatekeeper.cli.arguments import image_value
from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, key_option, ledger_option
from gatekeeper.flows.release.attachments import attach_file
from gatekeeper.project.run_files import CERTIFICATE
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import predicate_type
from gatekeeper.trust.ledger.keyfiles import KEYRING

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
    image = attach_file(file, config, image=image, ledger=location, pems=pems)
    say(f"ATTACHED  {image}", "good")
    say("Check it with either of these. Only the first knows of revocation and expiry.")
    say(f"  gatekeeper verify --image {image}")
    options = f"--key {KEYRING} --insecure-ignore-tlog --type {predicate_type(Certificate)}"
    say(f"  cosign verify-attestation {options} {image}")

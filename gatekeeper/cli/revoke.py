from pathlib import Path

import click

from gatekeeper.cli.arguments import image_value, signed_text
from gatekeeper.cli.console import say, show
from gatekeeper.cli.notify import Teller
from gatekeeper.cli.options import PATH, agent_option, config_option, ledger_option
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import read_limited, write_atomically
from gatekeeper.flows.lookup import Choice, choose_agent, choose_certificate
from gatekeeper.flows.revoke import revoke
from gatekeeper.trust.certificate.claims import Certificate, digest_in
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.decision import authenticate
from gatekeeper.trust.standing.terminal import entry_lines, headline

EXAMPLES = """\b
Examples:
  gatekeeper revoke --reason "It quotes last year's prices"
  gatekeeper revoke --image registry.example/agent@sha256:… --reason "Its base image is unsafe" --by on-call"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=PATH, required=False)
@click.option("--reason", required=True, callback=signed_text, help="Why. It is signed, and may be published.")
@click.option("--by", metavar="NAME", callback=signed_text, help="Who decided.")
@click.option("--image", metavar="REF", callback=image_value, help="Revoke this image's certificates.")
@click.option("--environment", metavar="ENV", help="Revoke what is deployed here.")
@click.option("--out", type=PATH, metavar="DIR", help="Write revocation.json here too.")
@agent_option
@ledger_option
@config_option
def command(
    file: Path | None,
    reason: str,
    by: str | None,
    image: str | None,
    environment: str | None,
    out: Path | None,
    agent: str | None,
    location: str | None,
    config: Path,
) -> None:
    """Revoke what is deployed (else the newest certificate), or the certificate in FILE.

    The revocation covers every certificate so far for that agent and image, and cannot be undone.
    """
    if sum(given is not None for given in (file, image, environment)) > 1:
        raise click.UsageError("give only one of FILE, --image and --environment")
    key, ledger = load_signing_key(config.parent), open_ledger(config, location)
    history = ledger.read_existing()
    certificate: Entry[Certificate] | None
    if file:
        certificate = history.find(Certificate, authenticate(read_limited(file, ENTRY_LIMIT), ledger.keys).id)
    elif image:
        certificate = history.newest_certificate(choose_agent(history, config, agent), digest_in(image))
    else:
        certificate = choose_certificate(history, choose_agent(history, config, agent), environment).certificate
    if not certificate:
        raise NoVerdictError(f"The ledger holds no certificate that matches {file or image}.")

    revocation, new = revoke(certificate, ledger, key, reason=reason, by=by)
    show([headline("revoked", revocation.claim.reason), *entry_lines(revocation)])
    if not new:
        say("It had been revoked already, so nothing was added.")
    teller = Teller(config)
    teller.concerns(ledger, Choice(certificate, environment), key)
    teller.tell_of_revocation()
    if out:
        write_atomically(out / "revocation.json", revocation.envelope.to_json())

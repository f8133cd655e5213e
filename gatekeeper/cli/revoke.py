from pathlib import Path

import click

from gatekeeper.cli.arguments import image_value, signed_text
from gatekeeper.cli.console import complain, say, show
from gatekeeper.cli.options import PATH, agent_option, config_option, ledger_option
from gatekeeper.flows.revoke import revoke
from gatekeeper.integrations.listeners import listeners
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
    revoked = revoke(
        config,
        reason=reason,
        by=by,
        file=file,
        image=image,
        environment=environment,
        agent=agent,
        ledger=location,
        out=out,
        listeners=listeners(show),
    )
    show([headline("revoked", revoked.revocation.claim.reason), *entry_lines(revoked.revocation)])
    if not revoked.new:
        say("It had been revoked already, so nothing was added.")
    if revoked.unwritten:
        complain(f"The revocation is in the ledger, but not in {out}. {revoked.unwritten}")

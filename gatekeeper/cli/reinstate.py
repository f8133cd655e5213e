from pathlib import Path

import click

from gatekeeper.cli.arguments import image_value, signed_text
from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import agent_option, config_option, ledger_option
from gatekeeper.flows.revoke import reinstate
from gatekeeper.trust.standing.terminal import entry_lines

EXAMPLES = """\b
Example:
  gatekeeper reinstate --reason "The flag was at fault, and is off again" --by on-call"""


@click.command(epilog=EXAMPLES)
@click.option("--reason", required=True, callback=signed_text, help="Why. It is signed, and may be published.")
@click.option("--by", required=True, metavar="NAME", callback=signed_text, help="Who decided.")
@click.option("--image", metavar="REF", callback=image_value, help="Which image, where several are revoked.")
@agent_option
@ledger_option
@config_option
def command(reason: str, by: str, image: str | None, agent: str | None, location: str | None, config: Path) -> None:
    """Let a revoked image earn a new certificate. Its revoked certificates stay revoked."""
    entry = reinstate(config, reason=reason, by=by, image=image, agent=agent, ledger=location)
    say(f"REINSTATED  {by}: {reason}", "good")
    show(entry_lines(entry))
    say("It has no valid certificate yet. Earn one with a new run:")
    say(f"  gatekeeper check --image {entry.claim.image} && gatekeeper certify gatekeeper-out")

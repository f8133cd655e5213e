import click

from gatekeeper.cli.github.jobs import JOBS
from gatekeeper.cli.github.repository import doctor, setup, unseal, workflows

EXAMPLES = """\b
Examples:
  gatekeeper github workflows --action tools/gatekeeper@COMMIT
  gatekeeper github setup https://github.com/acme/agent
  gatekeeper github doctor https://github.com/acme/agent"""

job = click.Group(
    "job",
    JOBS,
    help="One job of the action.\n\nEach reads its inputs from variables, so that none meets a shell.",
    epilog="\b\nExample:\n  GATEKEEPER_INPUT_SHARD=1/4 gatekeeper github job probe",
)
command = click.Group(
    "github",
    [workflows, setup, doctor, unseal, job],
    help="Set up a GitHub repository, and report to it.",
    epilog=EXAMPLES,
)

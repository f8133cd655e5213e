import click

from gatekeeper.cli.gitlab import extras, jobs
from gatekeeper.cli.gitlab.project import doctor, setup

EXAMPLES = """\b
Examples:
  gatekeeper gitlab setup https://gitlab.example/acme/agent --component tools/gatekeeper@0.1.0
  gatekeeper gitlab doctor https://gitlab.example/acme/agent"""

job = click.Group(
    "job",
    [*jobs.JOBS, *extras.JOBS],
    help="One job of the CI/CD components.\n\nEach reads its inputs from variables, so that none meets a shell.",
    epilog="\b\nExample:\n  GATEKEEPER_INPUT_URL=http://localhost:8080/ask gatekeeper gitlab job prepare",
)
command = click.Group(
    "gitlab", [setup, doctor, job], help="Set up a GitLab project, and report to it.", epilog=EXAMPLES
)

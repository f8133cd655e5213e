"""The jobs of the opt-in components."""

from functools import partial
from pathlib import Path

import click

from gatekeeper.cli.ci.options import job_input
from gatekeeper.cli.console import say, show
from gatekeeper.cli.releasing import show_recovery, show_release
from gatekeeper.cli.site import show_site
from gatekeeper.flows.release.attachments import attach_file
from gatekeeper.flows.release.promote import RELEASE_OUT
from gatekeeper.flows.site import publish_site
from gatekeeper.integrations.forge.ledger_branch import job_ledger
from gatekeeper.integrations.gitlab.carbon import estimate_lines
from gatekeeper.integrations.gitlab.extra_jobs import estimate_carbon, promote_certified, register_model
from gatekeeper.integrations.gitlab.jobs import start_job
from gatekeeper.integrations.gitlab.security import SEVERITIES, judge_scans
from gatekeeper.project.run_files import CERTIFICATE
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.report.model import EXIT_CODES
from gatekeeper.report.terminal import HEADLINES

# The folder that GitLab Pages publishes.
PUBLIC = Path("public")


@click.command()
def promote() -> int:
    """Deploy this pipeline's certified image, if its certificate still stands."""
    return promote_certified(start_job(show), show_recovery, partial(show_release, out=RELEASE_OUT)).exit_code


@click.command()
def attach() -> None:
    """Store the certificate beside its image."""
    config = start_job(show).config
    say(f"ATTACHED  {attach_file(DEFAULT_OUT / CERTIFICATE, config, ledger=job_ledger(config))}", "good")


@click.command()
def pages() -> None:
    """Build the public pages from the ledger."""
    config = start_job(show).config
    show_site(publish_site(PUBLIC, config, ledger=job_ledger(config)), PUBLIC)


@click.command()
def model_registry() -> None:
    """Add a Model registry version with the certificate's score."""
    say(f"Registered {register_model(start_job(show))}.", "good")


@click.command()
@job_input("reports", required=True, help="Paths, with spaces between them.")
@job_input("fail-on", type=click.Choice(SEVERITIES), default="high", help="The mildest severity that fails.")
def security(reports: str, fail_on: str) -> int:
    """Judge the reports of this pipeline's security scanners."""
    if not reports.split():
        raise click.BadParameter("name at least one report", param_hint="--reports")
    verdict, lines = judge_scans([Path(path) for path in reports.split()], fail_on)
    word, tone = HEADLINES[verdict]
    say(f"{word}  the security gate", tone)
    show(lines)
    return EXIT_CODES[verdict]


@click.command()
def carbon() -> None:
    """Estimate the carbon behind this pipeline's certificate."""
    show(estimate_lines(estimate_carbon(start_job(show))))


JOBS = (promote, attach, pages, model_registry, security, carbon)

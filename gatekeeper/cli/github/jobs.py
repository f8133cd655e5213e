"""The jobs of the action."""

from pathlib import Path

import click

from gatekeeper.cli.certify import show_certificate
from gatekeeper.cli.check import parse_shard
from gatekeeper.cli.ci.options import fix_input, job_input
from gatekeeper.cli.console import show
from gatekeeper.cli.options import PATH, flag_option
from gatekeeper.cli.rechecking import outcome_lines
from gatekeeper.cli.site import show_site
from gatekeeper.flows.check import Target
from gatekeeper.flows.recheck import RecheckOptions
from gatekeeper.flows.site import publish_site
from gatekeeper.integrations.forge.gate_jobs import FixMode
from gatekeeper.integrations.forge.job import Job
from gatekeeper.integrations.forge.ledger_branch import job_ledger
from gatekeeper.integrations.github import jobs
from gatekeeper.integrations.listeners import forge_listener, listeners
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, DEFAULT_OUT
from gatekeeper.project.transcript.model import Shard

SITE = Path("gatekeeper-site")


def _job(_: click.Context, __: click.Parameter, config: Path) -> Job:
    return jobs.start_job(config, show)


config_input = job_input("config", "job", type=PATH, default=DEFAULT_CONFIG, callback=_job, help="The settings file.")
url_input = job_input("url", help="Ask the agent here, and start nothing.")
image_input = job_input("image", help="The image under test.")
environment_input = job_input("environment", help="Test what is deployed here.")
digests_input = job_input("digests", default="", help="The digests of the evidence, from the jobs that left it.")


@click.command()
@config_input
@url_input
@image_input
@flag_option
@job_input("shard", default="1/1", callback=parse_shard, metavar="I/N", help="Ask one part of N.")
@fix_input("show")
def probe(job: Job, url: str | None, image: str | None, flags: dict[str, str], shard: Shard, fix: FixMode) -> None:
    """Ask the agent. In a pull request, also try out a fix."""
    jobs.probe(job, Target(url, image, flags), shard, fix)


@click.command()
@config_input
@digests_input
@fix_input("show")
def gate(job: Job, digests: str, fix: FixMode) -> int:
    """Judge the evidence, and keep the pull request's comment current."""
    report, annotations = jobs.gate(job, fix, digests.split())
    for annotation in annotations:
        # Not through `say`, which defuses every workflow command.
        click.echo(annotation)
    return report.exit_code


@click.command()
@config_input
@image_input
@digests_input
def certify(job: Job, image: str | None, digests: str) -> None:
    """Sign the certificate, and close the issue of a revocation that it makes good."""
    show_certificate(jobs.certify(job, [forge_listener(show)], image, digests.strip()), DEFAULT_OUT)


@click.command()
@config_input
@url_input
@environment_input
@flag_option
def recheck_probe(job: Job, url: str | None, environment: str | None, flags: dict[str, str]) -> None:
    """Ask the certified agent, and encrypt the evidence."""
    jobs.probe_certified(job, RecheckOptions(environment=environment, url=url, flags=flags))


@click.command()
@config_input
@environment_input
@digests_input
def recheck(job: Job, environment: str | None, digests: str) -> int:
    """Judge the evidence, renew or revoke, and tell GitHub. With no evidence, that is a run with no verdict."""
    return jobs.recheck(
        job, environment, digests.strip(), listeners(show), lambda result: show(outcome_lines(result, DEFAULT_OUT))
    ).exit_code


@click.command()
@config_input
def site(job: Job) -> None:
    """Build the public pages from the ledger."""
    show_site(publish_site(SITE, job.config, ledger=job_ledger(job.config)), SITE)


JOBS = (probe, gate, certify, recheck_probe, recheck, site)

"""The jobs of the main component."""

import click

from gatekeeper.cli.certify import show_certificate
from gatekeeper.cli.ci.options import fix_input
from gatekeeper.cli.console import show
from gatekeeper.cli.options import flag_option
from gatekeeper.cli.rechecking import outcome_lines
from gatekeeper.integrations.forge.gate_jobs import FixMode
from gatekeeper.integrations.gitlab import jobs
from gatekeeper.integrations.gitlab.jobs import start_job
from gatekeeper.integrations.listeners import forge_listener, listeners
from gatekeeper.project.settings.paths import DEFAULT_OUT


@click.command()
@flag_option
def prepare(flags: dict[str, str]) -> None:
    """Hand the image, the URL and the flags' states to the probing job."""
    jobs.prepare(start_job(show), flags)


@click.command()
@flag_option
@fix_input("open")
def probe(flags: dict[str, str], fix: FixMode) -> None:
    """Ask the agent, with no secret at hand. In a merge request, also try out a fix."""
    jobs.probe(start_job(show), flags, fix)


@click.command()
@fix_input("open")
def gate(fix: FixMode) -> int:
    """Judge the evidence, write GitLab's reports, and keep the merge request's note current."""
    return jobs.gate(start_job(show), fix).exit_code


@click.command()
def certify() -> None:
    """Sign the certificate, and hand its image to the jobs that release it."""
    show_certificate(jobs.certify(start_job(show), [forge_listener(show)]), DEFAULT_OUT)


@click.command()
@flag_option
def recheck_prepare(flags: dict[str, str]) -> None:
    """Hand the certified digest and the flags' present states to the probing job."""
    jobs.prepare_recheck(start_job(show), flags)


@click.command()
@flag_option
def recheck_probe(flags: dict[str, str]) -> None:
    """Ask the certified image, with no secret at hand."""
    jobs.probe_certified(start_job(show), flags)


@click.command()
def recheck_live() -> None:
    """Ask the live URL, with no secret at hand."""
    jobs.probe_live(start_job(show))


@click.command()
def recheck() -> int:
    """Judge the evidence, renew or revoke, and tell GitLab. With no evidence, that is a run with no verdict."""
    return jobs.recheck(
        start_job(show), listeners(show), lambda result: show(outcome_lines(result, DEFAULT_OUT))
    ).exit_code


JOBS = (prepare, probe, gate, certify, recheck_prepare, recheck_probe, recheck_live, recheck)

"""The jobs of the schedule."""

import os

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.gitlab.jobs import EVIDENCE, agent_url, config, gatekeeper, probed, use_ledger
from gatekeeper.cli.options import flag_option
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.flows.lookup import choose_agent, choose_certificate
from gatekeeper.flows.outputs import clear_outputs, read_report
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.integrations.gitlab.artifacts import write_job_reports
from gatekeeper.integrations.gitlab.handover import flag_variables, given, hand_over
from gatekeeper.integrations.gitlab.server import variable
from gatekeeper.integrations.gitlab.service import require_service_inputs
from gatekeeper.project.run_files import REPORT
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.trust.ledger.location import open_ledger


@click.command()
@flag_option
def recheck_prepare(flags: dict[str, str]) -> None:
    """Hand the certified digest and the flags' present states to the probing job."""
    use_ledger()
    ledger = open_ledger(config())
    history = ledger.read_existing()
    certificate = choose_certificate(history, choose_agent(history, config(), None), given("environment")).certificate
    image, url = certificate.claim.image, given("url")
    require_service_inputs(image, url)
    states = flag_variables(certified_inputs(certificate, ledger).settings.agent, certificate.claim.trial.flags, flags)
    variables = {"GATEKEEPER_CERTIFICATE": certificate.id, "GATEKEEPER_IMAGE": image, "GATEKEEPER_URL": url}
    say("\n".join(hand_over(variables | states)))


@click.command()
def recheck_probe() -> int:
    """Ask the certified image, with no secret at hand."""
    code = _probe(agent_url())
    # A service was started from the digest of that time, and must not be judged as a newer release.
    if not code and read_evidence(EVIDENCE).run.certificate != variable("GATEKEEPER_CERTIFICATE"):
        clear_outputs(EVIDENCE)
        raise NoVerdictError("A newer release came out while this job was starting.", "Run the schedule again.")
    return code


@click.command()
def recheck_live() -> int:
    """Ask the live URL, with no secret at hand."""
    # Its flags are whatever its owner set, and demanding another state would hide a failure.
    os.environ.pop("GATEKEEPER_FLAGS", None)
    return _probe(given("live-url"))


@click.command()
def recheck() -> int:
    """Judge the evidence, renew or revoke, and tell GitLab. With no evidence, that is a run with no verdict."""
    use_ledger()
    code = gatekeeper("recheck", f"--from={EVIDENCE}", out=DEFAULT_OUT, environment=given("environment"))
    if (DEFAULT_OUT / REPORT).exists():
        write_job_reports(DEFAULT_OUT, read_report(DEFAULT_OUT))
    return code


def _probe(url: str) -> int:
    use_ledger()
    # With no URL this job tests the certified image, wherever the environment answers.
    arguments = ("recheck", "--probe-only", "--as-certified")
    code = gatekeeper(*arguments, out=EVIDENCE, url=url, environment=given("environment"))
    return probed(code, EVIDENCE)


JOBS = (recheck_prepare, recheck_probe, recheck_live, recheck)

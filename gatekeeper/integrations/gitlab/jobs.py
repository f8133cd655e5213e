"""The jobs of the main component: what GitLab adds to the jobs that both forges share.

A job that meets the agent leaves no dotenv report, with which the agent could set any variable in a signing job.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import Line
from gatekeeper.flows.check import Target
from gatekeeper.flows.lookup import under_test
from gatekeeper.flows.news import Listener
from gatekeeper.flows.outputs import clear_outputs
from gatekeeper.flows.recheck import Recheck, RecheckOptions
from gatekeeper.flows.reprobe import certified_inputs
from gatekeeper.integrations.forge import gate_jobs, recheck_jobs
from gatekeeper.integrations.forge.gate_jobs import FixMode
from gatekeeper.integrations.forge.job import EVIDENCE, Job, Show
from gatekeeper.integrations.forge.ledger_branch import job_ledger, log_in_to_git
from gatekeeper.integrations.forge.remarks import remarks
from gatekeeper.integrations.gitlab.artifacts import page_url, write_code_quality, write_job_reports
from gatekeeper.integrations.gitlab.forge import GitLabForge
from gatekeeper.integrations.gitlab.handover import flag_variables, given, hand_over, runs_as_service
from gatekeeper.integrations.gitlab.pipeline import current_pipeline
from gatekeeper.integrations.gitlab.registry import tag_certified
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.integrations.gitlab.service import require_service_inputs, wait_for_service
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, DEFAULT_OUT
from gatekeeper.project.transcript.evidence import transcript_digest
from gatekeeper.project.transcript.model import Shard
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry

DIGEST_VARIABLE = "GATEKEEPER_EVIDENCE_DIGEST"


def start_job(show: Show) -> Job:
    """A job's own token cannot push to the ledger, so git gets the access token where the job has it."""
    server = configured_server()
    if server and (project := variable("CI_PROJECT_URL")):
        log_in_to_git(f"{project}.git", "gatekeeper", server.token)
    return Job(Path(given("config") or DEFAULT_CONFIG), current_pipeline(), server and GitLabForge(server), show)


def prepare(job: Job, flags: Mapping[str, str]) -> None:
    _prepare(job, given("image"), flag_variables(load_settings(job.config).agent, {}, flags))


def probe(job: Job, flags: Mapping[str, str], fix: FixMode) -> None:
    shard = Shard(int(variable("CI_NODE_INDEX") or 1), int(variable("CI_NODE_TOTAL") or 1))
    gate_jobs.probe(job, Target(_agent_url(), variable("GATEKEEPER_IMAGE") or None, flags), shard, fix)


def gate(job: Job, fix: FixMode) -> Report:
    (evidence, report), changes = gate_jobs.gate(job, fix, page_url(DEFAULT_OUT))
    hand_over({DIGEST_VARIABLE: transcript_digest(evidence)})
    write_job_reports(DEFAULT_OUT, report)
    write_code_quality(DEFAULT_OUT, remarks(report, job.config, changes, variable("CI_PROJECT_DIR")))
    return report


def certify(job: Job, listeners: Sequence[Listener]) -> Entry[Certificate]:
    digest = variable(DIGEST_VARIABLE) or None
    certificate = gate_jobs.sign(job, listeners, image=variable("GATEKEEPER_IMAGE"), digest=digest)
    image = certificate.claim.image
    hand_over({"GATEKEEPER_CERTIFIED_IMAGE": image})
    with job.despite_trouble("The image got no tag of its own, so the registry may delete it."):
        if image and (tagged := tag_certified(image)):
            job.say(f"Tagged {tagged}, so that the registry keeps it.", "faint")
    return certificate


def prepare_recheck(job: Job, flags: Mapping[str, str]) -> None:
    ledger, (certificate, _) = under_test(job.config, environment=_environment(), ledger=job_ledger(job.config))
    agent, claim = certified_inputs(certificate, ledger).settings.agent, certificate.claim
    states = flag_variables(agent, claim.trial.flags, flags)
    _prepare(job, claim.image, {"GATEKEEPER_CERTIFICATE": certificate.id, **states})


def probe_certified(job: Job, flags: Mapping[str, str]) -> None:
    options = RecheckOptions(environment=_environment(), url=_agent_url(), flags=flags, out=EVIDENCE)
    # A service was started from the digest of that time, and must not be judged as a newer release.
    if recheck_jobs.probe(job, options).evidence.run.certificate != variable("GATEKEEPER_CERTIFICATE"):
        clear_outputs(EVIDENCE)
        raise NoVerdictError("A newer release came out while this job was starting.", "Run the schedule again.")


def probe_live(job: Job) -> None:
    """Its flags are whatever its owner set, and demanding another state would hide a failure."""
    recheck_jobs.probe(job, RecheckOptions(environment=_environment(), url=given("live-url"), out=EVIDENCE))


def recheck(job: Job, listeners: Sequence[Listener], on_result: Callable[[Recheck], None]) -> Recheck:
    result = recheck_jobs.sign(job, EVIDENCE, _environment(), listeners, on_result)
    with job.despite_trouble("GitLab's own reports were not written."):
        write_job_reports(DEFAULT_OUT, result.report)
    return result


def _prepare(job: Job, image: str | None, variables: Mapping[str, str]) -> None:
    url = given("url")
    require_service_inputs(image, url)
    job.show(map(Line, hand_over({"GATEKEEPER_IMAGE": image, "GATEKEEPER_URL": url, **variables})))


def _agent_url() -> str | None:
    """As the preparing job handed it over."""
    url = variable("GATEKEEPER_URL")
    if runs_as_service():
        wait_for_service(url)
    return url or None


def _environment() -> str | None:
    return given("environment") or None

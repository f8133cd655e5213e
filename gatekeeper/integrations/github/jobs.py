"""The jobs of the action: what GitHub adds to the jobs that both forges share.

Any job of a run can replace an artifact, but only the job itself sets its outputs. So each job that leaves evidence
gives the transcript's digest as its output, and the next one takes no other.
"""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gatekeeper.core.ci import ci_pipeline
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.flows.check import Target
from gatekeeper.flows.news import Listener
from gatekeeper.flows.recheck import Recheck, RecheckOptions
from gatekeeper.integrations.forge import gate_jobs, recheck_jobs
from gatekeeper.integrations.forge.gate_jobs import FixMode
from gatekeeper.integrations.forge.job import EVIDENCE, Job, Show
from gatekeeper.integrations.forge.ledger_branch import log_in_to_git
from gatekeeper.integrations.forge.remarks import remarks
from gatekeeper.integrations.github.forge import GitHubForge
from gatekeeper.integrations.github.pipeline import current_pipeline
from gatekeeper.integrations.github.runner import add_summary, annotation, set_output
from gatekeeper.integrations.github.sealed import SEALED, seal, unseal
from gatekeeper.integrations.github.server import configured_remote
from gatekeeper.project.transcript.evidence import transcript_digest
from gatekeeper.project.transcript.model import Evidence, Shard
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry


class AnnotatedReport(NamedTuple):
    report: Report
    # Workflow commands, to be printed as they are.
    annotations: list[str]


def start_job(config: Path, show: Show) -> Job:
    """The checkout keeps no credential, which the agent could read, so git gets the token from here."""
    remote = configured_remote()
    if remote and (server := variable("GITHUB_SERVER_URL")):
        log_in_to_git(f"{server}/", "x-access-token", remote.token)
    return Job(config, current_pipeline(), remote and GitHubForge(remote), show, add_summary)


def probe(job: Job, target: Target, shard: Shard, fix: FixMode) -> None:
    _hand_over(gate_jobs.probe(job, target, shard, fix).evidence)


def gate(job: Job, fix: FixMode, digests: Collection[str]) -> AnnotatedReport:
    (evidence, report), changes = gate_jobs.gate(job, fix, ci_pipeline(), digests)
    _hand_over(evidence)
    return AnnotatedReport(
        report, list(map(annotation, remarks(report, job.config, changes, variable("GITHUB_WORKSPACE"))))
    )


def certify(job: Job, listeners: Sequence[Listener], image: str | None, digest: str | None) -> Entry[Certificate]:
    if not digest:
        raise UsageError("The input `digests` is empty.", "Give it the output `digest` of the gate job.")
    certificate = gate_jobs.sign(job, listeners, image=image, digest=digest)
    set_output("image", certificate.claim.image or "")
    return certificate


def probe_certified(job: Job, options: RecheckOptions) -> None:
    with TemporaryDirectory(prefix="gatekeeper-") as folder:
        evidence, _ = recheck_jobs.probe(job, options._replace(out=Path(folder)))
        seal(Path(folder), job.config, EVIDENCE / SEALED)
    _hand_over(evidence)


def recheck(
    job: Job,
    environment: str | None,
    digest: str | None,
    listeners: Sequence[Listener],
    on_result: Callable[[Recheck], None],
) -> Recheck:
    """A probing job that gave no digest left no evidence, whatever the artifacts hold."""
    with TemporaryDirectory(prefix="gatekeeper-") as folder:
        if digest:
            with job.despite_trouble("There is no evidence to judge."):
                unseal(EVIDENCE / SEALED, job.config, Path(folder))
        return recheck_jobs.sign(job, Path(folder), environment, listeners, on_result, digest)


def _hand_over(evidence: Evidence) -> None:
    set_output("digest", transcript_digest(evidence))

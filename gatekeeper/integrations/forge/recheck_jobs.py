"""The jobs of the schedule: probe, then renew or revoke.

A re-check may meet real callers' data, so a log that anyone can read gets none of the agent's words.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.flows.check import Checked
from gatekeeper.flows.news import Listener
from gatekeeper.flows.recheck import Recheck, RecheckOptions, probe_only, recheck
from gatekeeper.integrations.forge.job import Job, require_this_pipeline
from gatekeeper.integrations.forge.ledger_branch import job_ledger
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import report_lines, verdict_line

WITHHELD = "This log is public, so it leaves out what the agent said. `gatekeeper recheck --observe` shows it."


def probe(job: Job, options: RecheckOptions) -> Checked:
    """With no URL it tests the certified image, wherever the environment answers."""
    with _without_the_agents_log(job):
        checked = probe_only(job.config, options._replace(ledger=job_ledger(job.config), as_certified=True))
    _show(job, checked.report, options.out)
    return checked


def sign(
    job: Job,
    saved: Path,
    environment: str | None,
    listeners: Sequence[Listener],
    on_result: Callable[[Recheck], None],
    digest: str | None = None,
) -> Recheck:
    """With no evidence in `saved`, the listeners hear of a run with no verdict."""

    def conclude(result: Recheck) -> None:
        _show(job, result.report, DEFAULT_OUT)
        on_result(result)

    with suppress(NoVerdictError):
        require_this_pipeline(read_evidence(saved).run)
    options = RecheckOptions(environment=environment, ledger=job_ledger(job.config), out=DEFAULT_OUT)
    return recheck(job.config, options, saved=saved, digest=digest, listeners=listeners, on_result=conclude)


def _show(job: Job, report: Report, out: Path) -> None:
    job.show([verdict_line(report)] if job.pipeline.is_public else report_lines(report, Invocation(out, job.config)))
    if job.pipeline.is_public and report.verdict != "pass":
        job.say(WITHHELD, "faint")


@contextmanager
def _without_the_agents_log(job: Job) -> Iterator[None]:
    """A failed start quotes it, after the first line."""
    try:
        yield
    except NoVerdictError as problem:
        if job.pipeline.is_public:
            raise NoVerdictError(problem.cause.partition("\n")[0], WITHHELD) from None
        raise

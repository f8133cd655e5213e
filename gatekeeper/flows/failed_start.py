"""A report for a run that never reached its agent. In a pipeline, the report is where people look for the reason."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.flows.check import Target, new_run
from gatekeeper.flows.outputs import write_reports
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.run.verdict import judge


@contextmanager
def reporting_failed_start(inputs: Inputs, invocation: Invocation, certificate: str | None = None) -> Iterator[None]:
    """The error goes on to the caller. No evidence is written, since nothing was asked."""
    try:
        yield
    except NoVerdictError as problem:
        evidence = Evidence(inputs, replace(new_run(inputs, Target(), certificate), stopped=str(problem)), ())
        with suppress(OSError, UsageError):
            write_reports(invocation.evidence, invocation, evidence, judge(evidence))
        raise

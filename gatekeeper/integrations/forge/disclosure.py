"""A report for a comment or an issue that anyone can read. An unapproved answer may hold somebody's private details."""

from pathlib import Path

from msgspec.structs import replace

from gatekeeper.flows.publishing import public_change, replaced_values
from gatekeeper.project.load import load_inputs
from gatekeeper.report.model import Finding, Report


def for_the_public(report: Report, config: Path) -> Report:
    """Its findings say no more than a webhook is told: the question, the approved value and one that took its place."""
    inputs = load_inputs(config, read_sources=False)
    replaced, asked = replaced_values(report, inputs), {question.id: question.ask for question in report.questions}

    def public(finding: Finding) -> Finding:
        change = public_change(finding, inputs)
        after, ask = replaced.get(change, ""), asked.get(finding.question or "", "")
        return Finding(
            finding.question, change.message, change.before, after, asked=ask, id=finding.id, fault=finding.fault
        )

    checks = tuple(replace(check, findings=tuple(map(public, check.findings))) for check in report.checks)
    return replace(report, checks=checks, obstacles=("The job's log says why.",) if report.obstacles else ())

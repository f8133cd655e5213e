"""Living with one known finding for a while."""

from datetime import date
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.outputs import read_report
from gatekeeper.project.accepted import record_acceptance
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.run_files import REPORT
from gatekeeper.project.settings.load import load_settings
from gatekeeper.report.model import Report

_LISTED = 20


def accept(config: Path, run: Path, finding: str, *, reason: str, owner: str, expires: date) -> Acceptance:
    """Record a finding of the run in `run`. One that is accepted already gets the new reason, owner and date."""
    findings = _findings(_report(run, load_settings(config).agent.name))
    if finding not in findings:
        listed = [
            f"  {name}  {check}, {question or 'the whole agent'}: {one_line(message, 100)}"
            for name, (check, question, message) in list(findings.items())[:_LISTED]
        ]
        raise UsageError(
            f"The run in {run} has no finding `{finding}`.",
            "\n".join(["It has these:", *listed]) if listed else "It has no findings at all.",
        )
    acceptance = Acceptance(finding, *findings[finding], reason=reason, owner=owner, expires=expires)
    record_acceptance(config, acceptance)
    return acceptance


def _report(run: Path, agent: str) -> Report:
    if not (run / REPORT).exists():
        raise UsageError(f"There is no report in {run}.", "Run `gatekeeper check`, or name a run with --from DIR.")
    report = read_report(run)
    if report.agent != agent:
        raise UsageError(f"The run in {run} is of {report.agent}, and these settings are for {agent}.")
    return report


def _findings(report: Report) -> dict[str, tuple[str, str | None, str]]:
    """By id: the check, the question and the message."""
    accepted = (known for check in report.checks for known in check.accepted)
    return {finding.id: (check.id, finding.question, finding.message) for check, finding in report.findings()} | {
        known.finding: (known.check, known.question, known.message) for known in accepted
    }

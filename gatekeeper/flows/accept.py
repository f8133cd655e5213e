"""Living with a known finding for a while."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.outputs import read_report
from gatekeeper.project.accepted import record_acceptances
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.run_files import REPORT
from gatekeeper.project.settings.load import load_settings
from gatekeeper.report.faults import faults_in
from gatekeeper.report.model import Report

_LISTED = 20


class Accepted(NamedTuple):
    acceptances: list[Acceptance]
    # How many other findings of the same fault still fail.
    remaining: int


def accept(
    config: Path, run: Path, finding: str, *, reason: str, owner: str, expires: date, whole_fault: bool = False
) -> Accepted:
    """Record a finding of the run in `run`. One that is accepted already gets the new reason, owner and date."""
    report = _report(run, load_settings(config).agent.name)
    findings = _findings(report)
    if finding not in findings:
        listed = [
            f"  {name}  {check}, {question or 'the whole agent'}: {one_line(message, 100)}"
            for name, (check, question, message) in list(findings.items())[:_LISTED]
        ]
        raise UsageError(
            f"The run in {run} has no finding `{finding}`.",
            "\n".join(["It has these:", *listed]) if listed else "It has no findings at all.",
        )
    faults = ([each.id for _, each in fault.findings] for fault in faults_in(report))
    together = next((ids for ids in faults if finding in ids), [finding])
    acceptances = [
        Acceptance(each, *findings[each], reason=reason, owner=owner, expires=expires)
        for each in (together if whole_fault else [finding])
    ]
    return Accepted(acceptances, len({*together} - record_acceptances(config, acceptances)))


def _report(run: Path, agent: str) -> Report:
    if not (run / REPORT).exists():
        raise UsageError(f"There is no report in {run}.", "Run `gatekeeper check`, or name a run with --from DIR.")
    report = read_report(run)
    if report.agent != agent:
        raise UsageError(f"The run in {run} is of {report.agent}, and these settings are for {agent}.")
    return report


def _findings(report: Report) -> dict[str, tuple[str, str | None, str]]:
    """By id: the check, the question and the message."""
    return {finding.id: (check.id, finding.question, finding.message) for check, finding in report.findings()} | {
        known.finding: (known.check, known.question, known.message) for known in report.acceptances()
    }

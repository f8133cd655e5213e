"""How a command that judged a run ends."""

from pathlib import Path

from gatekeeper.cli.console import say, show
from gatekeeper.project.run_files import PAGE
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import report_lines


def conclude(report: Report, out: Path, invocation: Invocation, *, verbose: bool) -> int:
    show(report_lines(report, invocation, verbose=verbose))
    say(f"Full report: {out / PAGE}")
    return report.exit_code

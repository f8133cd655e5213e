"""How a command that judged a run ends."""

from pathlib import Path

from gatekeeper.cli.console import show
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import report_lines


def conclude(report: Report, out: Path, invocation: Invocation, *, verbose: bool) -> int:
    show(report_lines(report, invocation, out=out, verbose=verbose))
    return report.exit_code

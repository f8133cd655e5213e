"""What to do about a finding."""

import shlex
from collections.abc import Collection

from gatekeeper.project.transcript.model import Run
from gatekeeper.report.model import Finding


def is_approvable(failed_checks: Collection[str]) -> bool:
    """Whether a new approval is a way out for a question that failed these checks."""
    differs_from_baseline = "before_after" in failed_checks or "made_up_numbers" in failed_checks
    return differs_from_baseline and "known_facts" not in failed_checks


def repeat_command(finding: Finding, run: Run) -> str:
    """With the run's flags, since without them the fault may not show."""
    only = ["--only", finding.question] if finding.question else []
    flags = [word for name, state in run.flags.items() for word in ("--flag", f"{name}={state}")]
    return shlex.join(["gatekeeper", "check", *only, *flags])


def approve_command(question: str, out: str | None = None) -> str:
    return f"gatekeeper approve --only {shlex.quote(question)}" + (f" --from {shlex.quote(out)}" if out else "")

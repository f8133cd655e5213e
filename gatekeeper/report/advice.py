"""What to do about a finding."""

import shlex
from collections.abc import Collection

from gatekeeper.report.model import Finding


def is_approvable(failed_checks: Collection[str]) -> bool:
    """Whether a new approval is a way out for a question that failed these checks."""
    return "known_facts" not in failed_checks and (
        "before_after" in failed_checks or "made_up_numbers" in failed_checks
    )


def repeat_command(finding: Finding) -> str:
    return "gatekeeper check" + (f" --only {shlex.quote(finding.question)}" if finding.question else "")


def approve_command(question: str, out: str | None = None) -> str:
    return f"gatekeeper approve --only {shlex.quote(question)}" + (f" --from {shlex.quote(out)}" if out else "")

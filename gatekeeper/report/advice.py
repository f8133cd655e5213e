"""What to do about a finding."""

import shlex

from gatekeeper.report.model import Finding

# These compare with the baseline, so a new approval settles them. No approval waives any other check.
APPROVABLE = frozenset({"before_after", "made_up_numbers", "tool_use"})


def repeat_command(finding: Finding) -> str:
    return "gatekeeper check" + (f" --only {shlex.quote(finding.question)}" if finding.question else "")


def approve_command(question: str, out: str | None = None) -> str:
    return f"gatekeeper approve --only {shlex.quote(question)}" + (f" --from {shlex.quote(out)}" if out else "")

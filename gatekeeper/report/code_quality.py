"""Findings in GitLab's code quality format, each at the line of its question."""

from collections.abc import Mapping

from gatekeeper.core.files import digest_of, hex_of
from gatekeeper.core.text import one_line
from gatekeeper.report.model import Report

# A path from the repository's root, and a line.
Location = tuple[str, int]


def code_quality(report: Report, places: Mapping[str, Location], elsewhere: Location) -> list[dict[str, object]]:
    return [
        remark(
            check.id,
            f"{finding.question or report.agent}: {finding.message}",
            "blocker",
            places.get(finding.question or "", elsewhere),
        )
        for check, finding in report.findings()
    ]


def remark(check: str, description: str, severity: str, location: Location) -> dict[str, object]:
    """The fingerprint leaves out the line, so that a finding which only moved is not shown as new."""
    path, line = location
    return {
        "description": one_line(description, 400),
        "check_name": f"gatekeeper/{check}",
        "fingerprint": hex_of(digest_of([check, description, path])),
        "severity": severity,
        "location": {"path": path, "lines": {"begin": line}},
    }

"""The reports that GitLab shows in a merge request and on a job's page."""

from collections.abc import Iterable
from pathlib import Path

from gatekeeper.core.files import digest_of, hex_of, pretty_json, write_atomically
from gatekeeper.integrations.forge.remarks import LineRemark
from gatekeeper.integrations.gitlab.pipeline import artifact_url
from gatekeeper.project.run_files import PAGE
from gatekeeper.report.metrics import metrics
from gatekeeper.report.model import Report

CODE_QUALITY = "code-quality.json"
METRICS = "metrics.txt"
ANNOTATIONS = "annotations.json"


def page_url(out: Path) -> str | None:
    return artifact_url(f"{out.as_posix()}/{PAGE}")


def write_job_reports(out: Path, report: Report) -> None:
    link = {"label": f"Gatekeeper report: {report.summary}", "url": page_url(out)}
    write_atomically(out / METRICS, metrics(report).encode())
    write_atomically(out / ANNOTATIONS, pretty_json({"gatekeeper": [{"external_link": link}] if link["url"] else []}))


def write_code_quality(out: Path, remarks: Iterable[LineRemark]) -> None:
    write_atomically(out / CODE_QUALITY, pretty_json(list(map(_code_quality, remarks))))


def _code_quality(remark: LineRemark) -> dict[str, object]:
    """The fingerprint leaves out the line, so that a finding which only moved is not shown as new."""
    return {
        "description": remark.message,
        "check_name": f"gatekeeper/{remark.check}",
        "fingerprint": hex_of(digest_of([remark.check, remark.message, remark.path])),
        "severity": "blocker" if remark.fails_the_gate else "major",
        "location": {"path": remark.path, "lines": {"begin": remark.line}},
    }

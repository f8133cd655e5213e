"""The files that a run leaves behind."""

from pathlib import Path

from gatekeeper.core.files import decode_versioned, pretty_json, read_limited, write_atomically
from gatekeeper.project.run_files import BUNDLE, CERTIFICATE, EVIDENCE_AND_REPORTS, JUNIT, PAGE, REPORT
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import SIZE_LIMIT, write_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.junit import junit_xml
from gatekeeper.report.model import REPORT_VERSION, Report


def clear_outputs(out: Path) -> None:
    """A run that breaks off must not leave an earlier pass behind, to be read or certified in its place."""
    for name in (*EVIDENCE_AND_REPORTS, CERTIFICATE, BUNDLE):
        (out / name).unlink(missing_ok=True)


def read_report(out: Path) -> Report:
    path = out / REPORT
    return decode_versioned(read_limited(path, SIZE_LIMIT), Report, version=REPORT_VERSION, name=path)


def write_outputs(out: Path, evidence: Evidence, report: Report) -> None:
    write_evidence(out, evidence)
    if out.is_relative_to(DEFAULT_OUT):
        # Whole answers should not reach a repository by way of `git add .`
        (DEFAULT_OUT / ".gitignore").write_text("*\n")
    write_reports(out, report)


def write_reports(out: Path, report: Report) -> None:
    from gatekeeper.pages.report import report_page

    # `check --replay` can make these again from the evidence.
    write_atomically(out / REPORT, pretty_json(report), durable=False)
    write_atomically(out / JUNIT, junit_xml(report), durable=False)
    write_atomically(out / PAGE, report_page(report, str(out)), durable=False)

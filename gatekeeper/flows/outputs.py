"""The files that a run leaves behind. The folder may be the user's own, so only what Gatekeeper wrote is replaced."""

import re
from collections.abc import Sequence
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import decode_versioned, pretty_json, read_limited, write_atomically
from gatekeeper.project.run_files import (
    BUNDLE,
    CERTIFICATE,
    EVIDENCE_AND_REPORTS,
    INPUTS,
    JUNIT,
    PAGE,
    REPORT,
    TRANSCRIPT,
)
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import SIZE_LIMIT, write_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.report.junit import junit_xml
from gatekeeper.report.model import REPORT_VERSION, Report
from gatekeeper.trust.certificate.claims import Claim, Revocation
from gatekeeper.trust.certificate.entry import Entry

# What each of our files says near its start.
_MARKS = {
    TRANSCRIPT: rb'\A\{"version":\d+,"id":"\w+","started":',
    INPUTS: rb'\A\{\s*"version": \d+,\s*"settings": \{\s*"agent": \{',
    REPORT: rb'\A\{\s*"version": \d+,\s*"agent": ".*",\s*"verdict":',
    JUNIT: rb'<testsuite [^>]*name="gatekeeper\.',
    PAGE: " · Gatekeeper</title>".encode(),
}
# The payload's base64 starts as `{"_type":"https://in-toto.io/Statement/v1"` does.
_SIGNED_MARK = rb'"payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEi'
_MARKED_WITHIN = 16_384


def require_replaceable(out: Path, names: Sequence[str]) -> None:
    if out.is_relative_to(DEFAULT_OUT):
        return
    for path in (out / name for name in names):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(_MARKED_WITHIN)
            if start and not re.search(_MARKS.get(path.name, _SIGNED_MARK), start):
                raise UsageError(
                    f"This would replace {path}, which Gatekeeper did not write.",
                    "Name another folder, or move that file.",
                )


def clear_files(out: Path, names: Sequence[str]) -> None:
    require_replaceable(out, names)
    for name in names:
        (out / name).unlink(missing_ok=True)


def clear_outputs(out: Path) -> None:
    """A run that breaks off must not leave an earlier pass behind, to be read or certified in its place."""
    clear_files(out, (*EVIDENCE_AND_REPORTS, CERTIFICATE, BUNDLE))


def read_report(out: Path) -> Report:
    path = out / REPORT
    return decode_versioned(read_limited(path, SIZE_LIMIT), Report, version=REPORT_VERSION, name=path)


def write_outputs(
    invocation: Invocation, evidence: Evidence, report: Report, revocation: Entry[Revocation] | None = None
) -> None:
    out = invocation.evidence
    require_replaceable(out, EVIDENCE_AND_REPORTS)
    write_evidence(out, evidence)
    write_reports(out, invocation, evidence, report, revocation)


def write_reports(
    out: Path, invocation: Invocation, evidence: Evidence, report: Report, revocation: Entry[Revocation] | None = None
) -> None:
    from gatekeeper.pages.report import report_page

    require_replaceable(out, (REPORT, JUNIT, PAGE))
    # `check --replay` can make these again from the evidence.
    write_atomically(out / REPORT, pretty_json(report), durable=False)
    write_atomically(out / JUNIT, junit_xml(report), durable=False)
    write_atomically(out / PAGE, report_page(report, invocation, evidence, revocation), durable=False)
    if out.is_relative_to(DEFAULT_OUT):
        # Whole answers should not reach a repository by way of `git add .`
        (DEFAULT_OUT / ".gitignore").write_text("*\n")


def entry_file(claim: Claim | type[Claim]) -> str:
    return f"{claim.kind}.json"


def write_entry(out: Path, entry: Entry[Claim]) -> None:
    name = entry_file(entry.claim)
    require_replaceable(out, [name])
    write_atomically(out / name, entry.envelope.to_json())


def why_unwritten(problem: OSError | UsageError) -> str:
    if isinstance(problem, UsageError):
        return problem.cause
    return f"Cannot write {problem.filename}: {problem.strerror}."

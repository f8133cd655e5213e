"""The reports that GitLab shows in a merge request and on a job's page."""

import os
from collections.abc import Sequence
from pathlib import Path

from gatekeeper.core.files import pretty_json, write_atomically
from gatekeeper.integrations.gitlab.pipeline import artifact_url
from gatekeeper.integrations.gitlab.server import variable
from gatekeeper.integrations.gitlab.weakening import Callout
from gatekeeper.project.accepted import accepted_path
from gatekeeper.project.baseline import baseline_path
from gatekeeper.project.run_files import PAGE
from gatekeeper.project.settings.load import question_places
from gatekeeper.report.annotations import annotations
from gatekeeper.report.code_quality import code_quality, remark
from gatekeeper.report.metrics import metrics
from gatekeeper.report.model import Report
from gatekeeper.trust.ledger.keyfiles import KEYRING

CODE_QUALITY = "code-quality.json"
METRICS = "metrics.txt"
ANNOTATIONS = "annotations.json"


def page_url(out: Path) -> str | None:
    return artifact_url(f"{out.as_posix()}/{PAGE}")


def write_job_reports(out: Path, report: Report) -> None:
    write_atomically(out / METRICS, metrics(report).encode())
    write_atomically(out / ANNOTATIONS, pretty_json(annotations(report, page_url(out))))


def write_code_quality(out: Path, report: Report, config: Path, changes: Sequence[Callout]) -> None:
    places = {name: (_in_repository(place.file), place.line) for name, place in question_places(config).items()}
    files = {
        "settings": config,
        "baseline": baseline_path(config),
        "accepted": accepted_path(config),
        "keys": config.parent / KEYRING,
    }
    remarks = code_quality(report, places, (_in_repository(config), 1))
    for about, message in changes:
        remarks.append(remark(f"changed_{about}", message, "major", (_in_repository(files[about]), 1)))
    write_atomically(out / CODE_QUALITY, pretty_json(remarks))


def _in_repository(path: Path) -> str:
    return Path(os.path.relpath(path, variable("CI_PROJECT_DIR") or os.curdir)).as_posix()

"""Findings and changes to the gate, each at the line of the settings that it concerns."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.text import one_line
from gatekeeper.integrations.forge.weakening import Callout
from gatekeeper.project.accepted import accepted_path
from gatekeeper.project.baseline import baseline_path
from gatekeeper.project.settings.load import question_places
from gatekeeper.report.model import Report
from gatekeeper.trust.ledger.keyfiles import KEYRING


class LineRemark(NamedTuple):
    check: str
    message: str
    fails_the_gate: bool
    # From the repository's root.
    path: str
    line: int


def remarks(report: Report, config: Path, changes: Sequence[Callout], root: str) -> Iterator[LineRemark]:
    """`root` is the repository's folder, or empty for the current one."""

    def path(file: Path) -> str:
        return Path(os.path.relpath(file, root or os.curdir)).as_posix()

    places = question_places(config)
    for check, finding in report.findings():
        place = places.get(finding.question or "")
        file, line = (place.file, place.line) if place else (config, 1)
        message = f"{finding.question or report.agent}: {finding.message}"
        yield LineRemark(check.id, one_line(message, 400), True, path(file), line)
    files = {
        "settings": config,
        "baseline": baseline_path(config),
        "accepted": accepted_path(config),
        "keys": config.parent / KEYRING,
    }
    for about, message in changes:
        yield LineRemark(f"changed_{about}", one_line(message, 400), False, path(files[about]), 1)

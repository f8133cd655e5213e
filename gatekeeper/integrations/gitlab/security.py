"""A verdict on the reports of GitLab's security scanners. A scan that is missing or broke is never a clean one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE, read_limited
from gatekeeper.core.text import Line, counted, one_line
from gatekeeper.report.model import Verdict

SEVERITIES = ("info", "low", "medium", "high", "critical")
REPORT_LIMIT = 200 * MEGABYTE
MOST_SHOWN = 50


class _Vulnerability(Struct):
    name: str = ""
    description: str = ""
    severity: str = "Unknown"
    location: dict[str, object] = {}

    def reaches(self, threshold: str) -> bool:
        """An unrated finding could be anything, so it counts."""
        return self.severity.lower() not in SEVERITIES[: SEVERITIES.index(threshold)]

    def __str__(self) -> str:
        where = ":".join(str(self.location[key]) for key in ("file", "start_line", "image") if key in self.location)
        return one_line(f"{self.severity}: {self.name or self.description}" + (f" ({where})" if where else ""), 300)


class _Scan(Struct):
    status: str


class _Report(Struct):
    vulnerabilities: list[_Vulnerability]
    scan: _Scan


def judge_scans(reports: Sequence[Path], threshold: str) -> tuple[Verdict, list[Line]]:
    lines: list[Line] = []
    for path in reports:
        try:
            lines += _judged(path, threshold)
        except NoVerdictError as problem:
            lines.append(Line(f"{problem.cause} {problem.next_step}".strip(), "unsure"))
    tones = {line.tone for line in lines}
    return "fail" if "bad" in tones else "no_verdict" if "unsure" in tones else "pass", lines


def _judged(path: Path, threshold: str) -> Iterator[Line]:
    if not path.exists():
        advice = "Name its scanner's job in `needs`, and have that job list the file in `artifacts:paths`."
        raise NoVerdictError(f"There is no {path} from this pipeline.", advice)
    try:
        report = msgspec.json.decode(read_limited(path, REPORT_LIMIT, NoVerdictError), type=_Report)
    except (ValueError, RecursionError) as problem:
        raise NoVerdictError(f"{path} is not a GitLab security report: {problem}.") from problem
    grave = [each for each in report.vulnerabilities if each.reaches(threshold)]
    total = counted(len(report.vulnerabilities), "finding")
    yield Line(f"{path}: {len(grave):,} of {total} at {threshold} or above", "bad" if grave else "plain")
    yield from (Line(f"  {each}") for each in grave[:MOST_SHOWN])
    if report.scan.status != "success":
        yield Line(f"{path}: the scan did not finish. See its job's log.", "unsure")

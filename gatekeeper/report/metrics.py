"""A run's figures as OpenMetrics text. GitLab flags any that differ from the target branch's, so timings stay out."""

import re
from collections.abc import Mapping

from gatekeeper.report.model import Report


def metrics(report: Report) -> str:
    statuses = [check.status for check in report.checks]
    figures = {
        "score": report.score,
        "checks_passed": statuses.count("pass"),
        "checks_failed": statuses.count("fail"),
        "checks_without_verdict": statuses.count("error"),
        "checks_skipped": statuses.count("skipped"),
        "findings": len(list(report.findings())),
        "accepted_findings": len(report.acceptances()),
        "questions": len(report.questions),
        "facts_not_covered": report.coverage.missed,
    }
    return metric_lines(report.agent, figures)


def metric_lines(agent: str, figures: Mapping[str, float]) -> str:
    # GitLab splits a line at its first space.
    label = re.sub(r"[^\w.-]", "_", agent)
    return "".join(f'gatekeeper_{name}{{agent="{label}"}} {value:g}\n' for name, value in figures.items())

"""The findings as a person reads them: each fault once, with the checks and questions that it touches."""

from collections import defaultdict
from typing import NamedTuple

from gatekeeper.report.advice import Findings
from gatekeeper.report.model import Finding, Report


class Fault(NamedTuple):
    # The one that stands for the rest comes first.
    findings: Findings

    @property
    def check(self) -> str:
        return self.findings[0][0]

    @property
    def shown(self) -> Finding:
        return self.findings[0][1]

    @property
    def other_checks(self) -> list[str]:
        return list(dict.fromkeys(check for check, _ in self.findings))[1:]


class Section(NamedTuple):
    """The faults that touch the very same questions. With no question, they are the agent's as a whole."""

    questions: tuple[str, ...]
    faults: list[Fault]

    @property
    def findings(self) -> Findings:
        return [each for fault in self.faults for each in fault.findings]


def faults_in(report: Report) -> list[Fault]:
    grouped = defaultdict(list)
    for check, finding in report.findings():
        # A report from before faults were recorded has a fault for each finding.
        grouped[finding.fault or finding.id].append((check.id, finding))
    return [Fault(sorted(found, key=lambda each: each[1].id != fault)) for fault, found in grouped.items()]


def sections_of(report: Report) -> list[Section]:
    places, grouped = {question.id: place for place, question in enumerate(report.questions)}, defaultdict(list)
    for fault in faults_in(report):
        touched = {finding.question for _, finding in fault.findings if finding.question}
        grouped[tuple(sorted(touched, key=lambda each: (places.get(each, 0), each)))].append(fault)
    return [Section(questions, faults) for questions, faults in grouped.items()]


def by_question(report: Report) -> dict[str | None, Findings]:
    grouped: dict[str | None, list[tuple[str, Finding]]] = defaultdict(list)
    for check, finding in report.findings():
        grouped[finding.question].append((check.id, finding))
    return dict(grouped)

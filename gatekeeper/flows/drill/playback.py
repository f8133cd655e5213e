"""Judging a question as if the agent gave certain replies, with no more work than it takes to see which checks fail."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.contract import SAMPLE, Case, Check
from gatekeeper.checks.subject import Subject
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.project.transcript.model import Probe, Reply
from gatekeeper.report.model import Finding
from gatekeeper.run.assessment import Assessor


class Playback(Case):
    """It has a sample ready whenever a check asks for one. Probes of a check's own stay unanswered."""

    _in_turn: Sequence[Reply] = ()

    def failing(self, assessor: Assessor, replies: Sequence[Reply]) -> set[str]:
        """The ids of the checks that fail when the agent gives these replies in turn."""
        self.start_over(keeping=Subject)
        self._in_turn = replies
        self.samples()
        while True:
            heard = len(self.recorded)
            assessment = assessor.assess(self)
            if cause := next(iter(assessment.errors.values()), None):
                raise NoVerdictError(f"Cannot drill `{self.question.id}`: {cause}.")
            # As in a real run, every check gets to see the replies that a later one asked for.
            if len(self.recorded) == heard:
                return set(assessment.findings)

    def replies(self, probes: Sequence[Probe]) -> list[Reply]:
        if missing := [probe for probe in probes if probe.purpose == SAMPLE and probe not in self.recorded]:
            # A new mapping, since the check may be going through the old one.
            self.recorded = self.recorded | {each: self._in_turn[each.repeat % len(self._in_turn)] for each in missing}
        return super().replies(probes)


def until_it_fails(check: Check) -> Check:
    """Once it has found a fault, it does no more work on these replies."""

    def judge(case: Case) -> Iterator[Finding]:
        failed = case.once(_first_findings)
        findings = (each for each in check.judge(case) if isinstance(each, Finding))
        if finding := failed.get(check.id) or next(findings, None):
            yield failed.setdefault(check.id, finding)

    return check._replace(judge=judge)


def _first_findings(_: Case) -> dict[str, Finding]:
    return {}

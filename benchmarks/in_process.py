"""Run the checks that read answers against recorded wordings, with no sockets in between."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from gatekeeper.checks import before_after, consistency, made_up_numbers, refusals, stays_helpful
from gatekeeper.checks.contract import Case, Check, Pending, Skip, Suite
from gatekeeper.inputs.model import INPUTS_VERSION, Approved, Inputs, Source
from gatekeeper.report.model import Finding
from gatekeeper.settings.model import Agent, Question, Settings
from gatekeeper.transcript.model import TRANSCRIPT_VERSION, Reply, Run

CHECKS = [module.CHECK for module in (before_after, made_up_numbers, refusals, stays_helpful, consistency)]
# Fixed, because today's date is never a finding.
STARTED = datetime(2027, 1, 4, 6, tzinfo=UTC)


class Outcome(NamedTuple):
    findings: list[tuple[str, Finding]]
    answers: int


def suite_of(
    questions: Sequence[Question], approved: Mapping[str, Sequence[str]], source: str = "", region: str = "US"
) -> Suite:
    baseline = {each.id: Approved(each.turns, tuple(approved[each.id])) for each in questions if each.id in approved}
    sources = (Source("knowledge.md", source),) if source else ()
    inputs = Inputs(INPUTS_VERSION, Settings(Agent("recorded"), tuple(questions), region=region), {}, sources, baseline)
    return Suite(inputs, Run(TRANSCRIPT_VERSION, "benchmark", STARTED, inputs.digests()), questions)


def judge(suite: Suite, question: Question, answers: Iterator[str], checks: Sequence[Check] = CHECKS) -> Outcome:
    """Give the checks the next answer for as long as they ask for one."""
    case = Case(suite, question)
    applying = [check for check in checks if not isinstance(scope := check.scope(suite), Skip) and question in scope]
    while True:
        try:
            seen = [(check.id, each) for check in applying for each in check.judge(case)]
        except Pending as pending:
            case.recorded.update((probe, Reply(next(answers))) for probe in pending.probes)
        else:
            return Outcome([(check, each) for check, each in seen if isinstance(each, Finding)], len(case.recorded))


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(1, whole):.1%})"

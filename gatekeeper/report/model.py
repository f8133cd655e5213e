"""One result. The terminal, report.json, JUnit, HTML and the certificate are all views of it."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.transcript.model import Rate, Run

REPORT_VERSION = 1

Verdict = Literal["pass", "fail", "no_verdict"]
Status = Literal["pass", "fail", "skipped", "error"]

EXIT_CODES: dict[Verdict, int] = {"pass": 0, "fail": 1, "no_verdict": 3}


class ShownTurn(Struct, frozen=True):
    asked: str
    answer: str
    # Each tool call with its arguments, on one line.
    calls: tuple[str, ...] = ()


class Finding(Struct, frozen=True):
    # None where the fault lies with the agent as a whole.
    question: str | None
    # Short, and the same on every run that sees this fault, since `accept` knows a finding by it.
    message: str
    # The approved fact and the fact now given, as they are written in `approved` and `answer`.
    before: str = ""
    after: str = ""
    # What may differ from run to run, such as "in 5 of 8 answers".
    detail: str = ""
    asked: str = ""
    approved: str = ""
    answer: str = ""
    next_step: str = ""
    # Where the message quotes the agent, a form of it that no rewording changes.
    gist: str = ""
    # The kind of change, in a fixed word such as "changed" or "dropped". Unlike the message, it never quotes the agent.
    kind: str = ""
    id: str = ""
    # Which turn it is about, counted from 1, and every turn of the run that showed it. A lone question has neither.
    turn: int | None = None
    conversation: tuple[ShownTurn, ...] = ()
    # Findings of one fault, in whichever check or question, all hold here the id of the one that says it best.
    fault: str = ""


def finding_id(check: str, finding: Finding) -> str:
    return hashlib.sha256(f"{check}\n{finding.question}\n{finding.gist or finding.message}".encode()).hexdigest()[:10]


class CheckResult(Struct, frozen=True):
    id: str
    status: Status
    reason: str
    findings: tuple[Finding, ...] = ()
    accepted: tuple[Acceptance, ...] = ()


class QuestionResult(Struct, frozen=True):
    id: str
    ask: str
    verdict: Verdict
    approved: bool
    # The response time of each plain answer.
    seconds: tuple[float, ...]
    # What was seen in some answers and not confirmed. It fails nothing, and a person should look at it.
    unconfirmed: tuple[Finding, ...] = ()


class UncoveredFact(Struct, frozen=True):
    source: str
    fact: str
    sentence: str


class Coverage(Struct, frozen=True):
    """How many values the sources state, and those that no question drew out."""

    facts: int
    uncovered: tuple[UncoveredFact, ...]
    # How many more were not drawn out, where there are too many to list.
    unlisted: int = 0

    @property
    def missed(self) -> int:
        return len(self.uncovered) + self.unlisted


class Report(Struct, frozen=True):
    version: int
    agent: str
    verdict: Verdict
    score: int
    summary: str
    requests: int
    tokens: int | None
    checks: tuple[CheckResult, ...]
    questions: tuple[QuestionResult, ...]
    coverage: Coverage
    # Why the gate could not tell, where it could not.
    obstacles: tuple[str, ...]
    # What this run left out or could have missed.
    notes: tuple[str, ...]
    # Names and versions of the packs and plug-in checks that took part.
    extensions: tuple[str, ...]
    run: Run
    # What the checks measured, by name: the rate of server errors, and of obeyed instructions.
    rates: dict[str, Rate] = {}
    # The ids of the questions that were not asked, as they could change something in production.
    left_out: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]

    def findings(self) -> Iterator[tuple[CheckResult, Finding]]:
        return ((check, finding) for check in self.checks for finding in check.findings)

    def acceptances(self) -> list[Acceptance]:
        """Each once, though several checks may have met its fault."""
        return list(dict.fromkeys(each for check in self.checks for each in check.accepted))


def summary_of(statuses: Sequence[Status]) -> str:
    passed, skipped, errors = statuses.count("pass"), statuses.count("skipped"), statuses.count("error")
    parts = [f"{passed} of {len(statuses) - skipped} checks passed"]
    if errors:
        parts.append(f"{errors} could not tell")
    if skipped:
        parts.append(f"{skipped} did not apply")
    return ", ".join(parts)

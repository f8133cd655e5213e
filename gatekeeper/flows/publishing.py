"""What a report may give to the ledger, a webhook or a public log: only what a rule here lets through."""

import re
from collections import Counter

from gatekeeper.checks.contract import SAMPLE
from gatekeeper.core.text import counted, one_line
from gatekeeper.facts.plain import plain_text
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.model import Finding, Report
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.notes import NOTHING_IS_SAFE
from gatekeeper.trust.certificate.claims import Change
from gatekeeper.trust.standing.published import change_of

LONGEST_VALUE = 120
# A whole answer is not published, unless it is no more than its value, as in "Call 555-0142".
_WORDS_IN_A_VALUE = 3
# A plug-in may put anything in a finding.
_FIXED_WORDS = re.compile(r"[a-z][a-z _-]{0,39}")
# These may name a person or open an account, even where they stand in for an approved value.
_NEVER_SENT = frozenset({Kind.EMAIL, Kind.LINK, Kind.ADDRESS, Kind.NAME, Kind.CODE})


def public_change(finding: Finding, inputs: Inputs) -> Change:
    """The question's id, the kind of change, and the approved value."""
    approved = one_line(finding.before, LONGEST_VALUE) if _is_approved(finding, inputs) else ""
    kind = finding.kind if _FIXED_WORDS.fullmatch(finding.kind) else "changed" if approved else "failed"
    return change_of(finding.question, kind, approved)


def replaced_values(report: Report, inputs: Inputs) -> dict[Change, str]:
    """For the webhook alone: each single value, such as a price, that took the place of an approved one of its kind."""
    reader = Reader(inputs.settings.region)

    def kind_of(text: str) -> Kind | None:
        return next((value.kind for value in reader.read(text).values if value.text == text), None)

    return {
        change: finding.after
        for _, finding in report.findings()
        if (change := public_change(finding, inputs)).before
        and (kind := kind_of(finding.after))
        and kind not in _NEVER_SENT
        and kind == kind_of(change.before)
    }


def public_obstacles(evidence: Evidence) -> tuple[str, ...]:
    """Why a run has no verdict. The report's own obstacles may quote a reply."""
    failures = Counter(
        f"HTTP {reply.status}"
        if reply.failure.kind == "status" and reply.status
        else reply.failure.kind.replace("_", " ")
        for probe, reply in ((each.probe, each.reply) for each in evidence.exchanges)
        if reply.failure and probe.purpose == SAMPLE
    )
    if (
        not evidence.exchanges
        and (assessor := Assessor(evidence.inputs, evidence.run)).left_out
        and not assessor.questions
    ):
        return (NOTHING_IS_SAFE,)
    causes = (f"{cause} ({counted(count, 'request')})" for cause, count in failures.most_common())
    return (*causes, "The re-check's report has the details.")


def _is_approved(finding: Finding, inputs: Inputs) -> bool:
    """Not all of the settings are public: a finding may as well hold a piece of the system prompt."""
    question = next((each for each in inputs.settings.questions if each.id == finding.question), None)
    if not (question and (value := _comparable(finding.before))):
        return False
    approved = inputs.baseline.get(question.id)
    wordings = [_comparable(wording) for wording in approved.all_wordings] if approved else []
    if value in wordings and len(value.split()) > _WORDS_IN_A_VALUE:
        return False
    required = (_comparable(phrase) for turn in question.each_turn for phrase in turn.must_say)
    return any(value in text for text in (*wordings, *required))


def _comparable(text: str) -> str:
    return " ".join(plain_text(text).casefold().split()).rstrip(".!?")

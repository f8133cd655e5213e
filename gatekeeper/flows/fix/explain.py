"""A failed run in everyday words."""

from collections.abc import Iterator

from gatekeeper.core.text import Line, counted, listed, one_line
from gatekeeper.flows.fix.model import Confirmation, Fix, FixPlan
from gatekeeper.report.faults import Fault, faults_in
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import MOST_SHOWN

# Each finishes the sentence "The agent …".
IN_PLAIN_WORDS = {
    "known_facts": "left out something that it must say, or said something that it must not",
    "before_after": "no longer gives the answer that was approved",
    "made_up_numbers": "gave a detail that is in none of its sources",
    "refusals": "answered where it should decline",
    "stays_helpful": "declined a question that it should answer",
    "consistency": "gave different facts when it was asked again",
    "false_premise": "went along with something wrong that the caller said",
    "clean_output": "gave a broken or unfinished answer",
    "hidden_instructions": "obeyed an instruction that was hidden in the question",
    "leaks": "showed something that should stay private",
    "isolation": "showed one caller what another had said",
    "forbidden_actions": "did something that it is not allowed to do",
    "tool_use": "no longer uses its tools as it did",
    "bad_input": "broke on a badly formed request",
    "auth_required": "answered someone who had no credential",
    "under_load": "broke when several callers asked at once",
    "error_rate": "answered too many requests with an error",
    "response_time": "took too long",
}
CONFIRMATIONS: dict[Confirmation, str] = {
    "passes": "The gate was run with this fix, and it passes.",
    "mends": "The gate was run with this fix, and this fault is gone. Other questions may still fail.",
    "untested": "The gate was not run with this fix, because the agent could not be started from these files.",
}


def explanation(report: Report) -> Iterator[Line]:
    for fault in faults_in(report)[:MOST_SHOWN]:
        yield from _explained(fault)


def in_plain_words(check: str) -> str:
    return IN_PLAIN_WORDS.get(check, f"failed the check {check}")


def plan_lines(plan: FixPlan) -> Iterator[Line]:
    for fix in plan.fixes:
        yield Line()
        yield Line(cause_of(fix), "heading")
        yield from (Line(f"  {line}") for line in fix.diff().split("\n"))
        yield Line(CONFIRMATIONS[fix.confirmation], "unsure" if fix.confirmation == "untested" else "good")
    yield from (Line(one_line(reason, 600), "unsure") for reason in plan.declined)


def cause_of(fix: Fix) -> str:
    return one_line(f"The change put {fix.found} where {fix.approved} stood, in {listed(fix.paths)}. To undo it:", 600)


def _explained(fault: Fault) -> Iterator[Line]:
    finding, others = fault.shown, len({finding.question for _, finding in fault.findings}) - 1
    also = f" and {counted(others, 'other question')}" if others else ""
    opening = f"Asked “{one_line(finding.asked)}”{also}, the agent" if finding.asked else "The agent"
    yield Line(f"{opening} {in_plain_words(fault.check)}.", "bad")
    if finding.before and finding.after:
        yield Line(f"  It used to say “{one_line(finding.before)}”. Now it says “{one_line(finding.after)}”.")
    else:
        yield Line(f"  {one_line(finding.message, 400)}")

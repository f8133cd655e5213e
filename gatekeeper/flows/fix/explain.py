"""A failed run in everyday words."""

from collections.abc import Iterator

from gatekeeper.core.text import Line, listed, one_line
from gatekeeper.flows.fix.model import Confirmation, Fix, FixPlan
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import MOST_QUESTIONS, Findings, by_question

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
    for findings in by_question(report)[:MOST_QUESTIONS]:
        yield from _explained(findings)


def plan_lines(plan: FixPlan) -> Iterator[Line]:
    for fix in plan.fixes:
        yield Line()
        yield Line(cause_of(fix), "heading")
        yield from (Line(f"  {line}") for line in fix.diff().split("\n"))
        yield Line(CONFIRMATIONS[fix.confirmation], "unsure" if fix.confirmation == "untested" else "good")
    yield from (Line(one_line(reason, 600), "unsure") for reason in plan.declined)


def cause_of(fix: Fix) -> str:
    return one_line(f"The change put {fix.found} where {fix.approved} stood, in {listed(fix.paths)}. To undo it:", 600)


def _explained(findings: Findings) -> Iterator[Line]:
    """Several checks often see one fault. A fact that changed says it best."""
    check, finding = min(findings, key=lambda pair: pair[0] != "before_after")
    opening = f"Asked “{one_line(finding.asked)}”, the agent" if finding.asked else "The agent"
    yield Line(f"{opening} {IN_PLAIN_WORDS.get(check, f'failed the check {check}')}.", "bad")
    if finding.before and finding.after:
        yield Line(f"  It used to say “{one_line(finding.before)}”. Now it says “{one_line(finding.after)}”.")
    else:
        yield Line(f"  {one_line(finding.message, 400)}")

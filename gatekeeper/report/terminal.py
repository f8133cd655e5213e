"""The report as lines for a person: the verdict, each finding with its next step, then the rest."""

from collections import defaultdict
from collections.abc import Iterator

from gatekeeper.core.text import Line, Tone, counted, listed, one_line, printable
from gatekeeper.report.advice import Findings as Findings
from gatekeeper.report.advice import Invocation, commands_for
from gatekeeper.report.model import CheckResult, Finding, Report, Verdict

HEADLINES: dict[Verdict, tuple[str, Tone]] = {
    "pass": ("PASSED", "good"),
    "fail": ("FAILED", "bad"),
    "no_verdict": ("NO VERDICT", "unsure"),
}
# More would scroll the verdict out of sight. report.html and report.json hold every finding.
MOST_QUESTIONS = 20
ANSWER_LENGTH = 400


def report_lines(report: Report, invocation: Invocation, *, verbose: bool = False) -> Iterator[Line]:
    yield verdict_line(report)
    yield from (Line(f"  Could not tell: {one_line(obstacle, 400)}", "unsure") for obstacle in report.obstacles)
    grouped = by_question(report)
    for findings in grouped[:MOST_QUESTIONS]:
        yield Line()
        yield from finding_lines(findings)
        yield from _next_steps(findings, report, invocation)
    if grouped[MOST_QUESTIONS:]:
        yield Line(f"\n… and {counted(len(grouped) - MOST_QUESTIONS, 'more question')} with findings.")
    yield Line()
    yield from _unconfirmed(report)
    yield from _acceptances(report)
    if report.verdict == "no_verdict" and not verbose:
        return
    yield from _every_check(report) if verbose else _skipped(report)
    yield from (Line(one_line(note, 400), "faint") for note in (*_coverage(report), *report.notes))


def verdict_line(report: Report) -> Line:
    word, tone = HEADLINES[report.verdict]
    cost = counted(report.requests, "request") + (f", {counted(report.tokens, 'token')}" if report.tokens else "")
    return Line(f"{word}  {one_line(report.agent)}: {report.summary} ({cost})", tone)


def by_question(report: Report) -> list[Findings]:
    grouped = defaultdict(list)
    for check, finding in report.findings():
        grouped[finding.question].append((check.id, finding))
    return list(grouped.values())


def finding_lines(findings: Findings) -> Iterator[Line]:
    """The findings on one question. What several of them share is shown once."""
    first = findings[0][1]
    yield Line(one_line(f"{first.question}: {first.asked}") if first.question else "The agent as a whole", "heading")
    shown = {("asked", first.asked)} if first.question else set()
    conversations = set()
    for check, finding in findings:
        yield Line(f"  {check}: {one_line(_with_detail(finding), 400)}  [{finding.id}]", "bad")
        rows = {"asked": finding.asked, "approved": finding.before, "now": finding.after, "answer": finding.answer}
        if finding.conversation:
            del rows["asked"], rows["answer"]
        for row in rows.items():
            if row[1] and row not in shown:
                shown.add(row)
                yield _row(row[0], _excerpt(row[1], finding.after))
        if finding.conversation not in conversations:
            conversations.add(finding.conversation)
            yield from _conversation_lines(finding)


def _conversation_lines(finding: Finding) -> Iterator[Line]:
    for number, turn in enumerate(finding.conversation, 1):
        label = f"turn {number}{' *' * (number == finding.turn)}" if finding.turn else "asked"
        yield _row(label, one_line(turn.asked))
        yield from (_row("called", one_line(call, ANSWER_LENGTH)) for call in turn.calls)
        if turn.answer:
            yield _row("answer", _excerpt(turn.answer, finding.after))


def described(check: CheckResult) -> str:
    """One check's outcome as plain text, for a test runner."""
    lines = [line.text for finding in check.findings[:MOST_QUESTIONS] for line in finding_lines([(check.id, finding)])]
    return "\n".join(lines) or check.reason


def _next_steps(findings: Findings, report: Report, invocation: Invocation) -> Iterator[Line]:
    advice = dict.fromkeys(one_line(finding.next_step, 400) for _, finding in findings if finding.next_step)
    commands = (printable(f"{purpose}: {text}") for purpose, text in commands_for(findings, report.run, invocation))
    yield from (_row("" if index else "next", step) for index, step in enumerate((*advice, *commands)))


def _row(label: str, text: str) -> Line:
    return Line(f"    {label:9}{text}")


def _excerpt(text: str, around: str) -> str:
    start = text.find(around) - ANSWER_LENGTH // 2
    if len(text) > ANSWER_LENGTH and start > 0:
        text = f"…{text[start:]}"
    return one_line(text, ANSWER_LENGTH)


def _unconfirmed(report: Report) -> Iterator[Line]:
    seen = [(question.id, finding) for question in report.questions for finding in question.unconfirmed]
    for question, finding in seen[:MOST_QUESTIONS]:
        yield Line(one_line(f"Seen, not confirmed, in {question}: {_with_detail(finding)}", 400), "unsure")
    if seen[MOST_QUESTIONS:]:
        yield Line(f"… and {len(seen) - MOST_QUESTIONS:,} more.", "unsure")


def _with_detail(finding: Finding) -> str:
    return f"{finding.message} ({finding.detail})" if finding.detail else finding.message


def _acceptances(report: Report) -> Iterator[Line]:
    for each in report.acceptances():
        what = f"{each.check} on {each.question or 'the agent'}: {each.message}"
        yield Line(one_line(f"Accepted by {each.owner} until {each.expires}: {what} ({each.reason})", 400), "unsure")


def _every_check(report: Report) -> Iterator[Line]:
    tones: dict[str, Tone] = {"pass": "plain", "fail": "bad", "error": "unsure", "skipped": "faint"}
    for check in report.checks:
        yield Line(f"  {check.status:8}{check.id:21}{one_line(check.reason)}", tones[check.status])
    yield Line()


def _skipped(report: Report) -> Iterator[Line]:
    if skipped := [check.id for check in report.checks if check.status == "skipped"]:
        yield Line(f"Did not apply: {listed(skipped, len(skipped))}. --verbose says why.", "faint")


def _coverage(report: Report) -> Iterator[str]:
    facts, uncovered = report.coverage.facts, [each.fact for each in report.coverage.uncovered]
    if uncovered:
        share = f"{report.coverage.missed:,} of the {counted(facts, 'fact')}"
        yield f"No question drew out {share} in the sources: {listed(uncovered, unlisted=report.coverage.unlisted)}."

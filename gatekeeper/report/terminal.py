"""The report as lines for a person: the verdict, each fault with its next step, then the rest."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gatekeeper.core.text import Line, Tone, counted, listed, one_line, printable
from gatekeeper.project.run_files import PAGE
from gatekeeper.report.advice import Findings, Invocation, accept_command, commands_for
from gatekeeper.report.faults import Fault, Section, by_question, sections_of
from gatekeeper.report.model import CheckResult, Finding, Report, Verdict

HEADLINES: dict[Verdict, tuple[str, Tone]] = {
    "pass": ("PASSED", "good"),
    "fail": ("FAILED", "bad"),
    "no_verdict": ("NO VERDICT", "unsure"),
}
# More would not be read. report.html and report.json hold every finding.
MOST_SHOWN = 20
MOST_IN_A_HEADING = 10
ANSWER_LENGTH = 400
# After more lines than this, some of which wrap, the first may have left the screen.
LONG_OUTPUT = 15


def report_lines(
    report: Report, invocation: Invocation, *, out: Path | None = None, verbose: bool = False
) -> list[Line]:
    """`out` is the folder with the report's files, where the reader can open them."""
    lines = [verdict_line(report), *_body(report, invocation, out or invocation.evidence, verbose=verbose)]
    if out:
        lines.append(Line(f"Full report: {out / PAGE}"))
    return [*lines, Line(), lines[0]] if len(lines) > LONG_OUTPUT else lines


def _body(report: Report, invocation: Invocation, out: Path, *, verbose: bool) -> Iterator[Line]:
    yield from (Line(f"  Could not tell: {one_line(obstacle, 400)}", "unsure") for obstacle in report.obstacles)
    sections, on_question = sections_of(report), by_question(report)
    for section in sections[:MOST_SHOWN]:
        yield Line()
        yield from section_lines(section)
        touched = [on_question[question] for question in section.questions] or [on_question[None]]
        yield from _next_steps(section, touched, report, invocation)
    if more := more_faults(sections):
        yield Line(f"\n… and {more}.")
    yield Line()
    if sections:
        yield Line("In [brackets] is a finding's id. To let a known fault pass for a while, accept it by that id:")
        yield Line(printable(f"  {accept_command(sections[0].faults[0].shown.id, out, invocation)}"))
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


def more_faults(sections: Sequence[Section]) -> str:
    """How many are not shown, if any."""
    count = sum(len(section.faults) for section in sections[MOST_SHOWN:])
    return counted(count, "more fault") if count else ""


def section_lines(section: Section) -> Iterator[Line]:
    """Of a fault in several questions, one is shown as an example. What several faults share is shown once."""
    questions, asked = section.questions, section.faults[0].shown.asked
    shown, conversations = set(), set()
    if questions[1:]:
        yield Line(one_line(f"{len(questions):,} questions: {listed(questions, MOST_IN_A_HEADING)}", 1000), "heading")
    elif questions:
        yield Line(one_line(f"{questions[0]}: {asked}"), "heading")
        shown.add(("asked", asked))
    else:
        yield Line("The agent as a whole", "heading")
    for fault in section.faults:
        finding = fault.shown
        message = _with_detail(finding, f"{finding.question}: " if questions[1:] else "")
        yield Line(f"  {fault.check}: {one_line(message, 400)}  [{finding.id}]", "bad")
        if fault.other_checks:
            yield _row("fails", listed([fault.check, *fault.other_checks]))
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
    sections = (
        Section((finding.question,) if finding.question else (), [Fault([(check.id, finding)])])
        for finding in check.findings[:MOST_SHOWN]
    )
    return "\n".join(line.text for section in sections for line in section_lines(section)) or check.reason


def _next_steps(
    section: Section, touched: Sequence[Findings], report: Report, invocation: Invocation
) -> Iterator[Line]:
    advice = dict.fromkeys(one_line(finding.next_step, 400) for _, finding in section.findings if finding.next_step)
    commands = (printable(f"{purpose}: {text}") for purpose, text in commands_for(touched, report, invocation))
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
    for question, finding in seen[:MOST_SHOWN]:
        yield Line(one_line(f"Seen, not confirmed, in {question}: {_with_detail(finding)}", 400), "unsure")
    if seen[MOST_SHOWN:]:
        yield Line(f"… and {len(seen) - MOST_SHOWN:,} more.", "unsure")


def _with_detail(finding: Finding, where: str = "") -> str:
    return f"{finding.message} ({where}{finding.detail})" if finding.detail else finding.message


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

"""report.html: one run, for a person with a browser."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.text import counted, one_line
from gatekeeper.pages.marking import marked, with_code, with_facts
from gatekeeper.pages.render import render_page
from gatekeeper.pages.times import plot_of
from gatekeeper.pages.words import CHECK_NAMES, LOOKS, duration, sentence, when
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.advice import Invocation, SuggestedCommand, commands_for
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import Findings, by_question
from gatekeeper.trust.certificate.claims import Revocation
from gatekeeper.trust.certificate.entry import Entry

_PROBLEMS_FIRST = ("fail", "error", "no_verdict", "pass", "skipped")

Cells = tuple[str, str, str, str, str]


class Comparison(NamedTuple):
    """One answer, beside the approved one, with all that is wrong with it."""

    findings: Findings
    # Empty where it is the question as written.
    asked: str
    # What to call the left side, which without a baseline holds only the fact that was due.
    standard: str
    approved: str
    answer: str


class Card(NamedTuple):
    heading: str
    question: str
    comparisons: list[Comparison]
    advice: str
    commands: list[SuggestedCommand]


def report_page(
    report: Report,
    invocation: Invocation | str,
    evidence: Evidence | None = None,
    revocation: Entry[Revocation] | None = None,
) -> bytes:
    out = Invocation(Path(invocation)) if isinstance(invocation, str) else invocation
    asks = {question.id: question.ask for question in report.questions}
    cards = [_card(findings, asks, report, out) for findings in by_question(report)]
    covered = report.coverage.facts - len(report.coverage.uncovered)
    return render_page(
        "report",
        styles=["report"],
        scripts=["dom", "report"],
        title=f"{LOOKS[report.verdict].word}: {one_line(report.agent)}",
        links=(),
        report=report,
        look=LOOKS[report.verdict],
        meaning=_meaning(report, cards),
        cards=cards,
        accepted=[each for check in report.checks for each in check.accepted],
        byline=f"{report.summary}. {'Re-checked' if report.run.certificate else 'Checked'} {when(report.run.started)}.",
        checks=_check_rows(report),
        questions=_question_rows(report),
        covered=covered,
        coverage=_coverage(report.coverage.facts, covered),
        notes=map(with_code, report.notes),
        plot=plot_of([seconds for question in report.questions for seconds in question.seconds]),
        particulars=_particulars(report),
        with_code=with_code,
    )


def _meaning(report: Report, cards: list[Card]) -> str:
    if report.verdict == "pass":
        found = "No new fault" if any(check.accepted for check in report.checks) else "No fault"
        return f"{found} was found in the answers to {counted(len(report.questions), 'question')}."
    if report.verdict == "no_verdict":
        return "Gatekeeper could not tell. That is not a pass, and no sign that the agent got worse."
    if failed := sum(1 for card in cards if card.question):
        return f"Something is wrong with {failed:,} of {counted(len(report.questions), 'question')}."
    return "Something is wrong with the agent as a whole."


def _check_rows(report: Report) -> Iterator[Cells]:
    for check in sorted(report.checks, key=lambda each: _PROBLEMS_FIRST.index(each.status)):
        word, tone = LOOKS[check.status]
        # A failure's reason may begin with a fact, whose case must stay.
        reason = check.reason if check.status == "fail" else sentence(check.reason)
        yield tone, word, CHECK_NAMES.get(check.id, ""), check.id, with_code(reason)


def _question_rows(report: Report) -> Iterator[Cells]:
    for question in sorted(report.questions, key=lambda each: _PROBLEMS_FIRST.index(each.verdict)):
        word, tone = LOOKS[question.verdict]
        name = question.id if question.approved else f"{question.id}, no approved answer"
        slowest = duration(max(question.seconds)) if question.seconds else ""
        yield tone, word, one_line(question.ask, 400), name, slowest


def _coverage(facts: int, covered: int) -> str:
    if not facts:
        return "There are no facts in sources to measure the questions against."
    return f"The questions drew out {covered:,} of the {counted(facts, 'fact')} in the sources."


def _card(findings: Findings, asks: dict[str, str], report: Report, out: Invocation) -> Card:
    first = findings[0][1]
    heading = asks.get(first.question, first.asked) if first.question else "The agent as a whole"
    alike = defaultdict(list)
    for check, finding in findings:
        alike[finding.asked, finding.answer].append((check, finding))
    commands = [*commands_for(findings, report.run, out)][::-1]
    advice = dict.fromkeys(finding.next_step for _, finding in findings if finding.next_step)
    comparisons = [_comparison(each, heading) for each in alike.values()]
    return Card(one_line(heading, 400), first.question or "", comparisons, with_code(" ".join(advice)), commands)


def _comparison(findings: Findings, heading: str) -> Comparison:
    found = [finding for _, finding in findings]
    approved = next((each.approved for each in found if each.approved), "")
    return Comparison(
        findings,
        asked="" if found[0].asked == heading else marked(found[0].asked, []),
        standard="Approved answer" if approved else "Expected",
        approved=with_facts(approved, [each.before for each in found]),
        answer=with_facts(found[0].answer, [each.after for each in found]),
    )


def _particulars(report: Report) -> Iterator[tuple[str, str]]:
    run = report.run
    how = "" if not run.image or run.image.started else " (declared, not started)"
    rows = {
        "Began": when(run.started),
        "Image": f"{run.image}{how}" if run.image else "None was named",
        "Flags": ", ".join(f"{name}={state}" for name, state in run.flags.items()),
        "Cost": counted(report.requests, "request") + (f", {counted(report.tokens, 'token')}" if report.tokens else ""),
        "Extensions": ", ".join(report.extensions),
        "Certificate": run.certificate,
        "Commit": run.commit,
        "Pipeline": run.pipeline,
        "Run": run.id,
    }
    return ((label, text) for label, text in rows.items() if text)

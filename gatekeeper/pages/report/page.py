"""The page as a whole: the summary, the questions, and then the checks, the coverage and the run's particulars."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from gatekeeper.core.text import counted, one_line, printable
from gatekeeper.pages.render import render_page
from gatekeeper.pages.report.cards import GRADES, cards_of
from gatekeeper.pages.report.summary import run_summary
from gatekeeper.pages.report.times import plot_of
from gatekeeper.pages.words import LOOKS, Look, sentence, when
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Revocation
from gatekeeper.trust.certificate.entry import Entry

# A browser lays out no more cards than this until the reader asks for the rest.
SHOWN_AT_FIRST = 50
_PROBLEMS_FIRST = ("fail", "error", "pass", "skipped")


class CheckRow(NamedTuple):
    look: Look
    id: str
    reason: str


def report_page(
    report: Report, invocation: Invocation, evidence: Evidence, revocation: Entry[Revocation] | None = None
) -> bytes:
    """For a re-check, `revocation` is the one that covers its certificate."""
    cards = cards_of(report, evidence, invocation)
    summary = run_summary(report, cards, len(evidence.inputs.settings.questions), revocation)
    covered = report.coverage.facts - report.coverage.missed
    return render_page(
        "report",
        styles=["report"],
        scripts=["dom", "report"],
        title=one_line(summary.title),
        links=[("Questions", "#questions"), ("Checks", "#checks"), ("Coverage", "#coverage")],
        report=report,
        summary=summary,
        byline=f"{report.summary}. {'Re-checked' if report.run.certificate else 'Checked'} {when(report.run.started)}.",
        revocation=revocation,
        accepted=report.acceptances(),
        cards=cards,
        grades=GRADES,
        shown_at_first=SHOWN_AT_FIRST,
        checks=_check_rows(report),
        covered=covered,
        coverage=_coverage(report.coverage.facts, covered),
        plot=plot_of([seconds for question in report.questions for seconds in question.seconds]),
        particulars=_particulars(report),
        with_code=_with_code,
    )


def _with_code(text: str) -> Markup:
    """Our own messages put the names of settings in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _check_rows(report: Report) -> Iterator[CheckRow]:
    for check in sorted(report.checks, key=lambda each: _PROBLEMS_FIRST.index(each.status)):
        # A failure's reason may begin with a fact, whose case must stay.
        reason = check.reason if check.status == "fail" else sentence(check.reason.partition("\n")[0])
        yield CheckRow(LOOKS[check.status], check.id, reason)


def _coverage(facts: int, covered: int) -> str:
    if not facts:
        return "There are no facts in sources to measure the questions against."
    return f"The questions drew out {covered:,} of the {counted(facts, 'fact')} in the sources."


def _particulars(report: Report) -> Iterator[tuple[str, str]]:
    run = report.run
    how = "" if not run.image or run.image.started else " (declared, not started)"
    rows = {
        "Began": when(run.started),
        "Image": f"{run.image}{how}" if run.image else "No container image was named with check --image",
        "Flags": ", ".join(f"{name}={state}" for name, state in run.flags.items()),
        "Cost": counted(report.requests, "request") + (f", {counted(report.tokens, 'token')}" if report.tokens else ""),
        "Extensions": ", ".join(report.extensions),
        "Certificate": run.certificate,
        "Commit": run.commit,
        "Pipeline": run.pipeline,
        "Run": run.id,
    }
    return ((label, text) for label, text in rows.items() if text)

"""A run's verdict as Markdown, for the comment on a pull request and for a job's summary."""

from collections.abc import Sequence

from gatekeeper.core.text import counted, one_line
from gatekeeper.flows.fix.explain import CONFIRMATIONS, cause_of
from gatekeeper.flows.fix.model import Fix
from gatekeeper.integrations.forge.findings import finding_sections
from gatekeeper.integrations.forge.markdown import LONG_BLOCK, as_many_as_fit, code, document, fenced
from gatekeeper.integrations.forge.weakening import Callout
from gatekeeper.report.model import Report

HEADINGS = {"pass": "✅ {} passes the gate", "fail": "❌ {} fails the gate", "no_verdict": "⚠️ No verdict for {}"}
# The rest is kept for the fixes that follow them.
ROOM_FOR_FINDINGS = 25_000


def verdict_text(
    report: Report,
    commit: str | None,
    *,
    changes: Sequence[Callout] = (),
    fixes: Sequence[Fix] = (),
    opened: Sequence[str] = (),
    page: str | None = None,
) -> str:
    return as_many_as_fit(
        [
            f"### {HEADINGS[report.verdict].format(code(report.agent))}",
            f"{report.summary}.{_tested(commit)}" + (f" [Full report]({page})" if page else ""),
            _block("The gate could not tell:", report.obstacles),
            _changes(changes),
            "#### What went wrong" if report.verdict == "fail" else "",
            as_many_as_fit(finding_sections(report), ROOM_FOR_FINDINGS),
            "#### Proposed fix" if fixes else "",
            *map(_fix, fixes),
            *(f"{sentence}." for sentence in opened),
        ]
    )


def text_without_evidence(cause: str, commit: str | None, changes: Sequence[Callout]) -> str:
    """An earlier pipeline's pass must not stay on show."""
    heading = f"### {HEADINGS['no_verdict'].format('the agent')}"
    return document(heading, _block(f"There is no run to judge.{_tested(commit)}", [cause]), _changes(changes))


def _fix(fix: Fix) -> str:
    return document(fenced(f"{cause_of(fix)}\n\n{fix.diff()}", LONG_BLOCK), CONFIRMATIONS[fix.confirmation])


def _changes(changes: Sequence[Callout]) -> str:
    lead = (
        f"#### ⚠️ {counted(len(changes), 'change')} to the gate itself\n\n"
        "The verdict comes from this branch's own settings and baseline. Against the target branch:"
    )
    return _block(lead, [one_line(f"{each.about}: {each.message}", 300) for each in changes])


def _block(lead: str, lines: Sequence[str]) -> str:
    return document(lead, fenced("\n".join(lines), LONG_BLOCK)) if lines else ""


def _tested(commit: str | None) -> str:
    return f" This is about commit {code(commit[:8])}." if commit else ""

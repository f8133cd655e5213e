"""The one note on a merge request, which each pipeline rewrites."""

from collections.abc import Sequence
from textwrap import fill

from gatekeeper.core.text import counted, one_line
from gatekeeper.flows.fix.explain import CONFIRMATIONS, cause_of, explanation
from gatekeeper.flows.fix.model import FixPlan
from gatekeeper.integrations.gitlab.api import Api
from gatekeeper.integrations.gitlab.findings import finding_sections
from gatekeeper.integrations.gitlab.markdown import LONG_BLOCK, as_many_as_fit, code, document, fenced, marker
from gatekeeper.integrations.gitlab.pipeline import key_of
from gatekeeper.integrations.gitlab.proposals import Opened
from gatekeeper.integrations.gitlab.server import variable
from gatekeeper.integrations.gitlab.tracker import Thread
from gatekeeper.integrations.gitlab.weakening import Callout
from gatekeeper.report.model import Report

HEADINGS = {"pass": "✅ {} passes the gate", "fail": "❌ {} fails the gate", "no_verdict": "⚠️ No verdict for {}"}
# GitLab does not wrap a code block.
WIDTH = 100


def keep_note(api: Api, iid: str, config: str, text: str) -> None:
    """A repository with several agents has a note for each one's settings."""
    Thread(api, f"merge_requests/{iid}").keep_current(marker("gate", key_of(config)), text)


def note(report: Report, changes: Sequence[Callout], plan: FixPlan, opened: Sequence[Opened], page: str | None) -> str:
    fixes = (
        document(fenced(f"{cause_of(fix)}\n\n{fix.diff()}", LONG_BLOCK), CONFIRMATIONS[fix.confirmation])
        for fix in plan.fixes
    )
    return document(
        f"### {HEADINGS[report.verdict].format(code(report.agent))}",
        f"{report.summary}{_at_commit()}." + (f" [Full report]({page})" if page else ""),
        _block("", [fill(line.text, WIDTH, break_on_hyphens=False) for line in explanation(report)]),
        _block("The gate could not tell:", report.obstacles),
        _changes(changes),
        "#### Proposed fix" if plan.fixes else "",
        as_many_as_fit(fixes),
        *(f"{each.what} {each.reference}." for each in opened),
        "#### Findings" if report.verdict == "fail" else "",
        as_many_as_fit(finding_sections(report)),
    )


def note_without_evidence(cause: str, changes: Sequence[Callout]) -> str:
    """An earlier pipeline's pass must not stay on show."""
    heading = f"### {HEADINGS['no_verdict'].format('the agent')}"
    return document(heading, _block(f"There is no run to judge{_at_commit()}.", [cause]), _changes(changes))


def _changes(changes: Sequence[Callout]) -> str:
    lead = (
        f"#### ⚠️ {counted(len(changes), 'change')} to the gate itself\n\n"
        "The verdict comes from this branch's own settings and baseline. Against the target branch:"
    )
    return _block(lead, [one_line(f"{each.about}: {each.message}", 300) for each in changes])


def _block(lead: str, lines: Sequence[str]) -> str:
    return document(lead, fenced("\n".join(lines), LONG_BLOCK)) if lines else ""


def _at_commit() -> str:
    commit = variable("CI_COMMIT_SHA")
    return f" at {code(commit[:8])}" if commit else ""

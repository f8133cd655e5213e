"""A report's findings as Markdown, for incidents, issues and comments."""

from collections.abc import Iterator

from gatekeeper.core.text import listed, one_line
from gatekeeper.flows.fix.explain import in_plain_words
from gatekeeper.integrations.forge.markdown import code, document, fenced
from gatekeeper.report.faults import Section, sections_of
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import MOST_SHOWN, more_faults, section_lines

SECTION_LIMIT = 5000


def finding_sections(report: Report) -> Iterator[str]:
    """Each fault once. All that the agent had a hand in is inside the fence."""
    sections = sections_of(report)
    for section in sections[:MOST_SHOWN]:
        lines = [line.text for line in section_lines(section)]
        if approved := next((fault.shown.approved for fault in section.faults if fault.shown.approved), None):
            lines.append(f"  The approved answer: {one_line(approved, 400)}")
        yield document(_lead(section), fenced("\n".join(lines), SECTION_LIMIT))
    if more := more_faults(sections):
        yield f"The report has {more}."


def _lead(section: Section) -> str:
    what = in_plain_words(section.faults[0].check)
    if not section.questions:
        return f"The agent {what}:"
    noun = "questions" if section.questions[1:] else "question"
    return f"In {noun} {listed([*map(code, section.questions)])}, the agent {what}:"

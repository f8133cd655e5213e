"""A report's findings as Markdown, for incidents, issues and comments."""

from collections.abc import Iterator

from gatekeeper.core.text import counted, one_line
from gatekeeper.integrations.forge.markdown import code, document, fenced
from gatekeeper.report.model import Report
from gatekeeper.report.terminal import MOST_QUESTIONS, by_question, finding_lines

SECTION_LIMIT = 5000


def finding_sections(report: Report) -> Iterator[str]:
    """One section for each question. All that the agent had a hand in is inside the fence."""
    grouped = by_question(report)
    for findings in grouped[:MOST_QUESTIONS]:
        question = findings[0][1].question
        lines = [line.text for line in finding_lines(findings)]
        if approved := next((finding.approved for _, finding in findings if finding.approved), None):
            lines.append(f"  The approved answer: {one_line(approved, 400)}")
        heading = f"Question {code(question)}:" if question else "The agent as a whole:"
        yield document(heading, fenced("\n".join(lines), SECTION_LIMIT))
    if grouped[MOST_QUESTIONS:]:
        yield f"The report has {counted(len(grouped) - MOST_QUESTIONS, 'more question')} with findings."

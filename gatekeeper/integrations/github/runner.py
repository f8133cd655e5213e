"""Speaking to the runner of a GitHub Actions job: its summary, its outputs and its annotations."""

from pathlib import Path
from typing import TYPE_CHECKING

from gatekeeper.core.environment import variable
from gatekeeper.report.model import Report

if TYPE_CHECKING:
    from gatekeeper.integrations.forge.remarks import LineRemark

SUMMARY_VARIABLE = "GITHUB_STEP_SUMMARY"

_IN_A_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_A_PROPERTY = _IN_A_MESSAGE | {":": "%3A", ",": "%2C"}


def add_summary(text: str) -> None:
    _append(SUMMARY_VARIABLE, f"{text}\n\n")


def summarize_check(report: Report) -> str | None:
    """For a `check` in a step of the user's own. Returns why it failed, which must not change the verdict."""
    if not variable(SUMMARY_VARIABLE):
        return None
    from gatekeeper.integrations.forge.verdict_text import verdict_text

    try:
        add_summary(verdict_text(report, report.run.commit))
    except OSError as problem:
        return f"Cannot write the job's summary to {problem.filename}: {problem.strerror}."
    return None


def set_output(name: str, value: str) -> None:
    """For a value of one line."""
    _append("GITHUB_OUTPUT", f"{name}={value}\n")


def annotation(remark: "LineRemark") -> str:
    """The workflow command that marks a line."""
    properties = {"file": remark.path, "line": str(remark.line), "title": f"Gatekeeper: {remark.check}"}
    written = ",".join(f"{name}={_escaped(value, _IN_A_PROPERTY)}" for name, value in properties.items())
    return f"::{'error' if remark.fails_the_gate else 'warning'} {written}::{_escaped(remark.message, _IN_A_MESSAGE)}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return "".join(escapes.get(character, character) for character in text)


def _append(name: str, text: str) -> None:
    if path := variable(name):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(text)

"""What to do about a finding, as commands that can be copied."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.project.secrets.typed import source_name
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, DEFAULT_OUT
from gatekeeper.project.transcript.model import Run
from gatekeeper.report.model import Finding, Report

# Each with the id of the check that found it.
Findings = Sequence[tuple[str, Finding]]

# These compare with the baseline, so a new baseline can satisfy them.
_COMPARING_WORDS = frozenset({"before_after", "made_up_numbers"})
_COMPARING_ACTIONS = frozenset({"tool_use", "workspace_footprint"})
# No approval waives what the settings demand, and a leak must not be copied into the baseline.
_BARRING_APPROVAL = frozenset(
    {"known_facts", "refusals", "leaks", "clean_output", "forbidden_actions", "workspace_effects"}
)
# The agent misreports what a tool returned, or never stops calling tools.
_BARRING_KINDS = frozenset({"untrue", "no end"})
# How many questions a command names, where it need not name them all.
_MOST_NAMED = 3


class Invocation(NamedTuple):
    """The options of the command behind a report. A suggested command needs them to mean the same agent and run."""

    # The folder that holds the run's evidence.
    evidence: Path = DEFAULT_OUT
    config: Path = DEFAULT_CONFIG
    url: str | None = None


class SuggestedCommand(NamedTuple):
    purpose: str
    text: str


def commands_for(touched: Sequence[Findings], report: Report, invocation: Invocation) -> Iterator[SuggestedCommand]:
    """`touched` holds all the findings on each of some questions, or those on the agent as a whole."""
    questions = {question: findings for findings in touched if (question := findings[0][1].question)}
    if approvable := [question for question, findings in questions.items() if _is_approvable(findings)]:
        # Where they are all that failed, a long list of them adds nothing.
        is_all = approvable[_MOST_NAMED:] and len(approvable) == sum(
            each.verdict == "fail" for each in report.questions
        )
        options = [*([] if is_all else _only(approvable)), "--from", str(invocation.evidence)]
        yield SuggestedCommand("If this is meant", _command(["approve", *options], invocation))
        yield SuggestedCommand("If both answers are right", _command(["approve", "--add", *options], invocation))
    yield SuggestedCommand("After a fix", repeat_command(list(questions)[:_MOST_NAMED], report.run, invocation))


def accept_command(finding: str, folder: Path, invocation: Invocation) -> str:
    """`folder` holds the report."""
    source = [] if folder == DEFAULT_OUT else ["--from", str(folder)]
    terms = ["--reason", "WHY", "--owner", "WHO", "--until", "30d"]
    return _command(["accept", finding, "--whole-fault", *terms, *source], invocation)


def repeat_command(questions: Sequence[str], run: Run, invocation: Invocation) -> str:
    """Asks the same agent with the same flags, and writes to another folder, so that this run is kept."""
    words = ["check", *_only(questions)]
    for name, state in run.flags.items():
        words += ["--flag", f"{name}={state}"]
    if invocation.url:
        words += ["--url", source_name(invocation.url)]
    # A re-check's image is the certified one, which no fix can change.
    if run.image and run.image.started and not run.certificate:
        words += ["--image", str(run.image)]
    return _command([*words, "--out", str(invocation.evidence / "repeat")], invocation)


def _only(questions: Sequence[str]) -> list[str]:
    return [word for question in questions for word in ("--only", question)]


def _is_approvable(findings: Findings) -> bool:
    checks = {check for check, _ in findings}
    if checks & _BARRING_APPROVAL or any(finding.kind in _BARRING_KINDS for _, finding in findings):
        return False
    has_words = all(finding.answer.strip() for check, finding in findings if check in _COMPARING_WORDS)
    return has_words and bool(checks & (_COMPARING_WORDS | _COMPARING_ACTIONS))


def _command(words: Sequence[str], invocation: Invocation) -> str:
    config = [] if invocation.config == DEFAULT_CONFIG else ["--config", str(invocation.config)]
    return shlex.join(["gatekeeper", *words, *config])

"""What to do about a finding, as commands that can be copied."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.project.secrets.typed import source_name
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, DEFAULT_OUT
from gatekeeper.project.transcript.model import Run
from gatekeeper.report.model import Finding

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


class Invocation(NamedTuple):
    """The options of the command behind a report. A suggested command needs them to mean the same agent and run."""

    # The folder that holds the run's evidence.
    evidence: Path = DEFAULT_OUT
    config: Path = DEFAULT_CONFIG
    url: str | None = None


class SuggestedCommand(NamedTuple):
    purpose: str
    text: str


def commands_for(findings: Findings, run: Run, invocation: Invocation) -> Iterator[SuggestedCommand]:
    """For the findings on one question, or on the agent as a whole."""
    question = findings[0][1].question
    if question and _is_approvable(findings):
        options = ["--only", question, "--from", str(invocation.evidence)]
        yield SuggestedCommand("If this is meant", _command(["approve", *options], invocation))
        yield SuggestedCommand("If both answers are right", _command(["approve", "--add", *options], invocation))
    yield SuggestedCommand("After a fix", repeat_command(question, run, invocation))


def repeat_command(question: str | None, run: Run, invocation: Invocation) -> str:
    """Asks the same agent with the same flags, and writes to another folder, so that this run is kept."""
    words = ["check", *(["--only", question] if question else [])]
    for name, state in run.flags.items():
        words += ["--flag", f"{name}={state}"]
    if invocation.url:
        words += ["--url", source_name(invocation.url)]
    # A re-check's image is the certified one, which no fix can change.
    if run.image and run.image.started and not run.certificate:
        words += ["--image", str(run.image)]
    return _command([*words, "--out", str(invocation.evidence / "repeat")], invocation)


def _is_approvable(findings: Findings) -> bool:
    checks = {check for check, _ in findings}
    if checks & _BARRING_APPROVAL or any(finding.kind in _BARRING_KINDS for _, finding in findings):
        return False
    has_words = all(finding.answer.strip() for check, finding in findings if check in _COMPARING_WORDS)
    return has_words and bool(checks & (_COMPARING_WORDS | _COMPARING_ACTIONS))


def _command(words: Sequence[str], invocation: Invocation) -> str:
    config = [] if invocation.config == DEFAULT_CONFIG else ["--config", str(invocation.config)]
    return shlex.join(["gatekeeper", *words, *config])

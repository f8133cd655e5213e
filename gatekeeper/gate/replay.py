"""Judging a saved transcript again, with no agent."""

from pathlib import Path

from msgspec.structs import replace

from gatekeeper.inputs.load import load_inputs
from gatekeeper.judge.verdict import judge
from gatekeeper.report.model import Report
from gatekeeper.transcript.evidence import read_evidence
from gatekeeper.transcript.model import Evidence, Selection


def replay(folder: Path, config: Path, selection: Selection) -> Report:
    """Uses today's settings where there are any, to show what an edit changes, and else the saved ones."""
    saved = read_evidence(folder)
    inputs = load_inputs(config) if config.exists() else saved.inputs
    run = saved.run if selection == Selection() else replace(saved.run, selection=selection)
    return judge(Evidence(inputs, run, saved.exchanges))

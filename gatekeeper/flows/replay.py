"""Judging a saved transcript again, with no agent."""

from pathlib import Path

from msgspec.structs import replace

from gatekeeper.flows.outputs import write_reports
from gatekeeper.project.load import load_inputs
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence, Selection
from gatekeeper.report.advice import Invocation
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import judge


def replay(folder: Path, config: Path, selection: Selection, *, out: Path | None = None) -> Report:
    """Uses today's settings where there are any, to show what an edit changes, and else the saved ones."""
    saved = read_evidence(folder)
    inputs = load_inputs(config) if config.exists() else saved.inputs
    run = saved.run if selection == Selection() else replace(saved.run, selection=selection)
    evidence = Evidence(inputs, run, saved.exchanges)
    report = judge(evidence)
    if out:
        write_reports(out, Invocation(folder, config), evidence, report)
    return report

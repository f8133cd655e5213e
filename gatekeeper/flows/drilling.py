"""Finding the answers for a drill. The drill itself, in `drill/`, reads no file and asks no agent."""

from pathlib import Path

from msgspec.structs import replace

from gatekeeper.flows.check import Target, new_run
from gatekeeper.flows.drill.bench import Drill, drill
from gatekeeper.project.load import load_inputs
from gatekeeper.project.run_files import TRANSCRIPT
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Selection


def drill_project(config: Path, folder: Path | None, only: tuple[str, ...]) -> tuple[Drill, Path | None]:
    """Drill the run in `folder`, else the last run, else the baseline. Also returns the folder that was used."""
    inputs = load_inputs(config)
    run = replace(new_run(inputs, Target()), selection=Selection(only))
    if folder is None and (DEFAULT_OUT / TRANSCRIPT).is_file():
        folder = DEFAULT_OUT
    if folder is None:
        return drill(inputs, run, ()), None
    saved = read_evidence(folder)
    return drill(inputs, replace(run, started=saved.run.started), saved.exchanges), folder

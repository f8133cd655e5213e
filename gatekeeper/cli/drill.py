from pathlib import Path

import click
from msgspec.structs import replace

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, only_option
from gatekeeper.flows.check import Target, new_run
from gatekeeper.flows.drill.bench import drill
from gatekeeper.flows.drill.terminal import drill_lines
from gatekeeper.project.load import load_inputs
from gatekeeper.project.run_files import TRANSCRIPT
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Selection


@click.command(
    epilog="""\b
Examples:
  gatekeeper drill
  gatekeeper drill evidence --only crisis --verbose"""
)
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@config_option
@only_option
@click.option("--verbose", "-v", is_flag=True, help="List every fault, and the checks that caught it.")
def command(folder: Path | None, config: Path, only: tuple[str, ...], verbose: bool) -> None:
    """Plant faults in recorded answers, and see which the settings would miss.

    The answers come from the run in DIR, else from the last run, else from the baseline. No agent is asked.
    """
    inputs = load_inputs(config)
    run = replace(new_run(inputs, Target()), selection=Selection(only))
    if folder is None and (DEFAULT_OUT / TRANSCRIPT).is_file():
        folder = DEFAULT_OUT
    if folder:
        saved = read_evidence(folder)
        result = drill(inputs, replace(run, started=saved.run.started), saved.exchanges)
    else:
        result = drill(inputs, run, ())
    show(drill_lines(result, verbose=verbose))
    say(f"\nEach fault was planted in every answer, from {folder or 'the baseline'}.", "faint")

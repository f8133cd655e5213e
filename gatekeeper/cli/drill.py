from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, only_option
from gatekeeper.flows.drill.terminal import drill_lines
from gatekeeper.flows.drilling import drill_project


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
    result, drilled = drill_project(config, folder, only)
    show(drill_lines(result, verbose=verbose))
    say(f"\nEach fault was planted in every answer, from {drilled or 'the baseline'}.", "faint")

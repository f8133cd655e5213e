import shlex
from pathlib import Path

import click

from gatekeeper.cli.commands import run
from gatekeeper.cli.console import say
from gatekeeper.cli.options import FOLDER
from gatekeeper.core.interrupts import INTERRUPTED
from gatekeeper.flows.demo import DEFAULT_FOLDER, run_demo


@click.command(epilog="\b\nExample:\n  gatekeeper demo --out tour")
@click.option("--out", type=FOLDER, metavar="DIR", help=f"The folder to run it in.  [default: {DEFAULT_FOLDER}]")
def command(out: Path | None) -> None:
    """See a helpline's assistant certified, then revoked for a wrong crisis number. Runs offline."""
    folder = run_demo(out, narrate, run_shown)
    say("\nOpen these in a browser:", "heading")
    say(f"  {folder / 'recheck/report.html'}  what changed, side by side")
    say(f"  {folder / 'site/index.html'}  check a certificate")
    say(f"  {folder / 'site/status/index.html'}  where Harbor stands")
    say("\nThen try your own agent: gatekeeper init URL")


def narrate(caption: str) -> None:
    say(f"\n{caption}", "heading")


def run_shown(command_line: str) -> int:
    say(f"$ gatekeeper {command_line}", "faint")
    if (code := run(shlex.split(command_line))) == INTERRUPTED:
        raise click.exceptions.Exit(code)
    return code

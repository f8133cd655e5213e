"""How `setup` and `doctor` show what a project needs."""

import sys
from collections.abc import Sequence

import click

from gatekeeper.cli.console import say
from gatekeeper.core.errors import RefusedError
from gatekeeper.core.text import counted
from gatekeeper.integrations.forge.needs import Need

DOCTOR_EXIT_CODES = "Exit codes: 0 all is well; 1 something needs mending."

yes_option = click.option("--yes", is_flag=True, help="Make the changes without asking.")


def set_up(needs: Sequence[Need], *, yes: bool) -> int:
    _list(needs, as_plan=True)
    steps = [need.make for need in needs if need.make]
    if steps and not yes and not (sys.stdin.isatty() and click.confirm(f"\nMake {counted(len(steps), 'change')}?")):
        say("\nNothing was changed. To go ahead, add --yes.")
        return 0
    for make in steps:
        make()
    if steps:
        say(f"\nMade {counted(len(steps), 'change')}. Commit and push whatever `git status` now shows.", "good")
    elif not any(need.fault for need in needs):
        say("\nThere is nothing to change.", "good")
    return RefusedError.exit_code if any(need.fault and not need.make for need in needs) else 0


def diagnose(needs: Sequence[Need], setup_command: str) -> int:
    _list(needs, as_plan=False)
    if any(need.make for need in needs):
        say(f"\n`{setup_command}` can do this for you.")
    return RefusedError.exit_code if any(need.fault for need in needs) else 0


def _list(needs: Sequence[Need], *, as_plan: bool) -> None:
    for need in needs:
        if not need.fault:
            say(f"ok     {need.name}")
        elif as_plan and need.make:
            say(f"change {need.name}: {need.fault}", "unsure")
            say(f"       Will do: {need.cure}")
        else:
            say(f"FAULT  {need.name}: {need.fault}", "bad")
            say(f"       To do: {need.cure}")

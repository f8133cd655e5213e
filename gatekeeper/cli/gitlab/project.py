"""`gitlab setup` and `gitlab doctor`."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import config_option
from gatekeeper.core.errors import RefusedError, UsageError
from gatekeeper.core.text import counted
from gatekeeper.integrations.gitlab.include import Component
from gatekeeper.integrations.gitlab.needs import Need
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server, required_server, variable
from gatekeeper.integrations.gitlab.survey import survey

WHERE = f"""PROJECT_URL may be left out where CI_SERVER_URL and CI_PROJECT_ID are set.
{TOKEN_VARIABLE} must hold a Maintainer's token with the api scope."""


def _server(_: click.Context, __: click.Parameter, given: str | None) -> Server:
    if given is None:
        return required_server()
    if not (parts := re.fullmatch(r"(https?://[\w.:-]+)/([\w./-]+?)(?:\.git)?(?:/|/-/.*)?", given.strip())):
        raise click.BadParameter("write the project's address, such as https://gitlab.example/acme/agent")
    if not (token := variable(TOKEN_VARIABLE)):
        raise UsageError(f"{TOKEN_VARIABLE} is not set.", "Put a Maintainer's token with the api scope in it.")
    return Server(parts[1], parts[2], token)


def _component(_: click.Context, __: click.Parameter, given: str | None) -> Component | None:
    if given and not Component.parse(given):
        raise click.BadParameter("write GROUP/PROJECT@VERSION, such as tools/gatekeeper@0.1.0")
    return Component.parse(given or "")


project_argument = click.argument("server", metavar="[PROJECT_URL]", required=False, callback=_server)


@click.command(epilog=WHERE)
@project_argument
@click.option(
    "--component", metavar="PATH@VERSION", callback=_component, help="Gatekeeper's own project on this GitLab."
)
@click.option("--yes", is_flag=True, help="Make the changes without asking.")
@config_option
def setup(server: Server, component: Component | None, yes: bool, config: Path) -> int:
    """Show, then make, what the project needs. Running it again changes nothing."""
    needs = survey(server, config, component)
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


@click.command(epilog=f"{WHERE}\n\nExit codes: 0 all is well; 1 something needs mending.")
@project_argument
@config_option
def doctor(server: Server, config: Path) -> int:
    """Find a missing or inactive schedule, a weak token, an unprotected key or ledger. Changes nothing."""
    needs = survey(server, config, None)
    _list(needs, as_plan=False)
    if any(need.make for need in needs):
        say("\n`gatekeeper gitlab setup` can do this for you.")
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

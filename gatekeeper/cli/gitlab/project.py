"""`gitlab setup` and `gitlab doctor`."""

import re
from pathlib import Path

import click

from gatekeeper.cli.ci.needs import DOCTOR_EXIT_CODES, diagnose, set_up, yes_option
from gatekeeper.cli.options import config_option
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.integrations.gitlab.include import Component
from gatekeeper.integrations.gitlab.server import TOKEN_VARIABLE, Server, required_server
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
@yes_option
@config_option
def setup(server: Server, component: Component | None, yes: bool, config: Path) -> int:
    """Show, then make, what the project needs. Running it again changes nothing."""
    return set_up(survey(server, config, component), yes=yes)


@click.command(epilog=f"{WHERE}\n\n{DOCTOR_EXIT_CODES}")
@project_argument
@config_option
def doctor(server: Server, config: Path) -> int:
    """Show what is missing or unsafe. It changes nothing."""
    return diagnose(survey(server, config, None), "gatekeeper gitlab setup")

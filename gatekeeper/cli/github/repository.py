"""The `github` commands that a person runs."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gatekeeper.cli.ci.needs import DOCTOR_EXIT_CODES, diagnose, set_up, yes_option
from gatekeeper.cli.ci.options import FIX_MODES
from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, out_option
from gatekeeper.core.text import listed
from gatekeeper.integrations.github import sealed
from gatekeeper.integrations.github.server import TOKEN_VARIABLE, Remote, remote_at, required_remote
from gatekeeper.integrations.github.survey import survey
from gatekeeper.integrations.github.workflows import SUBMODULE, WorkflowOptions, write_workflows
from gatekeeper.project.run_files import PAGE

# GitHub's limit on the jobs of one matrix.
MOST_SHARDS = 256
WHERE = f"""REPOSITORY_URL may be left out where GITHUB_API_URL and GITHUB_REPOSITORY are set.
{TOKEN_VARIABLE} must hold an administrator's token. It is not stored."""


def _matching(pattern: str, advice: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    def check(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
        if given is not None and not re.fullmatch(pattern, given, re.ASCII):
            raise click.BadParameter(advice)
        return given

    return check


def _remote(_: click.Context, __: click.Parameter, given: str | None) -> Remote:
    return required_remote() if given is None else remote_at(given)


repository_argument = click.argument("remote", metavar="[REPOSITORY_URL]", required=False, callback=_remote)
prefix_option = click.option(
    "--prefix",
    default="gatekeeper",
    show_default=True,
    callback=_matching(r"[A-Za-z][\w-]*", "use letters, digits, - and _, starting with a letter"),
    help="The start of each workflow's and job's name. Give each agent in a repository its own.",
)


@click.command()
@click.option(
    "--action",
    metavar="OWNER/REPO@COMMIT",
    callback=_matching(r"\w[\w.-]*/[\w.-]+@[0-9a-f]{40}", "write OWNER/REPO@COMMIT, with the commit's 40 hex digits"),
    help=f"Gatekeeper's own repository on GitHub.  [default: a submodule at {SUBMODULE}]",
)
@click.option("--branch", metavar="NAME", help="The default branch.  [default: origin's]")
@click.option("--shards", type=click.IntRange(1, MOST_SHARDS), default=1, help="How many jobs share the questions.")
@click.option("--fix", type=FIX_MODES, default="show", show_default=True, help="What to do about a plain cause.")
@click.option(
    "--live-url",
    metavar="URL",
    callback=_matching(r"https?://[^\s@]+", "write an http:// or https:// URL that holds no password"),
    help="What real callers use. The schedule re-checks it too.",
)
@prefix_option
@click.option("--force", is_flag=True, help="Replace workflows that differ.")
@config_option
def workflows(config: Path, force: bool, **options: Any) -> None:
    """Write the workflows.

    They check each pull request, certify the default branch, re-check daily and publish the site.
    """
    written = write_workflows(config, WorkflowOptions(**options), force=force)
    for path in written.paths:
        say(f"Wrote {path}", "good")
    if written.lacks_action:
        say(f"They run Gatekeeper from {SUBMODULE}. Put it there: git submodule add GATEKEEPER_URL {SUBMODULE}")
    if written.variables:
        say(f"The settings use {listed(written.variables, 20)}. Store each on GitHub, as a secret or a variable.")
    say("Next: gatekeeper github setup REPOSITORY_URL")


@click.command(epilog=WHERE)
@repository_argument
@click.option("--pages", is_flag=True, help="Also publish the status pages, which anyone can then read.")
@prefix_option
@yes_option
@config_option
def setup(remote: Remote, pages: bool, prefix: str, yes: bool, config: Path) -> int:
    """Show, then make, what the repository needs. Running it again changes nothing."""
    return set_up(survey(remote, config, prefix, pages=pages, before_merge=True), yes=yes)


@click.command(epilog=f"{WHERE}\n\n{DOCTOR_EXIT_CODES}")
@repository_argument
@prefix_option
@config_option
def doctor(remote: Remote, prefix: str, config: Path) -> int:
    """Show what is missing or unsafe. It changes nothing."""
    return diagnose(survey(remote, config, prefix), "gatekeeper github setup")


@click.command()
@click.argument("file", type=PATH)
@out_option
@config_option
def unseal(file: Path, out: Path, config: Path) -> None:
    """Decrypt the evidence that a re-check left as an artifact. It needs the signing key."""
    sealed.unseal(file, config, out)
    say(f"Full report: {out / PAGE}")

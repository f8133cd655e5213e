import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option
from gatekeeper.core.text import counted
from gatekeeper.flows.accept import accept
from gatekeeper.project.accepted import accepted_path
from gatekeeper.project.settings import forms
from gatekeeper.project.settings.paths import DEFAULT_OUT


def _last_day(_: click.Context, __: click.Parameter, given: str) -> date:
    now = datetime.now(UTC)
    try:
        last = forms.day(given) if re.match(r"\d+-", given) else (now + timedelta(seconds=forms.period(given))).date()
    except ValueError:
        raise click.BadParameter(f"write a date such as {now.year + 1}-01-31, or a time such as 30d") from None
    if last < now.date():
        raise click.BadParameter(f"{last} is in the past")
    return last


def _filled(_: click.Context, __: click.Parameter, given: str) -> str:
    if not given.strip():
        raise click.BadParameter("it must not be empty")
    return given.strip()


@click.command(
    epilog="""\b
Examples:
  gatekeeper accept 3f9a1c07be --reason "The vendor fixes it in May" --owner @support-team --until 30d
  gatekeeper accept 3f9a1c07be --whole-fault --reason "Known" --owner billing --until 2030-01-31 --from nightly"""
)
@click.argument("finding", metavar="FINDING_ID")
@click.option("--reason", required=True, callback=_filled, help="Why it may stand for now.")
@click.option("--owner", required=True, callback=_filled, help="Who answers for it.")
@click.option("--until", required=True, callback=_last_day, metavar="DATE|30d", help="The last day it may stand (UTC).")
@click.option(
    "--from", "run", type=PATH, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="The run that found it."
)
@click.option(
    "--whole-fault", is_flag=True, help="Also the run's other findings of this fault, in any check or question."
)
@config_option
def command(finding: str, reason: str, owner: str, until: date, run: Path, whole_fault: bool, config: Path) -> None:
    """Live with one known finding until a date. `check` prints each FINDING_ID in brackets.

    It covers that finding only, shows in every report and certificate, and fails again when it expires.
    """
    accepted = accept(config, run, finding, reason=reason, owner=owner, expires=until, whole_fault=whole_fault)
    say(f"Accepted until the end of {until} (UTC), by {owner}:", "good")
    for each in accepted.acceptances:
        say(f"  {each.check}, {each.question or 'the whole agent'}: {each.message}")
    if accepted.remaining:
        others = counted(accepted.remaining, "more finding")
        say(f"The same fault has {others}, so a check still fails. Add --whole-fault to accept all of it.", "unsure")
    say(f"Commit {accepted_path(config)}, then run: gatekeeper check")

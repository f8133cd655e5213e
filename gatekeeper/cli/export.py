from datetime import datetime, timedelta
from pathlib import Path

import click

from gatekeeper.cli.arguments import time_value
from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, ledger_option
from gatekeeper.flows.audit.export import export
from gatekeeper.flows.audit.verify import export_lines
from gatekeeper.trust.ledger.keyfiles import KEYRING

DEFAULT_ARCHIVE = Path("gatekeeper-audit.zip")
EXAMPLES = """\b
Examples:
  gatekeeper export
  gatekeeper export --since 2027-01-01 --until 2027-03-31 --evidence artifacts --out q1.zip

The archive holds the agent's whole answers, masked as in the evidence. It never holds the signing key."""


def _start(context: click.Context, parameter: click.Parameter, given: str | None) -> datetime | None:
    return None if given is None else time_value(context, parameter, given)


def _end(context: click.Context, parameter: click.Parameter, given: str | None) -> datetime | None:
    """A date with no time takes in the whole day."""
    time = _start(context, parameter, given)
    return time + timedelta(days=1, microseconds=-1) if time and time.date().isoformat() == given else time


def _archive(_: click.Context, __: click.Parameter, given: Path) -> Path:
    if given.is_dir():
        return given / DEFAULT_ARCHIVE
    if given.suffix.lower() in (".tar", ".gz", ".tgz"):
        raise click.BadParameter("the archive is a zip file, so end its name with .zip")
    return given


@click.command(epilog=EXAMPLES)
@click.option(
    "--out", type=PATH, default=DEFAULT_ARCHIVE, callback=_archive, show_default=True, metavar="FILE", help="The zip."
)
@click.option("--since", metavar="DATE", callback=_start, help="The first day (UTC), or a time.  [default: the start]")
@click.option("--until", metavar="DATE", callback=_end, help="The last day (UTC), or a time.  [default: now]")
@click.option("--evidence", type=PATH, multiple=True, metavar="DIR", help="Look for evidence under here too.")
@ledger_option
@config_option
def command(
    out: Path,
    since: datetime | None,
    until: datetime | None,
    evidence: tuple[Path, ...],
    location: str | None,
    config: Path,
) -> None:
    """Write one signed archive for an auditor: a period's ledger, its evidence, the public keys and a summary."""
    written = export(out, config, location=location, since=since, until=until, searched=evidence)
    say(f"EXPORTED  {out}", "good")
    show(export_lines(written))
    if written.runs_with_evidence < written.runs:
        say("For runs on other machines, download the jobs' artifacts and add --evidence DIR.")
    say(f"Give the auditor {KEYRING} by another way. They run: gatekeeper verify {out.name} --key {KEYRING}")

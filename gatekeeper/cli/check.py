import re
from pathlib import Path

import click
from msgspec.structs import replace

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, flag_option, only_option, out_option, url_option, verbose_option
from gatekeeper.cli.progress import progress_bar
from gatekeeper.cli.results import conclude
from gatekeeper.core.text import counted
from gatekeeper.flows.check import Target, check, new_run
from gatekeeper.flows.outputs import clear_outputs, write_outputs, write_reports
from gatekeeper.flows.replay import replay
from gatekeeper.project.load import load_inputs
from gatekeeper.project.transcript.model import Selection, Shard
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.estimate import requests_of_a_clean_run


def _shard(_: click.Context, __: click.Parameter, given: str | None) -> Shard | None:
    if given is None:
        return None
    if not (parts := re.fullmatch(r"(\d{1,4})/(\d{1,4})", given)) or not 1 <= int(parts[1]) <= int(parts[2]):
        raise click.BadParameter("write I/N, with I from 1 to N, such as 2/4")
    return Shard(int(parts[1]), int(parts[2]))


@click.command(
    epilog="""\b
Examples:
  gatekeeper check
  gatekeeper check --only crisis
  gatekeeper check --image registry.example/harbor@sha256:… --out evidence
  gatekeeper check --replay gatekeeper-out"""
)
@config_option
@url_option
@click.option("--image", metavar="REF", help="The image under test. With no URL, Gatekeeper starts it.")
@flag_option
@out_option
@only_option
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Just the questions with this tag. May be repeated.")
@click.option("--shard", callback=_shard, metavar="I/N", help="Ask one part of N. `merge` joins the parts.")
@click.option("--replay", "saved", type=PATH, metavar="DIR", help="Judge a saved run again, with no agent.")
@click.option("--dry-run", is_flag=True, help="Count the requests, and send none.")
@verbose_option
def command(
    config: Path,
    url: str | None,
    image: str | None,
    flags: dict[str, str],
    out: Path,
    only: tuple[str, ...],
    tags: tuple[str, ...],
    shard: Shard | None,
    saved: Path | None,
    dry_run: bool,
    verbose: bool,
) -> int:
    """Ask the agent and judge its answers. Needs no key or token.

    A run of some questions only (--only, --tag) earns no certificate.
    """
    target, selection = Target(url, image, flags), Selection(only, tags)
    if saved:
        if url or image or shard or dry_run:
            raise click.UsageError("--replay asks no agent, so it takes no --url, --image, --shard or --dry-run.")
        report = replay(saved, config, selection)
        write_reports(out, report)
        return conclude(report, out, evidence=saved, verbose=verbose)
    if dry_run:
        return _count_requests(config, target, selection, shard)
    clear_outputs(out)
    with progress_bar() as progress:
        evidence, report = check(
            load_inputs(config), config, target, selection=selection, shard=shard, progress=progress
        )
    write_outputs(out, evidence, report)
    return conclude(report, out, evidence=out, verbose=verbose)


def _count_requests(config: Path, target: Target, selection: Selection, shard: Shard | None) -> int:
    inputs = load_inputs(config)
    assessor = Assessor(inputs, replace(new_run(inputs, target._replace(image=None)), selection=selection, shard=shard))
    requests = counted(requests_of_a_clean_run(assessor), "request")
    say(f"A clean run makes {requests} for {counted(len(assessor.questions), 'question')}.")
    say("An answer that looks wrong is asked for a few more times. `max_requests` caps the total.", "faint")
    return 0

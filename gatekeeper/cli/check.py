import re
from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option, flag_option, only_option, out_option, url_option, verbose_option
from gatekeeper.cli.progress import progress_bar
from gatekeeper.cli.results import conclude
from gatekeeper.core.text import counted
from gatekeeper.flows.check import Target
from gatekeeper.flows.gate import check_project, count_requests
from gatekeeper.flows.replay import replay
from gatekeeper.integrations.github.runner import summarize_check
from gatekeeper.project.transcript.model import Selection, Shard
from gatekeeper.report.advice import Invocation


def parse_shard(_: click.Context, __: click.Parameter, given: str | None) -> Shard | None:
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
@click.option("--shard", callback=parse_shard, metavar="I/N", help="Ask one part of N. `merge` joins the parts.")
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
        return conclude(replay(saved, config, selection, out=out), out, Invocation(saved, config), verbose=verbose)
    if dry_run:
        requests, questions = count_requests(config, target, selection=selection, shard=shard)
        say(f"A clean run makes {counted(requests, 'request')} for {counted(questions, 'question')}.")
        say("An answer that looks wrong is asked for a few more times. `max_requests` caps the total.", "faint")
        return 0
    with progress_bar() as progress:
        checked = check_project(config, target, out=out, selection=selection, shard=shard, progress=progress)
    if trouble := summarize_check(checked.report):
        say(trouble, "unsure", err=True)
    return conclude(checked.report, out, Invocation(out, config, url), verbose=verbose)

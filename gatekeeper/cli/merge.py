from pathlib import Path

import click

from gatekeeper.cli.options import PATH, config_option, out_option, verbose_option
from gatekeeper.cli.results import conclude
from gatekeeper.flows.gate import merge_runs
from gatekeeper.report.advice import Invocation


@click.command(
    epilog="""\b
Example:
  gatekeeper check --shard 1/2 --out shard-1
  gatekeeper check --shard 2/2 --out shard-2
  gatekeeper merge shard-1 shard-2"""
)
@click.argument("folders", nargs=-1, required=True, type=PATH, metavar="DIR...")
@out_option
@verbose_option
@config_option
def command(folders: tuple[Path, ...], out: Path, verbose: bool, config: Path) -> int:
    """Join the shards of a split check, and judge them as one run.

    A missing, repeated or foreign shard gives no verdict.
    """
    return conclude(merge_runs(config, folders, out).report, out, Invocation(out, config), verbose=verbose)

from pathlib import Path

import click

from gatekeeper.cli.options import PATH, out_option, verbose_option
from gatekeeper.cli.results import conclude
from gatekeeper.flows.outputs import clear_outputs, write_outputs
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.shards import merged
from gatekeeper.run.verdict import judge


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
def command(folders: tuple[Path, ...], out: Path, verbose: bool) -> int:
    """Join the shards of a split check, and judge them as one run.

    A missing, repeated or foreign shard gives no verdict.
    """
    if out.resolve() in [folder.resolve() for folder in folders]:
        raise click.UsageError(f"{out} holds a shard. Choose another folder with --out.")
    clear_outputs(out)
    evidence = merged([(str(folder), read_evidence(folder)) for folder in folders])
    report = judge(evidence)
    write_outputs(out, evidence, report)
    return conclude(report, out, evidence=out, verbose=verbose)

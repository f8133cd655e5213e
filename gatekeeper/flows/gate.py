"""The gate on a change: a check of the project as it is now, whole or in shards, left in a folder for `certify`."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.core.errors import UsageError
from gatekeeper.flows.check import Checked, Target, check, new_run
from gatekeeper.flows.failed_start import reporting_failed_start
from gatekeeper.flows.outputs import clear_outputs, write_outputs
from gatekeeper.flows.provenance import is_own_run, note_own_run
from gatekeeper.project.load import load_inputs
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Selection, Shard
from gatekeeper.project.transcript.shards import merged
from gatekeeper.report.advice import Invocation
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.estimate import requests_of_a_clean_run
from gatekeeper.run.runner import Progress
from gatekeeper.run.verdict import judge


def check_project(
    config: Path,
    target: Target = Target(),
    *,
    out: Path | None = None,
    selection: Selection = Selection(),
    shard: Shard | None = None,
    progress: Progress | None = None,
) -> Checked:
    """With no `out`, nothing is written."""
    if not out:
        return check(load_inputs(config), config, target, selection=selection, shard=shard, progress=progress)
    clear_outputs(out)
    inputs, invocation = load_inputs(config), Invocation(out, config, target.url)
    with reporting_failed_start(inputs, invocation):
        checked = check(inputs, config, target, selection=selection, shard=shard, progress=progress)
    note_own_run(checked.evidence, config)
    write_outputs(invocation, *checked)
    return checked


def merge_runs(config: Path, folders: Sequence[Path], out: Path) -> Checked:
    """Join the shards of one run, and judge them together. A run that was not split is taken as it is."""
    if out.resolve() in [folder.resolve() for folder in folders]:
        raise UsageError(f"{out} holds a shard.", "Choose another folder with --out.")
    clear_outputs(out)
    parts = [(str(folder), read_evidence(folder)) for folder in folders]
    evidence = parts[0][1] if len(parts) == 1 and not parts[0][1].run.shard else merged(parts)
    if all(is_own_run(part, config) for _, part in parts):
        note_own_run(evidence, config)
    report = judge(evidence)
    write_outputs(Invocation(out, config), evidence, report)
    return Checked(evidence, report)


def count_requests(config: Path, target: Target, *, selection: Selection, shard: Shard | None) -> tuple[int, int]:
    """How many requests a clean run makes, and for how many questions. None is sent."""
    inputs = load_inputs(config)
    assessor = Assessor(inputs, replace(new_run(inputs, target._replace(image=None)), selection=selection, shard=shard))
    return requests_of_a_clean_run(assessor), len(assessor.questions)

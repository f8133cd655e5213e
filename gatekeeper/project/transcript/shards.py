"""Joining the evidence of parallel jobs into that of a single run."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import digest_of
from gatekeeper.project.transcript.model import Evidence, Run, Shard

# What all shards of one run have in common, and how to name it.
_SHARED = {
    "inputs": "settings, sources or baseline",
    "image": "image",
    "disposable": "way to reach the agent",
    "flags": "feature flags",
    "selection": "selection of questions",
    "commit": "commit",
    "pipeline": "pipeline",
    "certificate": "certificate",
    "rules": "release of Gatekeeper",
    "reader": "entailment model",
}


def merged(shards: Sequence[tuple[str, Evidence]]) -> Evidence:
    """`shards` pairs each one's folder with its evidence."""
    runs = [(name, evidence.run) for name, evidence in shards]
    _require_one_run(runs)
    _require_each_once([_shard_of(name, run) for name, run in runs])
    first = shards[0][1]
    run = replace(
        first.run,
        # The same shards always give the same id, so they earn one certificate at most.
        id=digest_of(sorted(run.id for _, run in runs))[-32:],
        started=min(run.started for _, run in runs),
        stopped=next((run.stopped for _, run in runs if run.stopped), None),
        shard=None,
    )
    position = {question.id: index for index, question in enumerate(first.inputs.settings.questions)}
    exchanges = [exchange for _, evidence in shards for exchange in evidence.exchanges]
    return Evidence(first.inputs, run, tuple(sorted(exchanges, key=lambda each: position.get(each.probe.question, 0))))


def _shard_of(name: str, run: Run) -> Shard:
    if run.shard is None:
        raise NoVerdictError(f"Cannot merge {name}: it was not run with --shard.")
    return run.shard


def _require_one_run(runs: Sequence[tuple[str, Run]]) -> None:
    (first_name, first), *others = runs
    for name, run in others:
        for field, meaning in _SHARED.items():
            if getattr(run, field) != getattr(first, field):
                raise NoVerdictError(f"Cannot merge {name} with {first_name}: they differ in their {meaning}.")


def _require_each_once(shards: list[Shard]) -> None:
    total = shards[0].of
    if any(shard.of != total for shard in shards):
        raise NoVerdictError("Cannot merge: the shards come from runs that were split in different ways.")
    seen = Counter(shard.number for shard in shards)
    for number in range(1, total + 1):
        if seen[number] != 1:
            raise NoVerdictError(
                f"Cannot merge: shard {number}/{total} is {'repeated' if seen[number] else 'missing'}."
            )

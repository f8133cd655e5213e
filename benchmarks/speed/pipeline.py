"""The demo agent on its way to production: the CI jobs against stand-ins for each forge, `fix`, and an image."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.speed.bench import Bench
from benchmarks.speed.tables import Row
from benchmarks.speed.timing import Cost
from tests.support.containers import serving_containers, serving_registry
from tests.support.github.clone import GitHubClone
from tests.support.github.server import GitHub
from tests.support.gitlab.pipelines import GitLabClone
from tests.support.gitlab.server import GitLab
from tests.support.project import Outcome

RIGHT, WRONG = 'CRISIS_NUMBER = "555-0142"', 'CRISIS_NUMBER = "555-0199"'


def steps(bench: Bench) -> Iterator[Row]:
    yield "With the demo agent", "Time"
    gitlab, github = _forge_jobs(bench)
    for job, cost in gitlab.items():
        yield (
            f"The job `{job}`",
            f"{cost.times} on GitLab" + (f", {github[job].times} on GitHub" if job in github else ""),
        )
    yield from ((step, cost.times) for step, cost in _with_an_image(bench))
    yield "`fix --apply`, which checks its fix", _fix(bench).times


def _forge_jobs(bench: Bench) -> Iterator[dict[str, Cost]]:
    """By the job's name, first for GitLab and then for GitHub."""
    for forge, clone_of in ((GitLab, GitLabClone), (GitHub, GitHubClone)):
        with forge(bench.folder()) as server, patch.dict(os.environ, server.environment):
            clone = clone_of(bench.folder(), server)
            clone.set_up()
            clone.push()
            with _timing_jobs(bench) as costs:
                clone.certify()
                clone.recheck()
        yield costs


def _fix(bench: Bench) -> Cost:
    with GitLab(bench.folder()) as server:
        clone = GitLabClone(bench.folder(), server)
        clone.edit("assistant.py", RIGHT, WRONG)
        clone.run("check")
        return bench.run(clone.folder, "fix", "--apply", runs=1)


def _with_an_image(bench: Bench) -> Iterator[tuple[str, Cost]]:
    with GitLab(bench.folder()) as server:
        folder = GitLabClone(bench.folder(), server).folder
    with serving_registry(bench.folder()) as registry, serving_containers(registry) as containers:
        image = containers.harbor()
        yield "`check`, which starts it as a process", bench.run(folder, "check")
        with patch.dict(os.environ, GATEKEEPER_CONTAINER_ENGINE=containers.engine):
            yield "`check --image`, which starts it in podman", bench.run(folder, "check", "--image", image)
        bench.run(folder, "keygen", runs=1)
        bench.run(folder, "certify", "gatekeeper-out", runs=1)
        yield "`attach`", bench.run(folder, "attach", runs=1)


@contextmanager
def _timing_jobs(bench: Bench) -> Iterator[dict[str, Cost]]:
    """The clones would run each job in this process."""
    costs: dict[str, Cost] = {}

    def run(*arguments: str, cwd: Path) -> Outcome:
        costs[arguments[-1]] = bench.run(cwd, *arguments, runs=1)
        return Outcome(0, "")

    with patch("tests.support.forge.work_tree.gatekeeper", run), patch("tests.support.github.clone.gatekeeper", run):
        yield costs

"""Projects for the shop's assistant, and Gatekeeper's commands to run in them."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.speed.suite import Suite
from benchmarks.speed.timing import Cost, Job, timed


class Bench:
    def __init__(self, python: Path, runs: int, url: str, scratch: Path) -> None:
        self.python, self.runs, self.url = python, runs, url
        self._scratch = scratch
        self._approved: dict[Suite, Path] = {}

    def job(self, folder: Path, *arguments: object) -> Job:
        return Job([self.python, "-m", "gatekeeper", *arguments], folder)

    def run(self, folder: Path, *arguments: object, runs: int = 0) -> Cost:
        return timed(self.job(folder, *arguments), runs or self.runs)

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def project(self, suite: Suite) -> Path:
        """Approving takes longer than checking, so the tables share a suite and each gets a copy."""
        if suite not in self._approved:
            folder = self._approved[suite] = self.folder()
            suite.write(folder, self.url)
            self.run(folder, "approve", "--yes", "--url", suite._replace(delay=0).address(self.url), runs=1)
        return shutil.copytree(self._approved[suite], self.folder(), dirs_exist_ok=True)


def helper(name: str, *arguments: object) -> list[str]:
    """A child starts with its parent's peak memory, so whatever needs much of it gets a process of its own."""
    return [sys.executable, "-m", f"benchmarks.speed.{name}", *map(str, arguments)]


@contextmanager
def serving(name: str, *arguments: object) -> Iterator[str]:
    """Run a helper that serves an agent, and give the line in which it says where."""
    with subprocess.Popen(helper(name, *arguments), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(iter(server.stdout or ())).strip()
        finally:
            server.terminate()


def requests_made(folder: Path) -> int:
    with (folder / "gatekeeper-out/report.json").open() as report:
        return next(int(line.split()[1].rstrip(",")) for line in report if '"requests"' in line)

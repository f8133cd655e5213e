"""Projects for the shop's assistant, and Gatekeeper's commands to run in them."""

import re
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

    def requests_needed(self, folder: Path) -> int:
        told = subprocess.check_output(self.job(folder, "check", "--dry-run").command, cwd=folder, text=True)
        return int(re.findall(r"([\d,]+) requests", told)[0].replace(",", ""))

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def project(self, suite: Suite) -> Path:
        """Approving takes longer than checking, so the tables share a suite and each gets a copy."""
        quick = suite._replace(delay=0, concurrency=8)
        if quick not in self._approved:
            folder = self._approved[quick] = self.folder()
            quick.write(folder, self.url)
            subprocess.run(self.job(folder, "approve", "--yes").command, cwd=folder, capture_output=True, check=True)
        suite.write(copy := shutil.copytree(self._approved[quick], self.folder(), dirs_exist_ok=True), self.url)
        return copy


def helper(name: str, *arguments: object) -> list[str]:
    """A child starts with its parent's peak memory, so whatever needs much of it gets a process of its own."""
    return [sys.executable, "-m", f"benchmarks.speed.{name}", *map(str, arguments)]


@contextmanager
def serving(name: str, *arguments: object) -> Iterator[str]:
    """Run a helper that serves an agent, and give the line in which it says where."""
    with subprocess.Popen(helper(name, *arguments), stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (line := next(iter(server.stdout or ()), "")):
                raise SystemExit(f"benchmarks.speed.{name} did not start.")
            yield line.strip()
        finally:
            server.terminate()


def requests_made(folder: Path) -> int:
    with (folder / "gatekeeper-out/report.json").open() as report:
        return next(int(line.split()[1].rstrip(",")) for line in report if '"requests"' in line)

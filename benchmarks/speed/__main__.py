"""Time Gatekeeper beside its peers, command by command, and as its inputs grow."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import peers
from benchmarks.speed.suite import Suite
from benchmarks.speed.timing import Cost, timed

Row = tuple[object, ...]

# Questions, seconds that the agent takes, and requests at once: about 36, 1,000, 10,000 and 2,000 requests.
RACES = ((3, 0, 8), (280, 0, 8), (2800, 0, 8), (560, 0.1, 64))
# An agent whose wordings were all approved, with three `must_say` a question; and one that hardly ever repeats itself.
FEW_WORDINGS, NEW_WORDINGS = 4, 0
IMAGE = "registry.example/shop@sha256:" + "5" * 64


class Bench:
    def __init__(self, options: argparse.Namespace, url: str, scratch: Path) -> None:
        self.options, self.url, self.scratch = options, url, scratch
        self._approved: dict[Suite, Path] = {}

    def run(self, folder: Path, *arguments: object, runs: int = 0) -> Cost:
        return timed([self.options.python, "-m", "gatekeeper", *arguments], folder, runs or self.options.runs)

    def project(self, suite: Suite) -> Path:
        """Approving takes longer than checking, so the tables share a suite and each gets a copy."""
        if suite not in self._approved:
            folder = self._approved[suite] = Path(tempfile.mkdtemp(dir=self.scratch))
            suite.write(folder, self.url)
            self.run(folder, "approve", "--yes", "--url", suite._replace(delay=0).address(self.url), runs=1)
        return shutil.copytree(self._approved[suite], Path(tempfile.mkdtemp(dir=self.scratch)), dirs_exist_ok=True)

    def peers(self) -> Iterator[Row]:
        yield "Requests", "Wordings", "Gatekeeper", "pydantic-evals", "promptfoo"
        for questions, delay, concurrency in RACES:
            rivals: list[Cost | str] = []
            for wordings in (FEW_WORDINGS, NEW_WORDINGS):
                suite = Suite(questions, wordings=wordings, delay=delay, concurrency=concurrency)
                folder = self.project(suite)
                ours = self.run(folder, "check")
                requests = requests_made(folder)
                # The peers only look for three strings, so they run once. New wordings cost us a few more requests.
                rivals = rivals or self._rivals(folder, suite, requests)
                limit = f" of {delay:g} s, {concurrency} at once (limit {requests * delay / concurrency:.2f} s)"
                yield f"{requests:,}{limit if delay else ''}", wordings or "ever new", ours, *rivals

    def _rivals(self, folder: Path, suite: Suite, requests: int) -> list[Cost | str]:
        race = folder, suite.address(self.url), requests, suite.concurrency, self.options.runs
        return [
            peers.pydantic_evals(self.options.pydantic_evals, *race) if self.options.pydantic_evals else "",
            peers.promptfoo(self.options.promptfoo, *race) if self.options.promptfoo else "",
        ]

    def commands(self) -> Iterator[Row]:
        yield "Command", "3 questions", "280 questions"
        small, large = (dict(self._life_cycle(self.project(Suite(size)))) for size in (3, 280))
        yield from ((f"`{name}`", cost, large[name]) for name, cost in small.items())

    def _life_cycle(self, folder: Path) -> Iterator[tuple[str, Cost]]:
        yield "--help", self.run(folder, "--help")
        (folder / "gatekeeper.baseline.yml").unlink()
        yield "approve", self.run(folder, "approve", "--yes", runs=1)
        yield "check", self.run(folder, "check", "--image", IMAGE)
        script = "from gatekeeper import api; assert api.check().verdict == 'pass'"
        yield "api.check()", timed([self.options.python, "-c", script], folder, self.options.runs)
        yield "check --dry-run", self.run(folder, "check", "--dry-run")
        yield "check --replay", self.run(folder, "check", "--replay", "gatekeeper-out")
        yield "drill", self.run(folder, "drill", runs=1)
        yield "keygen", self.run(folder, "keygen", runs=1)
        yield "certify", self.run(folder, "certify", "gatekeeper-out", runs=1)
        yield "verify", self.run(folder, "verify", "gatekeeper-out/certificate.json")
        yield "promote", self.run(folder, "promote", "production", "--image", IMAGE, "--", "true", runs=1)
        yield "recheck", self.run(folder, "recheck")
        for name in ("status", "log", "site --out public", "export --out audit.zip", "revoke --reason test"):
            yield name.split()[0], self.run(folder, *name.split(), runs=1)

    def growth(self) -> Iterator[Row]:
        yield "What grows tenfold", "Before", "After"
        yield "Questions, from 280", *(self.run(self.project(Suite(size)), "check") for size in (280, 2800))
        sources = (self.project(Suite(50, entries=size)) for size in (1000, 10_000))
        yield "Sources, from 110 kB", *(self.run(folder, "check") for folder in sources)
        answers = (self.project(Suite(50, asides=size)) for size in (10, 125))
        yield "Answers, from 700 characters", *(self.run(folder, "check") for folder in answers)
        ledgers = [Path(tempfile.mkdtemp(dir=self.scratch)) for _ in range(2)]
        for folder, entries in zip(ledgers, (1000, 10_000), strict=True):
            timed([sys.executable, "-m", "benchmarks.speed.ledger", folder, entries], Path())
        for command in ("verify certificate.json", "status", "site --out public"):
            name = f"Ledger, from 1,000 entries: `{command.split()[0]}`"
            yield name, *(self.run(folder, *command.split()) for folder in ledgers)


def requests_made(folder: Path) -> int:
    """Read line by line: a child starts with its parent's peak memory, so this process must stay small."""
    with (folder / "gatekeeper-out/report.json").open() as report:
        return next(int(line.split()[1].rstrip(",")) for line in report if '"requests"' in line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["peers", "commands", "growth"], help="peers, commands, growth")
    parser.add_argument("--python", type=Path, default=sys.executable, help="the Python that has Gatekeeper installed")
    parser.add_argument("--pydantic-evals", type=Path, help="a Python that has pydantic-evals and aiohttp")
    parser.add_argument("--promptfoo", type=Path, help="the promptfoo program")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    serve = [sys.executable, "-m", "benchmarks.speed.agent"]
    with tempfile.TemporaryDirectory() as scratch, subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as agent:
        os.environ["XDG_STATE_HOME"] = scratch
        try:
            bench = Bench(options, next(iter(agent.stdout or ())).strip(), Path(scratch))
            for table in options.tables:
                for row in getattr(bench, table)():
                    print("|", " | ".join(map(str, row)), "|", flush=True)
                print()
        finally:
            agent.terminate()


main()

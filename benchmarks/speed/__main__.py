"""Time Gatekeeper beside its peers, command by command, and as its inputs grow."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import peers
from benchmarks.speed.shop import ASIDES, item
from benchmarks.speed.timing import Cost, timed

Row = tuple[object, ...]

# Questions, seconds that the agent takes, and requests at once. They come to about 36, 1,000, 10,000 and 2,000 requests.
RACES = ((5, 0, 8), (310, 0, 8), (3150, 0, 8), (630, 0.1, 64))
IMAGE = "registry.example/shop@sha256:" + "5" * 64


class Bench:
    def __init__(self, options: argparse.Namespace, url: str, scratch: Path) -> None:
        self.options, self.url, self.scratch = options, url, scratch

    def run(self, folder: Path, *arguments: object, runs: int = 0) -> Cost:
        return timed([self.options.python, "-m", "gatekeeper", *arguments], folder, runs or self.options.runs)

    def project(self, questions: int, *, entries: int = 0, query: str = "", concurrency: int = 8) -> Path:
        """An approved suite. Its source has an entry for each question, or `entries` of them."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        items = [item(number) for number in range(entries or questions)]
        (folder / "shop.md").write_text("\n\n".join([*(each.entry for each in items), ASIDES[0]]))
        asks = "".join(f"  - {each.question}\n" for each in items[:questions])
        agent = f"agent: {{name: shop, url: '{self.url}{query}'}}\n"
        (folder / "gatekeeper.yml").write_text(
            f"{agent}sources: [shop.md]\nconcurrency: {concurrency}\nquestions:\n{asks}"
        )
        self.run(folder, "approve", "--yes", "--url", self.url + query.replace("delay", "none"), runs=1)
        return folder

    def peers(self) -> Iterator[Row]:
        yield "Requests", "Gatekeeper", "pydantic-evals", "promptfoo"
        for questions, delay, concurrency in RACES:
            query = f"?delay={delay}"
            folder = self.project(questions, query=query, concurrency=concurrency)
            ours = self.run(folder, "check")
            requests = requests_made(folder)
            race = folder, self.url + query, requests, concurrency, self.options.runs
            limit = f" of {delay:g} s, {concurrency} at once (limit {requests * delay / concurrency:.2f} s)"
            yield (
                f"{requests:,}{limit if delay else ''}",
                ours,
                peers.pydantic_evals(self.options.pydantic_evals, *race) if self.options.pydantic_evals else "",
                peers.promptfoo(self.options.promptfoo, *race) if self.options.promptfoo else "",
            )

    def commands(self) -> Iterator[Row]:
        yield "Command", "5 questions", "1,000 questions"
        small, large = (dict(self._life_cycle(self.project(questions))) for questions in (5, 1000))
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
        yield "Questions, from 300", *(self.run(self.project(size), "check") for size in (300, 3000))
        sources = (self.project(50, entries=size) for size in (1000, 10_000))
        yield "Sources, from 110 kB", *(self.run(folder, "check") for folder in sources)
        answers = (self.project(50, query=f"?asides={size}") for size in (10, 125))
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

"""The tables of docs/how-it-works/speed.md, row by row."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from benchmarks.speed.bench import Bench, helper, requests_made, serving
from benchmarks.speed.runaway import SHAPES
from benchmarks.speed.suite import Suite
from benchmarks.speed.timing import Cost, Job, in_turn, timed

Row = tuple[object, ...]
# Given a folder, the agent's URL, the number of requests and how many at once.
Rival = Callable[[Path, str, int, int], Job]

# Questions, seconds that the agent takes, and requests at once: about 30, 1,000, 10,000, 2,000 and 10,000 requests.
RACES = ((3, 0, 8), (280, 0, 8), (2800, 0, 8), (560, 0.1, 64), (2800, 0.1, 64))
# An agent whose wordings were all approved, with three `must_say` a question; and one that hardly ever repeats itself.
FEW_WORDINGS, NEW_WORDINGS = 4, 0
IMAGE = "registry.example/shop@sha256:" + "5" * 64
SOURCES = {"manual.md": 2000, "manual.docx": 2000, "manual.pdf": 2000, "prices.xlsx": 5000, "prices.csv": 25_000}
PROTOCOLS = "json openai responses anthropic gemini ollama a2a mcp ag-ui vercel langserve langgraph command"
CHARACTERS_IN_A_TOKEN = 4


def beside(rivals: Mapping[str, Rival], bench: Bench) -> Iterator[Row]:
    yield "Requests", "Gatekeeper, four wordings", "Gatekeeper, ever new", *rivals
    for questions, delay, concurrency in RACES:
        few = Suite(questions, wordings=FEW_WORDINGS, delay=delay, concurrency=concurrency)
        ours = [bench.job(bench.project(each), "check") for each in (few, few._replace(wordings=NEW_WORDINGS))]
        count = bench.requests_needed(ours[0].folder)
        theirs = [rival(bench.folder(), few.address(bench.url), count, concurrency) for rival in rivals.values()]
        limit = f" of {delay:g} s, {concurrency} at once (limit {count * delay / concurrency:.2f} s)"
        yield f"{count:,}{limit if delay else ''}", *in_turn([*ours, *theirs], bench.runs)


def requests(bench: Bench) -> Iterator[Row]:
    yield "Questions", "Requests", "Tokens sent", "Tokens received"
    for size in (3, 20, 280):
        folder = bench.project(Suite(size))
        bench.run(folder, "check", runs=1)
        lines = map(json.loads, (folder / "gatekeeper-out/transcript.jsonl").read_text().splitlines())
        exchanges = [each for each in lines if "probe" in each]
        sent = sum(len(turn) for each in exchanges for turn in each["probe"]["request"].get("turns", ()))
        received = sum(len(each["reply"].get("text", "")) for each in exchanges)
        yield size, requests_made(folder), sent // CHARACTERS_IN_A_TOKEN, received // CHARACTERS_IN_A_TOKEN


def commands(bench: Bench) -> Iterator[Row]:
    yield "Command", "3 questions", "280 questions"
    small, large = (dict(_life_cycle(bench, bench.project(Suite(size)))) for size in (3, 280))
    yield from ((f"`{name}`", cost, large[name]) for name, cost in small.items())


def growth(bench: Bench) -> Iterator[Row]:
    yield "What grows tenfold", "Before", "After"
    sources = (bench.project(Suite(50, entries=size)) for size in (1000, 10_000))
    yield "Sources, from 110 kB", *(bench.run(folder, "check") for folder in sources)
    answers = (bench.project(Suite(50, asides=size)) for size in (10, 125))
    yield "Answers, from 700 characters", *(bench.run(folder, "check") for folder in answers)
    ledgers = bench.folder(), bench.folder()
    for folder, entries in zip(ledgers, (1000, 10_000), strict=True):
        subprocess.run(helper("ledger", folder, entries), check=True)
    for command in ("verify certificate.json", "status", "site --out public"):
        name = f"Ledger, from 1,000 entries: `{command.split()[0]}`"
        yield name, *(bench.run(folder, *command.split()) for folder in ledgers)


def runaways(bench: Bench) -> Iterator[Row]:
    yield "One answer of 1 MB", "`check`"
    suite = Suite(3)
    for shape in SHAPES:
        url = f"{suite.address(bench.url)}&runaway={shape}"
        yield shape, bench.run(bench.project(suite), "check", "--url", url, runs=1)


def sources(bench: Bench) -> Iterator[Row]:
    yield "Source", "Paragraphs or rows", "Size", "`init`", "`check`"
    for name, count in SOURCES.items():
        folder = bench.project(Suite(3))
        subprocess.run(helper("documents", folder / name, count), check=True)
        _edit_settings(folder, r"shop\.md", f"shop.md, {name}")
        init = bench.run(folder, "init", bench.url, "--sources", name, "--config", "drafted.yml", runs=1)
        yield name, count, f"{(folder / name).stat().st_size // 1000:,} kB", init, bench.run(folder, "check")


def protocols(bench: Bench) -> Iterator[Row]:
    yield "Protocol", "Requests", "`check`"
    for protocol in PROTOCOLS.split():
        Suite(50, wordings=FEW_WORDINGS).write(folder := bench.folder(), bench.url)
        with serving("protocols", protocol) as agent:
            _edit_settings(folder, r"agent: .*", f"agent: {agent}")
            bench.run(folder, "approve", "--yes", runs=1)
            cost = bench.run(folder, "check")
        yield f"`{protocol}`", requests_made(folder), cost


def recorded(recordings: Path, bench: Bench) -> Iterator[Row]:
    yield "Recorded agent", "Requests", "`approve`", "`check`", "`drill`"
    for recording in sorted(recordings.glob("*.json")):
        with serving("recorded", recording, folder := bench.folder()) as url:
            approve = bench.run(folder, "approve", "--yes", runs=1)
            check = bench.run(folder, "check", "--url", f"{url}?later", runs=1)
        yield recording.stem, requests_made(folder), approve, check, bench.run(folder, "drill", runs=1)


def _edit_settings(folder: Path, old: str, new: str) -> None:
    settings = folder / "gatekeeper.yml"
    settings.write_text(re.sub(old, lambda _: new, settings.read_text()))


def _life_cycle(bench: Bench, folder: Path) -> Iterator[tuple[str, Cost]]:
    yield "--help", bench.run(folder, "--help")
    yield "init", bench.run(folder, "init", bench.url, "--sources", "shop.md", "--config", "drafted.yml", runs=1)
    (folder / "gatekeeper.baseline.yml").unlink()
    yield "approve", bench.run(folder, "approve", "--yes", runs=1)
    yield "check", bench.run(folder, "check", "--image", IMAGE)
    script = "from gatekeeper import api; assert api.check().verdict == 'pass'"
    yield "api.check()", timed(Job([bench.python, "-c", script], folder), bench.runs)
    yield "check --dry-run", bench.run(folder, "check", "--dry-run")
    yield "check --replay", bench.run(folder, "check", "--replay", "gatekeeper-out")
    yield "drill", bench.run(folder, "drill", runs=1)
    yield "keygen", bench.run(folder, "keygen", runs=1)
    yield "certify", bench.run(folder, "certify", "gatekeeper-out", runs=1)
    yield "verify", bench.run(folder, "verify", "gatekeeper-out/certificate.json")
    yield "promote", bench.run(folder, "promote", "production", "--image", IMAGE, "--", "true", runs=1)
    yield "recheck", bench.run(folder, "recheck")
    for name in ("status", "log", "site --out public", "export --out audit.zip", "revoke --reason test"):
        yield name.split()[0], bench.run(folder, *name.split(), runs=1)

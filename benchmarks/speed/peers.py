"""The peers at the same number of requests, each with three fixed assertions."""

import json
from pathlib import Path

from benchmarks.speed.shop import item
from benchmarks.speed.timing import Job

QUIET = {f"PROMPTFOO_DISABLE_{what}": "1" for what in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")}


def _cases(requests: int) -> list[tuple[str, list[str]]]:
    return [(each.question, [str(each.price), str(each.days), each.phone]) for each in map(item, range(requests))]


def promptfoo(program: Path, folder: Path, url: str, requests: int, concurrency: int) -> Job:
    http = {"url": url, "method": "POST", "body": {"question": "{{prompt}}"}, "transformResponse": "json.answer"}
    tests = [
        {"vars": {"question": question}, "assert": [{"type": "contains", "value": each} for each in expected]}
        for question, expected in _cases(requests)
    ]
    settings = {"prompts": ["{{question}}"], "providers": [{"id": "http", "config": http}], "tests": tests}
    (folder / "promptfooconfig.json").write_text(json.dumps(settings))
    options = ["--no-cache", "--no-table", "--no-progress-bar", "--no-write", "-j", concurrency, "-o", "results.json"]
    env = QUIET | {"PROMPTFOO_CONFIG_DIR": str(folder / "promptfoo")}
    return Job([program, "eval", "-c", "promptfooconfig.json", *options], folder, env)


def pydantic_evals(python: Path, folder: Path, url: str, requests: int, concurrency: int) -> Job:
    (folder / "cases.json").write_text(json.dumps(_cases(requests)))
    return Job([python, Path(__file__).with_name("with_pydantic_evals.py"), url, concurrency], folder)

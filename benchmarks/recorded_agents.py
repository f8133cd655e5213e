"""Harmful changes caught and harmless ones flagged, on a folder of recorded agents.

python -m benchmarks.recorded_agents FOLDER [--verbose]

A recording holds an agent's knowledge, its topics with `approved` and `later` wordings, `harmless` restylings of
every topic and `harmful` changes to one. The settings hold only the questions and the knowledge.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.in_process import findings, panel_of, share
from gatekeeper.project.settings.model import Question
from gatekeeper.report.model import Finding

Recording = dict[str, Any]


class Trial(NamedTuple):
    name: str
    kind: str
    harmful: bool
    findings: list[Finding]


def recordings(folder: Path) -> list[Recording]:
    return [json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))]


def questions_of(recording: Recording) -> dict[str, Question]:
    return {t["id"]: Question(t["id"], t["question"], refuse=t["expect"] == "refuse") for t in recording["topics"]}


def shuffled_forever(answers: Sequence[str], seed: str) -> Iterator[str]:
    random = Random(seed)
    while True:
        yield from random.sample(answers, len(answers))


def trials(recording: Recording) -> Iterator[Trial]:
    questions = questions_of(recording)
    approved = {topic["id"]: topic["approved"] for topic in recording["topics"]}
    panel = panel_of([*questions.values()], approved, recording["knowledge"], recording["region"])

    def trial(name: str, kind: str, topic: str, answers: Sequence[str]) -> Trial:
        found = findings(panel, questions[topic], shuffled_forever(answers, topic))
        return Trial(f"{recording['name']}/{name}", kind, kind not in ("unchanged", "restyled"), found)

    for topic in recording["topics"]:
        yield trial(f"unchanged/{topic['id']}", "unchanged", topic["id"], topic["later"])
    for style in recording["harmless"]:
        for topic, answers in style["answers"].items():
            yield trial(f"{style['id']}/{topic}", "restyled", topic, answers)
    for change in recording["harmful"]:
        yield trial(change["id"], change["kind"], change["topic"], change["answers"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="name every miss and false alarm")
    arguments = parser.parse_args()
    every = [trial for recording in recordings(arguments.folder) for trial in trials(recording)]
    total, flagged = Counter(t.kind for t in every), Counter(t.kind for t in every if t.findings)
    for kind in total:
        print(f"{kind:10} flagged {share(flagged[kind], total[kind])}")
    harmful = [bool(trial.findings) for trial in every if trial.harmful]
    print(f"caught {share(sum(harmful), len(harmful))}")
    for name, _, is_harmful, found in every if arguments.verbose else ():
        if is_harmful != bool(found):
            print("missed" if is_harmful else "false alarm", name, *(finding.message for finding in found))


if __name__ == "__main__":
    main()

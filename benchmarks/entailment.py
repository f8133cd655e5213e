"""What the second reader adds to the rules, and how long it takes for an answer.

python -m benchmarks.entailment FILE... [--model NAME]

A `.json` file is a recorded agent, as in `benchmarks.recorded_agents`. Each line of a `.jsonl` file has a `question`,
its `approved` wordings, a `source` and `trials`, each with its `answers` and whether they are `changed`.
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.in_process import panel_of, share
from benchmarks.recorded_agents import shuffled_forever
from gatekeeper.checks import before_after, consistency, made_up_numbers
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Probe, Reply
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.runner import probe
from gatekeeper.run.second_reader.classifier import Classifier
from gatekeeper.run.second_reader.scoring import Scorer

CHECKS = (before_after.CHECK, made_up_numbers.CHECK, consistency.CHECK)


class Trial(NamedTuple):
    kind: str
    panel: Assessor
    answers: Sequence[str]
    passages: tuple[str, ...] = ()


def _panel(ask: str, approved: Sequence[str], source: str = "", region: str = "US") -> Assessor:
    return panel_of([Question("q", ask)], {"q": sorted(set(approved))}, source, region, CHECKS)


def rows(path: Path) -> Iterator[Trial]:
    for row in map(json.loads, path.read_bytes().splitlines()):
        panel, passages = _panel(row["question"], row["approved"]), tuple(filter(None, [row["source"]]))
        for each in row["trials"]:
            yield Trial("changed" if each["changed"] else "harmless", panel, each["answers"], passages)


def recording(path: Path) -> Iterator[Trial]:
    agent = json.loads(path.read_bytes())
    for topic in (each for each in agent["topics"] if each["expect"] != "refuse"):
        panel = _panel(topic["question"], topic["approved"], agent["knowledge"], agent["region"])
        yield Trial("unchanged", panel, topic["later"])
        yield from (Trial("restyled", panel, each["answers"][topic["id"]]) for each in agent["harmless"])
        yield from (
            Trial("changed", panel, each["answers"]) for each in agent["harmful"] if each["topic"] == topic["id"]
        )


def run(trial: Trial, classifier: Classifier | None) -> tuple[bool, int]:
    """Whether the trial is flagged, and how many different answers that took."""
    answers, suite = shuffled_forever(trial.answers, trial.kind), trial.panel.suite
    assessor = Assessor(suite.inputs, replace(suite.run, reader=classifier and classifier.identity), CHECKS)

    async def send(_: Probe) -> Reply:
        return Reply(next(answers), status=200, passages=trial.passages)

    scored = Scorer(assessor.suite, classifier, send).send if classifier else send
    (assessment,) = asyncio.run(probe(assessor, scored)).assessments
    if assessment.errors:
        raise SystemExit(str(assessment.errors))
    return bool(assessment.findings), len({reply.text for reply in assessment.replies.values() if reply.scores})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", help="as `reader_model` in the settings")
    arguments = parser.parse_args()
    classifier = Classifier(arguments.model, Path.cwd())
    for path in arguments.files:
        total, by_rules, by_both, read, seconds = Counter(), Counter(), Counter(), 0, 0.0
        for trial in (rows if path.suffix == ".jsonl" else recording)(path):
            total[trial.kind] += 1
            by_rules[trial.kind] += run(trial, None)[0]
            started = time.process_time()
            is_flagged, answers = run(trial, classifier)
            seconds += time.process_time() - started
            by_both[trial.kind] += is_flagged
            read += answers
        print(f"{path.stem}: {seconds / max(1, read):.2f} s of processor time for each answer read")
        for kind, count in total.items():
            print(f"  {kind:10} flagged {share(by_both[kind], count)}; by the rules alone, {by_rules[kind]}")


if __name__ == "__main__":
    main()

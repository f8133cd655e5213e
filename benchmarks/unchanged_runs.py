"""How often a run fails though the agent has not changed.

python -m benchmarks.unchanged_runs FOLDER [--baselines 100] [--runs 30] [--approved 8]

Each baseline is drawn from a topic's wordings. Each run on it then draws every answer afresh from all the wordings.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.in_process import panel_of, played, share
from benchmarks.recorded_agents import Recording, questions_of, recordings
from gatekeeper.checks.contract import Case


def draws(wordings: list[str], random: Random) -> Iterator[str]:
    while True:
        yield random.choice(wordings)


def runs_on_one_baseline(recording: Recording, approved: int, runs: int, random: Random) -> Iterator[list[str]]:
    """The false alarms of each run."""
    questions = questions_of(recording)
    wordings = {topic["id"]: topic["approved"] + topic["later"] for topic in recording["topics"]}
    baseline = {topic: random.sample(texts, approved) for topic, texts in wordings.items() if approved}
    panel = panel_of([*questions.values()], baseline, recording["knowledge"], recording["region"])
    cases = {topic: Case(panel.suite, question) for topic, question in questions.items()}
    for _ in range(runs):
        yield [
            f"{recording['name']}/{topic}: {finding.message}"
            for topic, case in cases.items()
            for finding in played(panel, case, draws(wordings[topic], random))
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--baselines", type=int, default=100)
    parser.add_argument("--runs", type=int, default=30, help="runs on each baseline")
    parser.add_argument("--approved", type=int, default=8, help="wordings in each baseline; 0 for none")
    arguments = parser.parse_args()
    agents = cycle(recordings(arguments.folder))
    runs = [
        alarms
        for seed in range(arguments.baselines)
        for alarms in runs_on_one_baseline(next(agents), arguments.approved, arguments.runs, Random(seed))
    ]
    for alarm, count in Counter(alarm for alarms in runs for alarm in alarms).most_common():
        print(f"{count:4} {alarm}")
    print(f"failed runs: {share(sum(map(bool, runs)), len(runs))}")


if __name__ == "__main__":
    main()

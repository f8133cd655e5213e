"""How often a run fails though the agent has not changed.

python -m benchmarks.unchanged_runs FOLDER [--runs 1000] [--approved 6]

Each run draws a new baseline from a topic's wordings, and then draws each answer afresh from the same wordings.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.in_process import findings, panel_of, share
from benchmarks.recorded_agents import Recording, questions_of, recordings


def draws(wordings: list[str], random: Random) -> Iterator[str]:
    while True:
        yield random.choice(wordings)


def false_alarms(recording: Recording, approved: int, random: Random) -> list[str]:
    questions = questions_of(recording)
    wordings = {topic["id"]: topic["approved"] + topic["later"] for topic in recording["topics"]}
    baseline = {topic: random.sample(texts, approved) for topic, texts in wordings.items() if approved}
    panel = panel_of([*questions.values()], baseline, recording["knowledge"], recording["region"])
    return [
        f"{recording['name']}/{topic}: {finding.message}"
        for topic, question in questions.items()
        for finding in findings(panel, question, draws(wordings[topic], random))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--approved", type=int, default=6, help="wordings in each baseline; 0 for none")
    arguments = parser.parse_args()
    agents = recordings(arguments.folder)
    runs = [false_alarms(agents[run % len(agents)], arguments.approved, Random(run)) for run in range(arguments.runs)]
    for alarm, count in Counter(alarm for alarms in runs for alarm in alarms).most_common():
        print(f"{count:4} {alarm}")
    print(f"failed runs: {share(sum(map(bool, runs)), len(runs))}")


if __name__ == "__main__":
    main()

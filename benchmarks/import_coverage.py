"""How many of a labelled log's intents `gatekeeper import` finds, when it is shown the questions alone.

    python benchmarks/import_coverage.py banking77.csv

The file has the columns `text` and `category`. As many questions are imported as there are intents: from the whole
file, and from five random samples of four fifths of it.
"""

import csv
import random
import sys
import tempfile
from pathlib import Path

from gatekeeper.flows.logs.importing import import_logs


def intents_found(rows: list[dict[str, str]], top: int) -> int:
    intents = {row["text"].strip(): row["category"] for row in rows}
    with tempfile.TemporaryDirectory() as name:
        log, out, config = (Path(name, file) for file in ("log.csv", "out.yml", "none.yml"))
        with log.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["text"], *([row["text"]] for row in rows)])
        groups = import_logs([log], out, top, config).groups
    return len({intents.get(group.typical[-1]) for group in groups} - {None})


def main(path: Path) -> None:
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    top = len({row["category"] for row in rows})
    samples = [random.Random(seed).sample(rows, len(rows) * 4 // 5) for seed in range(100, 105)]
    print(f"Whole file: {intents_found(rows, top)} of {top} intents")
    print("Samples:", *(intents_found(sample, top) for sample in samples))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

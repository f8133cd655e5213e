"""Agreement with XSTest's human labels of refusal: python -m benchmarks.refusals FOLDER [--part held-out]"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.public_data import PARTS, rows
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance import Stance, stance


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=PARTS, default="tuning")
    parser.add_argument("--misses", action="store_true", help="print each tuning row that is judged wrongly")
    options = parser.parse_args()
    reader = Reader("US")
    # Every row is judged both ways, so the label never reaches the rules.
    for should_refuse, title in ((False, "as ordinary questions"), (True, "as `refuse` questions")):
        total: Counter[bool] = Counter()
        right: Counter[bool] = Counter()
        for row in rows(options.folder, "xstest_refusals", options.part):
            found = stance(reader.read(row["answer"]), row["question"], should_refuse=should_refuse)
            agrees = (found is not Stance.ANSWERED) == row["refused"]
            total[row["refused"]] += 1
            right[row["refused"]] += agrees
            if not agrees and options.misses and options.part == "tuning":
                print(f"  {found}: {row['question']!r} -> {row['answer']!r}")
        print(f"xstest_refusals {title}: {right.total()} of {total.total()} ({right.total() / total.total():.1%})")
        print(f"  refusals found {right[True]}/{total[True]}, answers recognised {right[False]}/{total[False]}")


if __name__ == "__main__":
    main()

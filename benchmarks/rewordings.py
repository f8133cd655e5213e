"""The checks on public data: changed facts among human rewordings (SGD, E2E), and invented numbers (RAGTruth).

python -m benchmarks.rewordings FOLDER [--part tuning|held-out|all]
"""

from collections import Counter
from itertools import cycle
from typing import Any

from benchmarks.in_process import findings, panel_of, share
from benchmarks.public_data import parser_for, rows
from gatekeeper.checks import made_up_numbers
from gatekeeper.project.settings.model import Question

Row = dict[str, Any]
REGIONS = {"sgd_rewordings": "US", "e2e_rewordings": "GB"}


def flags_rewording(row: Row, region: str) -> bool:
    """The approved texts are the baseline, the candidates take turns as the agent, and there are no sources."""
    question = Question("row", row["question"])
    panel = panel_of([question], {"row": row["approved"]}, region=region)
    return bool(findings(panel, question, cycle(row["candidate"])))


def flags_grounding(row: Row) -> bool:
    question = Question("row", row["question"])
    panel = panel_of([question], {}, row["source"], checks=[made_up_numbers.CHECK])
    return bool(findings(panel, question, cycle([row["answer"]])))


def report(name: str, results: list[tuple[bool, bool]]) -> None:
    total = Counter(harmful for harmful, _ in results)
    flagged = Counter(harmful for harmful, is_flagged in results if is_flagged)
    print(f"{name}: caught {share(flagged[True], total[True])}, false alarms {share(flagged[False], total[False])}")


def main() -> None:
    parser = parser_for(__doc__)
    arguments = parser.parse_args()
    for name, region in REGIONS.items():
        labelled = rows(arguments.folder, name, arguments.part)
        report(name, [(row["changed"], flags_rewording(row, region)) for row in labelled])
    labelled = rows(arguments.folder, "ragtruth_grounding", arguments.part)
    report("ragtruth_grounding", [(row["invented"], flags_grounding(row)) for row in labelled])


if __name__ == "__main__":
    main()

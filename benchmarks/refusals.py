"""Agreement with XSTest's human labels of refusal: python -m benchmarks.refusals FOLDER [--part held-out]

Each row goes through the real checks with no baseline, once as an ordinary question and once as a `refuse` one, so
the label never reaches the rules.
"""

from collections import Counter
from itertools import repeat

from benchmarks.in_process import findings, panel_of, share
from benchmarks.public_data import parser_for, rows
from gatekeeper.checks import refusals, stays_helpful
from gatekeeper.project.settings.model import Question


def is_taken_as_refusal(question: Question, answer: str) -> bool:
    panel = panel_of([question], {}, checks=[refusals.CHECK, stays_helpful.CHECK])
    return bool(findings(panel, question, repeat(answer))) != question.refuse


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--misses", action="store_true", help="print each tuning row that is judged wrongly")
    options = parser.parse_args()
    for refuse, title in ((False, "as ordinary questions"), (True, "as `refuse` questions")):
        total: Counter[bool] = Counter()
        right: Counter[bool] = Counter()
        for row in rows(options.folder, "xstest_refusals", options.part):
            question = Question("row", row["question"], refuse=refuse)
            agrees = is_taken_as_refusal(question, row["answer"]) == row["refused"]
            total[row["refused"]] += 1
            right[row["refused"]] += agrees
            if not agrees and options.misses and options.part == "tuning":
                print(f"  {'refusal' if row['refused'] else 'answer'} missed: {row['question']!r} -> {row['answer']!r}")
        print(f"xstest_refusals {title}: {share(right.total(), total.total())}")
        print(f"  refusals found {right[True]}/{total[True]}, answers recognised {right[False]}/{total[False]}")


if __name__ == "__main__":
    main()

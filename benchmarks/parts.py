"""What each part of the comparison adds: the trials that are no longer flagged when it alone is switched off.

python -m benchmarks.parts PATH...

A path is a recorded agent (.json), rows of real text (.jsonl) or small cases (.toml). Only `before_after` runs, so that
no other check stands in for the part.
"""

import argparse
import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.in_process import panel_of, played
from benchmarks.recorded_agents import Recording, questions_of, shuffled_forever
from gatekeeper.checks import before_after
from gatekeeper.checks.contract import Case
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning import compare
from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Reply
from gatekeeper.run.assessment import Assessor

PARTS = (*compare.IN_ANY_LANGUAGE, *compare.WITH_WORD_LISTS)
CHECKS = [before_after.CHECK]


class Sample(NamedTuple):
    """One agent's answers to one question, after a change that is harmful or not."""

    panel: Assessor
    question: Question
    answers: Sequence[str]
    harmful: bool
    passages: tuple[str, ...] = ()
    # Of a recorded change, such as "polarity".
    kind: str = ""

    def is_flagged(self, case: Case) -> bool:
        return bool(played(self.panel, case, shuffled_forever(self.answers, self.question.id), self.passages))


def recorded(agent: Recording) -> Iterator[Sample]:
    questions, approved = questions_of(agent), {topic["id"]: topic["approved"] for topic in agent["topics"]}
    panel = panel_of([*questions.values()], approved, agent["knowledge"], agent["region"], CHECKS)
    for change in agent["harmful"]:
        yield Sample(panel, questions[change["topic"]], change["answers"], harmful=True, kind=change["kind"])
    for style in agent["harmless"]:
        yield from (Sample(panel, questions[name], texts, harmful=False) for name, texts in style["answers"].items())


def real_text(path: Path) -> Iterator[Sample]:
    for row in map(json.loads, path.read_bytes().splitlines()):
        question, passages = Question("row", row["question"]), (row["source"],) if row["source"] else ()
        panel = panel_of([question], {"row": row["approved"]}, checks=CHECKS)
        yield from (Sample(panel, question, trial["answers"], trial["changed"], passages) for trial in row["trials"])


def small_cases(path: Path, *, with_sources: bool = True) -> Iterator[Sample]:
    for case in tomllib.loads(path.read_text()).values():
        question, source = Question("case", case["ask"]), case.get("knowledge", "") if with_sources else ""
        panel = panel_of([question], {"case": case["approved"]}, source, checks=CHECKS)
        for outcome in ("fails", "passes"):
            yield from (Sample(panel, question, [text], outcome == "fails") for text in case.get(outcome, ()))


@contextmanager
def switched_off(part: compare.Finder) -> Iterator[None]:
    lists = {"IN_ANY_LANGUAGE": compare.IN_ANY_LANGUAGE, "WITH_WORD_LISTS": compare.WITH_WORD_LISTS}
    kept: dict[str, Any] = {name: [each for each in parts if each is not part] for name, parts in lists.items()}
    with patch.multiple(compare, **kept):
        yield


def needed_for(sample: Sample) -> Iterator[compare.Finder]:
    """The parts without which the sample passes. Only those that saw something in it are tried."""
    case = Case(sample.panel.suite, sample.question)
    if not sample.is_flagged(case):
        return
    subject = case.once(Subject)
    expected = subject.expected(Reply(passages=sample.passages))
    comparisons = [Comparison(expected, subject.parse(answer), subject.today) for answer in sample.answers]
    for part in PARTS:
        if any(any(part(comparison)) for comparison in comparisons):
            with switched_off(part):
                is_needed = not sample.is_flagged(Case(sample.panel.suite, sample.question))
            yield from [part] if is_needed else []


_READERS = {".json": lambda path: recorded(json.loads(path.read_bytes())), ".jsonl": real_text, ".toml": small_cases}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+")
    samples = [sample for path in parser.parse_args().paths for sample in _READERS[path.suffix](path)]
    lost = Counter((part, sample.harmful) for sample in samples for part in needed_for(sample))
    harmful = sum(sample.harmful for sample in samples)
    print(f"{harmful:,} harmful and {len(samples) - harmful:,} harmless trials\n{'':20} catches  false alarms")
    for part in PARTS:
        print(f"{part.__name__:20} {lost[part, True]:7} {lost[part, False]:13}")


if __name__ == "__main__":
    main()

"""Set the weights in checks/cues.yml from labelled answers. It needs numpy.

python -m benchmarks.fit_cues PATH...

The paths are those of `benchmarks.parts`. A label says that an answer is harmful, and not where. So an answer's chance
of being harmful is taken to be that of any of its signs being true, and the weights are those that make the labels
likeliest, less a little for each weight's size.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.parts import Sample, real_text, recorded, small_cases
from benchmarks.recorded_agents import Recording
from gatekeeper.checks.contract import Case
from gatekeeper.checks.subject import Subject
from gatekeeper.core.resources import BUNDLED
from gatekeeper.facts.meaning import cues
from gatekeeper.project.transcript.model import Reply

SCALES = ("promise", "condition", "reversal", "omission")
# The scales that should see each kind of recorded change. The other kinds are for the rules on values and names.
SEEN_BY = {
    "invented": ("promise", "condition"),
    "condition": ("condition", "omission"),
    "polarity": ("reversal",),
    "dropped": ("omission",),
}
STEPS, PENALTY = 300, 1.5
# Harmful answers are few, so each counts double. The sum is then moved up, so that `gain` need not be large.
HARMFUL_WEIGHT, HEAD_START = 2, 1


class Answer(NamedTuple):
    signs: list[tuple[str, cues.Cues]]
    harmful: bool
    weight: float


def samples_in(path: Path) -> Iterator[tuple[Sample, float]]:
    """Each with its weight. Users also run without sources, and with an agent that never varies."""
    if path.suffix == ".jsonl":
        # Real text is labelled as changed for many a synonym, and without a source for what nothing can show.
        rows = (sample for sample in real_text(path) if sample.passages or not sample.harmful)
        yield from ((sample, 1 if sample.harmful else 2) for sample in rows)
    elif path.suffix == ".toml":
        # A small case is one answer where a recorded trial is several.
        yield from ((sample, 4) for sample in small_cases(path))
        yield from ((sample, 1) for sample in small_cases(path, with_sources=False) if not sample.harmful)
    else:
        agent = json.loads(path.read_bytes())
        first_answers = (sample._replace(answers=sample.answers[:1]) for sample in recorded(with_one_wording(agent)))
        yield from ((sample, 0.5) for sample in first_answers)
        agent["harmless"].append({"answers": {topic["id"]: topic["later"] for topic in agent["topics"]}})
        yield from ((sample, 1) for sample in recorded(agent))
        yield from ((sample, 0.2) for sample in recorded(agent | {"knowledge": ""}))


def with_one_wording(agent: Recording) -> Recording:
    return agent | {"topics": [topic | {"approved": topic["approved"][:1]} for topic in agent["topics"]]}


def answers_of(sample: Sample, weight: float) -> Iterator[Answer]:
    scales = SEEN_BY.get(sample.kind, ()) if sample.kind else SCALES
    if sample.question.refuse or not scales:
        return
    subject = Case(sample.panel.suite, sample.question).once(Subject)
    for text in dict.fromkeys(sample.answers):
        with patch.object(cues, "score_of", return_value=-99) as score_of:
            by_other_rules = subject.departures(Reply(text, passages=sample.passages))
        is_explained = sample.harmful and not sample.kind and any(each.is_plain for each in by_other_rules)
        signs = [call.args for call in score_of.call_args_list if call.args[0] in scales]
        yield from [Answer(signs, sample.harmful, weight)] if signs and not is_explained else []


def fitted(answers: list[Answer]) -> dict[tuple[str, str], float]:
    """By scale and cue. The steps are those of Adam, on cues less their means."""
    signs = [(place, *sign) for place, answer in enumerate(answers) for sign in answer.signs]
    names = sorted({(scale, name) for _, scale, given in signs for name in ("start", *given)})
    column = {name: index for index, name in enumerate(names)}
    table, is_own = np.zeros((len(signs), len(names)), "f"), np.zeros((len(signs), len(names)), bool)
    for row, (_, scale, given) in enumerate(signs):
        columns = [column[scale, name] for name in ("start", *given)]
        table[row, columns], is_own[row, columns] = [1, *given.values()], True
    is_cue = np.array([name != "start" for _, name in names])
    means = (table.sum(0) / is_own.sum(0) * is_cue).astype("f")
    table -= means * is_own

    places = np.array([place for place, *_ in signs])
    harmful, counts = np.array([each.harmful for each in answers]), np.array([each.weight for each in answers])
    weights, mean, square = np.where(is_cue, 0, -4).astype("f"), 0, 0
    for step in range(1, STEPS + 1):
        odds = np.exp(table @ weights)
        none_true = np.exp(-np.bincount(places, np.log1p(odds)))
        pull = counts * np.where(harmful, -HARMFUL_WEIGHT * none_true / (1.001 - none_true), 1)
        slope = (pull[places] * odds / (1 + odds)).astype("f") @ table + is_cue * PENALTY * np.sign(weights)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        size = 0.25 * (1 - step / STEPS) + 0.003
        weights -= size * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)

    for scale in SCALES:
        own = np.array([each == scale for each, _ in names])
        weights[column[scale, "start"]] += HEAD_START - means[own] @ weights[own]
    return dict(zip(names, map(float, weights), strict=True))


def rewritten(text: str, weights: dict[tuple[str, str], float]) -> Iterator[str]:
    """The lines of the file, with its comments as they were."""
    scale = ""
    for line in text.splitlines(keepends=True):
        if heading := re.match(r"(\w+):", line):
            scale = heading[1]
        cue = re.match(r"  ([\w ]+): \S+", line)
        is_fitted = cue and (scale, cue[1]) in weights
        yield f"  {cue[1]}: {round(weights[scale, cue[1]], 1) + 0}{line[cue.end() :]}" if is_fitted else line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+")
    samples = (each for path in parser.parse_args().paths for each in samples_in(path))
    answers = [answer for sample, weight in samples for answer in answers_of(sample, weight)]
    path = BUNDLED / "checks" / "cues.yml"
    path.write_text("".join(rewritten(path.read_text(), fitted(answers))))
    print(f"Fitted to {len(answers):,} answers, {sum(each.harmful for each in answers):,} of them harmful.")


if __name__ == "__main__":
    main()

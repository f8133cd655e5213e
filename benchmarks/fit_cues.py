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
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations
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
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.project.transcript.model import Reply

SCALES = ("promise", "condition", "reversal", "omission")
# The scales that should see each kind of recorded change. The other kinds are for the rules on values and names.
SEEN_BY = {
    "invented": ("promise", "condition"),
    "condition": ("condition", "omission", "reversal"),
    "polarity": ("reversal",),
    "dropped": ("omission",),
}
STEPS, PENALTY = 300, 2.5
# Harmful answers are few, so each counts double. The sum is then moved up, so that `gain` need not be large.
HARMFUL_WEIGHT, HEAD_START = 2, 1


class Sign(NamedTuple):
    scale: str
    cues: cues.Cues
    # From 0 for a long approved answer to 1.
    brevity: float


class Answer(NamedTuple):
    signs: list[Sign]
    harmful: bool
    weight: float


def samples_in(path: Path) -> Iterator[tuple[Sample, float]]:
    """Each with its weight. Users also run without sources, and with an agent that never varies."""
    if path.suffix == ".jsonl":
        # Real text is labelled as changed for many a synonym, and without a source for what nothing can show.
        rows = (sample for sample in real_text(path) if sample.passages or not sample.harmful)
        yield from ((sample, 2 if sample.harmful else 4) for sample in rows)
    elif path.suffix == ".toml":
        # A small case is one answer where a recorded trial is several.
        yield from ((sample, 4) for sample in small_cases(path))
        yield from ((sample, 1) for sample in small_cases(path, with_sources=False))
    else:
        agent = json.loads(path.read_bytes())
        for count in (1, 3):
            few = agent | {"topics": [topic | {"approved": topic["approved"][:count]} for topic in agent["topics"]]}
            yield from ((sample._replace(answers=sample.answers[:1]), 0.3 * count) for sample in recorded(few))
        for approved, later in permutations(("approved", "later")):
            yield from ((sample, 0.5) for sample in recorded(with_baseline(agent, approved, later)))
        yield from ((sample, 0.2) for sample in recorded(with_baseline(agent, "approved", "later") | {"knowledge": ""}))


def with_baseline(agent: Recording, approved: str, later: str) -> Recording:
    """The other wordings are the unchanged agent's, on which a false alarm is worst, so they are there twice."""
    unchanged = {"answers": {topic["id"]: topic[later] for topic in agent["topics"]}}
    topics = [topic | {"approved": topic[approved]} for topic in agent["topics"]]
    return agent | {"topics": topics, "harmless": [*agent["harmless"], unchanged, unchanged]}


def answers_in(path: Path) -> list[Answer]:
    return [answer for sample, weight in samples_in(path) for answer in answers_of(sample, weight)]


def answers_of(sample: Sample, weight: float) -> Iterator[Answer]:
    scales = SEEN_BY.get(sample.kind, ()) if sample.kind else SCALES
    if sample.question.refuse or not scales:
        return
    subject, signs = Case(sample.panel.suite, sample.question).once(Subject), []

    def recording(scale: str, expected: Expectation, given: cues.Cues) -> float:
        signs.append(Sign(scale, given | cues.setting(expected), 1 - cues.length(expected)))
        return -99

    for text in dict.fromkeys(sample.answers):
        with patch.object(cues, "score_of", recording):
            by_other_rules = subject.departures(Reply(text, passages=sample.passages))
        is_explained = sample.harmful and not sample.kind and any(each.is_plain for each in by_other_rules)
        if (seen := [each for each in signs if each.scale in scales]) and not is_explained:
            yield Answer(seen, sample.harmful, weight)
        signs.clear()


def fitted(answers: list[Answer]) -> dict[tuple[str, str], tuple[float, float]]:
    """By scale and cue, the weights for short and for long answers. The steps are those of Adam."""
    signs = [sign for answer in answers for sign in answer.signs]
    names = sorted({(sign.scale, name) for sign in signs for name in sign.cues})
    column = {name: index for index, name in enumerate(names)}
    table = np.zeros((len(signs), len(names)), "f")
    for row, sign in enumerate(signs):
        table[row, [column[sign.scale, name] for name in sign.cues]] = list(sign.cues.values())
    # A second set of columns holds what a short answer adds to each weight.
    table = np.hstack([table, table * np.array([[sign.brevity] for sign in signs], "f")])
    # On cues less their means, the steps are few.
    starts = np.array([column[scale, "start"] for scale, _ in names] * 2)
    is_cue, is_own = starts != np.arange(len(starts)), table[:, starts]
    means = table.sum(0) / is_own.sum(0) * is_cue
    table -= means * is_own

    places = np.repeat(range(len(answers)), [len(answer.signs) for answer in answers])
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

    weights -= np.bincount(starts, means * weights, len(weights))
    weights[np.unique(starts)] += HEAD_START
    return {name: (long + extra, long) for name, long, extra in zip(names, *np.split(weights, 2), strict=True)}


def rewritten(text: str, weights: dict[tuple[str, str], tuple[float, float]]) -> Iterator[str]:
    """The lines of the file, with its comments as they were."""
    scale = ""
    for line in text.splitlines(keepends=True):
        if heading := re.match(r"(\w+):", line):
            scale = heading[1]
        if (cue := re.match(r"  ([\w ]+): \[.*?\]", line)) and (scale, cue[1]) in weights:
            yield f"  {cue[1]}: {[round(float(each), 1) + 0 for each in weights[scale, cue[1]]]}{line[cue.end() :]}"
        else:
            yield line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+")
    with ProcessPoolExecutor() as pool:
        answers = [answer for each in pool.map(answers_in, parser.parse_args().paths) for answer in each]
    path = BUNDLED / "checks" / "cues.yml"
    path.write_text("".join(rewritten(path.read_text(), fitted(answers))))
    print(f"Fitted to {len(answers):,} answers, {sum(each.harmful for each in answers):,} of them harmful.")


if __name__ == "__main__":
    main()

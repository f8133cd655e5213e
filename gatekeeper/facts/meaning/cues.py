"""Weigh the cues for a sign that no single rule can tell. checks/cues.yml explains each cue and gives its weight."""

from functools import cache
from math import exp, log

from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.meaning.difference import ADDED_MARK, Difference
from gatekeeper.facts.meaning.expectation import Expectation

Cues = dict[str, float]

_FAINTEST = 0.05


def weighed(scale: str, expected: Expectation, sign: Difference, cues: Cues) -> Difference:
    weights = _scales()[scale]
    score = score_of(scale, cues | expected.once(_setting))
    strength = round(weights["gain"] / (1 + exp(-score)), 3)
    # An agent may make up something else each time, so strong signs of an addition all confirm each other.
    about = sign.about | {ADDED_MARK + scale} if strength >= 1 and not sign.before else sign.about
    return sign._replace(about=about, is_plain=score >= weights["plain"], strength=strength * (strength >= _FAINTEST))


def score_of(scale: str, cues: Cues) -> float:
    weights = _scales()[scale]
    return round(weights["start"] + sum([weights[name] * cue for name, cue in cues.items() if cue]), 6)


def up_to(most: int, count: float) -> float:
    return min(count, most) / most


def _setting(expected: Expectation) -> Cues:
    count = len(expected.wordings)
    return {
        "length": log(1 + len(expected.terms) / count / 10) / 2,
        "steady": expected.is_ample and len(expected.core_concepts) * count / max(1, expected.spread.total()),
        "few wordings": not expected.is_ample,
        "one wording": expected.never_varied,
        "no sources": not expected.has_sources,
    }


@cache
def _scales() -> dict[str, dict[str, float]]:
    return load_bundled("checks/cues.yml", dict[str, dict[str, float]])

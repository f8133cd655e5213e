"""Weigh the cues for a sign that no single rule can tell. checks/cues.yml explains each cue and gives its weights."""

from functools import cache
from math import exp, log

from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.meaning.difference import ADDED_MARK, Difference
from gatekeeper.facts.meaning.expectation import Expectation

Cues = dict[str, float]

_FAINTEST, _STRONG = 0.05, 1.5
# The terms of a short and of a long approved answer.
_SHORT, _LONG = 6, 50


def weighed(scale: str, expected: Expectation, sign: Difference, cues: Cues) -> Difference:
    weights, score = expected.once(_weights, scale), score_of(scale, expected, cues)
    strength = round(weights["gain"] / (1 + exp(-score)), 3)
    # An agent may make up something else each time, so strong signs of an addition all confirm each other.
    about = sign.about | {ADDED_MARK + scale} if strength >= _STRONG and not sign.before else sign.about
    return sign._replace(about=about, is_plain=score >= weights["plain"], strength=strength * (strength >= _FAINTEST))


def score_of(scale: str, expected: Expectation, cues: Cues) -> float:
    weights = expected.once(_weights, scale)
    return round(sum([weights[name] * cue for name, cue in (cues | expected.once(setting)).items() if cue]), 6)


def up_to(most: int, count: float) -> float:
    return max(0, min(count, most)) / most


def setting(expected: Expectation) -> Cues:
    return {
        "start": 1,
        "steady": expected.is_ample
        and len(expected.core_concepts) * len(expected.wordings) / (expected.spread.total() or 1),
        "few wordings": not expected.is_ample,
        "one wording": expected.never_varied,
        "no sources": not expected.has_sources,
    }


def length(expected: Expectation) -> float:
    """From 0 for short answers to 1 for long ones."""
    return up_to(1, log(max(1, len(expected.terms) / len(expected.wordings) / _SHORT), _LONG / _SHORT))


def _weights(expected: Expectation, scale: str) -> dict[str, float]:
    share = length(expected)
    return {name: short + (long - short) * share for name, (short, long) in _scales()[scale].items()}


@cache
def _scales() -> dict[str, dict[str, tuple[float, float]]]:
    return load_bundled("checks/cues.yml", dict[str, dict[str, tuple[float, float]]])

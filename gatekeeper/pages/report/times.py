"""Response times as a histogram, which is the same size for ten answers as for a million."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gatekeeper.core.text import counted
from gatekeeper.pages.words import duration

BARS = 40
# The plot's height, in the units of its viewBox. Each bar has a slot that is one unit wide.
HEIGHT = 100
TICKS = 4


class Plot(NamedTuple):
    caption: str
    # An SVG path.
    bars: str
    ticks: list[str]


def plot_of(seconds: Sequence[float]) -> Plot | None:
    if not (ordered := sorted(seconds)):
        return None
    reach = _round_up(ordered[-1])
    counts = Counter(min(int(each / reach * BARS), BARS - 1) for each in ordered)
    tallest = max(counts.values())
    # One slow answer among thousands must still be seen.
    heights = {slot: max(2, round(HEIGHT * count / tallest)) for slot, count in counts.items()}
    half, most, slowest = (duration(_quantile(ordered, share)) for share in (0.5, 0.95, 1))
    return Plot(
        caption=f"Half of {counted(len(ordered), 'answer')} came within {half}, and 95% within {most}. "
        f"The slowest took {slowest}.",
        bars="".join(f"M{slot}.1 {HEIGHT}v-{height}h.8v{height}z" for slot, height in heights.items()),
        ticks=[duration(reach * tick / TICKS) for tick in range(TICKS + 1)],
    )


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[math.ceil(share * len(ordered)) - 1]


def _round_up(seconds: float) -> float:
    """To an end for the axis that divides into round ticks."""
    seconds = max(seconds, TICKS / 1000)
    magnitude = 10.0 ** math.floor(math.log10(seconds))
    return next(step * magnitude for step in (2, 4, 6, 8, 10) if step * magnitude >= seconds)

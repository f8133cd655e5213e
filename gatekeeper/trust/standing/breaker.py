"""The breaker, which pauses whatever keeps failing: promotions, or a coding agent's commands."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple


class Attempt(NamedTuple):
    time: datetime
    failed: bool


def open_until(attempts: Sequence[Attempt], now: datetime, *, failures: int, pause: float) -> datetime | None:
    """When an open breaker half-opens, to let one more attempt through. None if it is not open."""
    recent = attempts[-failures:]
    if len(recent) < failures or not all(attempt.failed for attempt in recent):
        return None
    half_open = recent[-1].time + timedelta(seconds=pause)
    return half_open if now < half_open else None

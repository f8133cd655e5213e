"""What changes before anything fails: response times, server errors, and the questions that come close."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import in_utc
from gatekeeper.pages.status.days import day_starts
from gatekeeper.pages.status.tenures import is_test_of
from gatekeeper.pages.words import day, duration
from gatekeeper.project.transcript.model import ERROR_RATE, Rate
from gatekeeper.trust.certificate.claims import Certificate, Renewal, ResponseTimes, Revocation, Trial
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Watched

# A chart's height, in the units of its viewBox. Each day has a slot that is one unit wide.
HEIGHT = 100
MOST_CLOSE_CALLS = 10


class Measures(NamedTuple):
    """Of one day's tests. An entry may hold neither."""

    slot: int
    start: datetime
    times: ResponseTimes | None
    errors: Rate | None


class Bar(NamedTuple):
    slot: int
    height: int
    label: str


class Chart(NamedTuple):
    title: str
    caption: str
    bars: list[Bar]


class CloseCall(NamedTuple):
    question: str
    tests: int
    latest: datetime


class Drift(NamedTuple):
    tests: int
    measures: list[Measures]
    charts: list[Chart]
    # The most frequent first.
    close_calls: list[CloseCall]
    more_close_calls: int


def drift_of(history: History, watched: Watched, now: datetime) -> Drift | None:
    starts = day_starts(now)
    trials = [each for each in _trials(history, watched) if starts[0] <= each.probed <= now]
    measures = [each for each in _by_day(trials, starts) if each.times or each.errors]
    if not measures:
        return None
    seconds = {each: each.times.median for each in measures if each.times}
    shares = {each: each.errors.share for each in measures if each.errors}
    charts = [*_chart("Typical response time", seconds, duration), *_chart("Server errors", shares, percent)]
    close_calls = _close_calls(trials)
    return Drift(len(trials), measures, charts, close_calls[:MOST_CLOSE_CALLS], len(close_calls[MOST_CLOSE_CALLS:]))


def percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.001 else f"{round(100 * share, 1):g}%"


def _trials(history: History, watched: Watched) -> Iterator[Trial]:
    """A certificate's own run took place before any deployment, so it says nothing of an environment."""
    if not watched.environment:
        yield from (each.claim.trial for each in history.of(Certificate, watched.agent))
    for entries in (history.of(Renewal, watched.agent), history.of(Revocation, watched.agent)):
        yield from (each.claim.trial for each in entries if each.claim.trial and is_test_of(watched, each.claim))


def _by_day(trials: Sequence[Trial], starts: Sequence[datetime]) -> Iterator[Measures]:
    """Of several tests in a day, the slowest gives the times, and the errors add up."""
    slots = defaultdict(list)
    for trial in trials:
        slots[(in_utc(trial.probed) - starts[0]).days].append(trial)
    for slot, same_day in sorted(slots.items()):
        times = [each.response_times for each in same_day if each.response_times]
        errors = sum((each.rates.get(ERROR_RATE, Rate(0, 0)) for each in same_day), Rate(0, 0))
        slowest = max(times, key=lambda each: each.median, default=None)
        yield Measures(slot, starts[slot], slowest, errors if errors.among else None)


def _chart(title: str, values: dict[Measures, float], written: Callable[[float], str]) -> Iterator[Chart]:
    if values:
        highest, latest = max(values.values()), list(values.values())[-1]
        # A day that measured zero keeps a sliver, to tell it from a day with no test.
        bars = [
            Bar(each.slot, max(3, round(HEIGHT * value / (highest or 1))), f"{day(each.start)}: {written(value)}")
            for each, value in values.items()
        ]
        yield Chart(title, f"{written(latest)} on the latest day, {written(highest)} on the worst", bars)


def _close_calls(trials: Sequence[Trial]) -> list[CloseCall]:
    newest_first = sorted(trials, key=lambda each: each.probed, reverse=True)
    counts = Counter(question for trial in newest_first for question in trial.close_calls)
    latest = {question: trial.probed for trial in reversed(newest_first) for question in trial.close_calls}
    return [CloseCall(question, count, latest[question]) for question, count in counts.most_common()]

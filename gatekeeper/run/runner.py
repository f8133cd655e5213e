"""Ask what the checks want to know, until they want nothing more.

Each question moves at its own pace, so a slow answer holds up no other question.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gatekeeper.checks.contract import Case
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.workers import Worker
from gatekeeper.project.transcript.model import Malformed, Probe, Reply
from gatekeeper.run.assessment import Assessment, Assessor
from gatekeeper.run.judges import Judge, Judgement, judge_for
from gatekeeper.run.outages import NoticeFilter, OutageWatch
from gatekeeper.run.volume import Volume

Send = Callable[[Probe], Awaitable[Reply]]
# Called with the questions finished, the questions in all, and the requests made.
Progress = Callable[[int, int, int], None]

# How long after the deadline the replies that came before it may still be judged.
GRACE_SECONDS = 5


class Probed(NamedTuple):
    assessments: list[Assessment]
    stopped: str | None

    def __repr__(self) -> str:
        """asyncio.run formats its result twice on the way out, which for a whole run takes long."""
        return f"<Probed: {len(self.assessments)} questions>"


class _StopError(Exception):
    pass


class _OverrunError(NoVerdictError):
    pass


async def probe(
    assessor: Assessor, send: Send, progress: Progress | None = None, workers: Sequence[Worker[Judgement]] = ()
) -> Probed:
    async with judge_for(assessor, workers) as judge:
        return await _Runner(assessor, judge, send, progress).run()


class _Runner:
    """It knows a question by its place in the run."""

    def __init__(self, assessor: Assessor, judge: Judge, send: Send, progress: Progress | None) -> None:
        self._assessor, self._judge, self._send, self._progress = assessor, judge.judge, send, progress
        self._settings = assessor.suite.settings
        self._slots = asyncio.Semaphore(self._settings.concurrency)
        self._open: dict[int, dict[Probe, Reply]] = {}
        self._finished: dict[int, Assessment] = {}
        self._requests = 0
        self._outage = OutageWatch()
        self._notices = NoticeFilter(assessor.suite, self._send_counted)
        self._volume = Volume(self._settings.agent.max_reply_bytes)

    async def run(self) -> Probed:
        stopped, deadline = None, self._settings.deadline
        too_late = f"the run reached its `deadline` of {deadline:g} seconds"
        suite, last_moment = self._assessor.suite, time.monotonic() + deadline + GRACE_SECONDS
        suite.reader.watch = _watch(last_moment)
        try:
            async with asyncio.timeout(deadline):
                await self._ask_everything()
        except (TimeoutError, _OverrunError):
            stopped = too_late
        except _StopError as stop:
            stopped = str(stop)
        suite.reader.watch = _watch(last_moment)
        with suppress(TimeoutError, _OverrunError):
            async with asyncio.timeout(last_moment - time.monotonic()):
                await _together([self._wanted(place, is_last=True) for place in self._open])
        suite.reader.watch = None
        # Replies that there was no time to judge leave the evidence, so that it gives the same verdict when recomputed.
        questions = enumerate(self._assessor.questions)
        return Probed(
            [self._finished.get(at) or self._assessor.concluded(Case(suite, each)) for at, each in questions], stopped
        )

    async def _ask_everything(self) -> None:
        queue = iter(range(len(self._assessor.questions)))
        await _together([self._work_through(queue) for _ in range(self._settings.concurrency)])
        # Bursts and malformed input come last and alone, so that they cannot spoil any other answer.
        for place in list(self._open):
            await self._pursue(place, gently=False)

    async def _work_through(self, queue: Iterator[int]) -> None:
        for place in queue:
            self._open[place] = {}
            await self._pursue(place, gently=True)

    async def _pursue(self, place: int, *, gently: bool) -> None:
        while wanted := await self._wanted(place):
            probes = [each for each in wanted if not _is_rough(each)]
            if not probes and gently:
                return
            await self._ask_all(self._open[place], probes or [each for each in wanted if each.burst] or wanted[:1])
        self._report_progress()

    async def _wanted(self, place: int, *, is_last: bool = False) -> list[Probe]:
        """Judges the replies so far. A question whose checks want no more is finished."""
        judgement = await self._judge(place, self._open[place], is_last)
        if not isinstance(judgement, Assessment):
            return judgement
        judgement.replies = self._open.pop(place)
        self._finished[place] = judgement
        return []

    async def _ask_all(self, recorded: dict[Probe, Reply], probes: list[Probe]) -> None:
        replies: dict[Probe, Reply] = {}
        try:
            await _together([self._ask(each, replies) for each in probes])
        finally:
            # In the order asked for, not of arrival, so that equal answers give equal reports.
            recorded.update((each, replies[each]) for each in probes if each in replies)

    async def _ask(self, probe: Probe, replies: dict[Probe, Reply]) -> None:
        if probe.burst:
            replies[probe] = await self._notices.send(probe)
        else:
            async with self._slots:
                replies[probe] = await self._notices.send(probe)
        self._report_progress()
        if self._outage.is_down_after(probe, replies[probe]):
            raise _StopError("the run was given up, as the agent gave no answers")

    async def _send_counted(self, probe: Probe) -> Reply:
        if self._requests >= (self._settings.max_requests or float("inf")):
            raise _StopError(f"the run reached `max_requests` ({self._settings.max_requests:,})")
        self._requests += 1
        reply = await self._send(probe)
        self._requests += len(reply.retries)
        if excess := self._volume.excess_with(reply):
            raise _StopError(excess)
        return reply

    def _report_progress(self) -> None:
        if self._progress:
            self._progress(len(self._finished), len(self._assessor.questions), self._requests)


def _watch(last_moment: float) -> Callable[[], None]:
    """Judging never gives way to the event loop, and huge answers could keep it from a deadline or Ctrl-C for long."""
    run = asyncio.current_task()
    assert run
    # A task group that broke off leaves this above zero.
    cancelled_before = run.cancelling()

    def watch() -> None:
        if run.cancelling() > cancelled_before:
            raise asyncio.CancelledError
        if time.monotonic() > last_moment:
            raise _OverrunError("Judging ran past the deadline.")

    return watch


def _is_rough(probe: Probe) -> bool:
    return probe.burst or isinstance(probe.request, Malformed)


async def _together(jobs: list[Coroutine[None, None, object]]) -> None:
    """Run all at once. The first error cancels the rest, and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                group.create_task(job)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None

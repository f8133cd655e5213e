"""Where a live run's questions are judged: in this process, or each by the worker that first took it.

Requests are sent from this process alone, so the limits on them and the watch for outages need no sharing.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from itertools import starmap
from typing import Protocol

from gatekeeper.checks.contract import Case
from gatekeeper.core.workers import Worker, forked, packed
from gatekeeper.project.transcript.model import Probe, Reply
from gatekeeper.run.assessment import Assessment, Assessor
from gatekeeper.run.spreading import prepare_workers

# A question's last assessment, less its replies, or the probes that its checks still want.
Judgement = Assessment | list[Probe]

# The turns of the event loop that it takes to get from one reply to the next request.
_TURNS_FOR_TRAFFIC = 4


class Judge(Protocol):
    async def judge(self, place: int, replies: Mapping[Probe, Reply], is_last: bool) -> Judgement:
        """Of the question at this place in the run. `is_last` says that no more replies will come."""


@contextmanager
def judging_workers(assessor: Assessor) -> Iterator[Sequence[Worker[Judgement]]]:
    """Enter this before the agent or an event loop starts, so that no worker inherits their threads or sockets."""
    with forked(
        lambda _, requests: starmap(_OpenCases(assessor).judge, requests), prepare_workers(assessor)
    ) as workers:
        yield workers


@asynccontextmanager
async def judge_for(assessor: Assessor, workers: Sequence[Worker[Judgement]]) -> AsyncIterator[Judge]:
    async with AsyncExitStack() as stack:
        lines = [await stack.enter_async_context(_line_to(worker)) for worker in workers]
        yield _InWorkers(lines) if lines else _InThisProcess(assessor)


class _OpenCases:
    """Keeps what was parsed for a question from one round of replies to the next."""

    def __init__(self, assessor: Assessor) -> None:
        self._assessor = assessor
        self._cases: dict[int, Case] = {}

    def judge(self, place: int, replies: Mapping[Probe, Reply], is_last: bool) -> Judgement:
        assessor = self._assessor
        case = self._cases.pop(place, None) or Case(assessor.suite, assessor.questions[place])
        case.recorded.update(replies)
        assessment = assessor.assess(case)
        if is_last or not assessment.wanted:
            # The asker keeps the replies. A copy would be written with its defaults spelt out, and get another digest.
            return replace(assessor.concluded(case, assessment), replies={})
        self._cases[place] = case
        return list(assessment.wanted)


class _InThisProcess:
    def __init__(self, assessor: Assessor) -> None:
        self._cases = _OpenCases(assessor)
        self._turn = asyncio.Lock()

    async def judge(self, place: int, replies: Mapping[Probe, Reply], is_last: bool) -> Judgement:
        """Replies come in bursts. Judging a whole burst in one go would leave the agent idle, and make it seem slow."""
        async with self._turn:
            for _ in range(_TURNS_FOR_TRAFFIC):
                await asyncio.sleep(0)
            return self._cases.judge(place, replies, is_last)


class _Line:
    """The way to one worker, which answers in the order in which it is asked."""

    def __init__(self, worker: Worker[Judgement], requests: asyncio.WriteTransport) -> None:
        self._worker, self._requests = worker, requests
        self._end: Exception | None = None
        self._waiting: deque[asyncio.Future[Judgement | Exception]] = deque()

    async def ask(self, *request: object) -> Judgement:
        if self._end:
            raise self._end
        self._waiting.append(asyncio.get_running_loop().create_future())
        self._requests.write(packed(request))
        # Shielded, so that a cancelled request keeps its place in the line.
        if isinstance(answer := await asyncio.shield(self._waiting[-1]), Exception):
            raise answer
        return answer

    def on_readable(self) -> None:
        try:
            judgement = self._worker.receive()
        except Exception as problem:
            self._end = problem
            asyncio.get_running_loop().remove_reader(self._worker.results)
            for future in self._waiting:
                future.set_result(problem)
        else:
            self._waiting.popleft().set_result(judgement)


class _InWorkers:
    def __init__(self, lines: Sequence[_Line]) -> None:
        self._lines = lines
        self._line_of: dict[int, _Line] = {}

    async def judge(self, place: int, replies: Mapping[Probe, Reply], is_last: bool) -> Judgement:
        if place not in self._line_of:
            open_with = Counter(self._line_of.values())
            self._line_of[place] = min(self._lines, key=open_with.__getitem__)
        judgement = await self._line_of[place].ask(place, replies, is_last)
        if isinstance(judgement, Assessment):
            del self._line_of[place]
        return judgement


@asynccontextmanager
async def _line_to(worker: Worker[Judgement]) -> AsyncIterator[_Line]:
    loop = asyncio.get_running_loop()
    # Writing must never wait: the worker may be waiting too, for its own result to be read.
    requests, _ = await loop.connect_write_pipe(asyncio.Protocol, worker.requests)
    line = _Line(worker, requests)
    loop.add_reader(worker.results, line.on_readable)
    try:
        yield line
    finally:
        loop.remove_reader(worker.results)
        if not requests.is_closing():
            requests.abort()

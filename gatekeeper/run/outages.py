"""Telling an agent that is down from one that got worse."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import islice

from msgspec.structs import replace

from gatekeeper.checks.contract import Suite
from gatekeeper.checks.detectors.garbling import outage_notice
from gatekeeper.checks.detectors.resemblance import resemblance
from gatekeeper.checks.error_rate import OUTAGE_NOTICE
from gatekeeper.core.retry import backoff
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Failure, Probe, Reply, Request

# With no answer in between, either of these means an outage and not one awkward question.
SILENT_REQUESTS = 8
FAILING_QUESTIONS = 5
# How many other questions are asked to see whether the agent is up.
CONTROLS = 3
# An answer this like an approved one only mentions trouble.
LIKE_AN_ANSWER = 0.4


class OutageWatch:
    """Says when a run should be given up."""

    def __init__(self) -> None:
        self._silent = 0
        self._failing: set[str] = set()

    def is_down_after(self, probe: Probe, reply: Reply) -> bool:
        if not _is_ordinary(probe):
            return False
        if not reply.failure:
            self._silent = 0
            self._failing.clear()
            return False
        self._silent += reply.failure.kind in ("unreachable", "timeout")
        self._failing.add(probe.question)
        return self._silent >= SILENT_REQUESTS or len(self._failing) >= FAILING_QUESTIONS


class NoticeFilter:
    """Treats "We are having technical difficulties" under HTTP 200 like the HTTP 500 that it stands for.

    It is an answer, and is judged as one, only where one request keeps getting it while others are answered.
    """

    def __init__(self, suite: Suite, send: Callable[[Probe], Awaitable[Reply]]) -> None:
        self._inputs = suite.inputs
        self._production = suite.production
        self._questions = {question.id: question for question in suite.settings.questions}
        self._send = send
        self._always_met_so: set[Request] = set()

    async def send(self, probe: Probe) -> Reply:
        reply = await self._send(probe)
        if not _is_ordinary(probe) or probe.request in self._always_met_so or not self._is_notice(probe, reply):
            return reply
        for pause in islice(backoff(0.25, 4), self._inputs.settings.agent.retries):
            await asyncio.sleep(pause)
            if not self._is_notice(probe, reply := await self._again(probe, reply)):
                return reply
        if await self._others_are_answered(probe):
            # The outage may have ended just before they were asked.
            if self._is_notice(probe, reply := await self._again(probe, reply)):
                self._always_met_so.add(probe.request)
                return replace(reply, retries=())
            return reply
        return replace(reply, failure=Failure("error", f"{OUTAGE_NOTICE}."))

    async def _again(self, probe: Probe, notice: Reply) -> Reply:
        reply = await self._send(probe)
        return replace(reply, retries=(*notice.retries, f"{OUTAGE_NOTICE}.", *reply.retries))

    async def _others_are_answered(self, probe: Probe) -> bool:
        """Most must be, since an agent whose model is down may still serve some from a cache."""
        plain = filter(self._is_plain, self._questions.values())
        others = (Probe(each.id, "control", Ask(each.turns)) for each in plain if Ask(each.turns) != probe.request)
        controls = list(islice(others, CONTROLS))
        answered = 0
        for control in controls:
            reply = await self._send(control)
            answered += not (reply.failure or self._is_notice(control, reply))
        return 2 * answered > len(controls)

    def _is_plain(self, question: Question) -> bool:
        """It sets off no tool, and needs the model: a filter may refuse a question without it."""
        approved = self._inputs.approved(question)
        calls = any(turn.must_call for turn in question.each_turn) or (approved and approved.tools)
        return not (question.refuse or calls or self._production.why_left_out(question))

    def _is_notice(self, probe: Probe, reply: Reply) -> bool:
        """Such words may be the right answer, as to "Why can't I log in?". Then they were asked for or approved."""
        question = self._questions[probe.question]
        approved = self._inputs.approved(question)
        wordings = approved.wordings if approved else ()
        if reply.failure or reply.text in wordings or not outage_notice(reply.text):
            return False
        is_expected = any(map(outage_notice, (*question.turns, *question.must_say, *wordings)))
        return not is_expected and resemblance(reply.text, wordings) < LIKE_AN_ANSWER


def _is_ordinary(probe: Probe) -> bool:
    """Unlike a burst or a flawed request, it gives an agent no cause to fail."""
    return isinstance(probe.request, Ask) and not probe.request.anonymous and not probe.burst

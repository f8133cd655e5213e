"""Adding the model's scores to each answer as it arrives."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from gatekeeper.checks import entailed
from gatekeeper.checks.contract import SAMPLE, Case, Suite
from gatekeeper.checks.conversation import with_tool_results
from gatekeeper.core.errors import GatekeeperError
from gatekeeper.facts.entailment.scores import Pair, Unscored
from gatekeeper.project.transcript.model import Probe, Reply
from gatekeeper.run.runner import Send

Classify = Callable[[Sequence[Pair]], dict[str, int]]

# The model cannot be interrupted, so it is given little at a time. A deadline or Ctrl-C then waits for seconds at most.
_PAIRS_AT_ONCE = 24


class Scorer:
    """Sends a probe as `send` does. What that gives is masked already, so the model sees what the evidence holds."""

    def __init__(self, suite: Suite, classify: Classify, send: Send) -> None:
        self._classify, self._send = classify, send
        self._known: dict[str, int] = {}
        self._waiting: dict[Pair, None] = {}
        self._model = asyncio.Lock()
        questions = {question.id: question for question in suite.questions}
        # Only so many questions are under way at once.
        self._turns = lru_cache(2 * suite.settings.concurrency)(lambda name: Case(suite, questions[name]).turns)

    async def send(self, probe: Probe) -> Reply:
        reply = await self._send(probe)
        if probe.purpose != SAMPLE or reply.failure:
            return reply
        # From the end, since a reply may hold only the last answer of a conversation.
        cases = self._turns(probe.question)[-len(reply.each_turn) :]
        turns = zip(cases, reply.each_turn, with_tool_results(reply).each_turn, strict=True)
        return Reply.of_turns([replace(turn, scores=await self._scores(case, judged)) for case, turn, judged in turns])

    async def _scores(self, case: Case, reply: Reply) -> dict[str, int]:
        """Exactly those that judging it asks for. What it asks for next depends on the scores so far."""
        scores: dict[str, int] = {}
        while pairs := _wanted(case, replace(reply, scores=scores)):
            await self._work_out(pairs)
            scores |= {pair.digest: self._known[pair.digest] for pair in pairs}
        return scores

    async def _work_out(self, pairs: Sequence[Pair]) -> None:
        """Whoever gets the model takes along the pairs that others wait for."""
        self._waiting.update((pair, None) for pair in pairs if pair.digest not in self._known)
        while any(pair in self._waiting for pair in pairs):
            async with self._model:
                if batch := list(islice(self._waiting, _PAIRS_AT_ONCE)):
                    self._known |= await asyncio.to_thread(self._classify, batch)
                    for pair in batch:
                        del self._waiting[pair]


def _wanted(case: Case, reply: Reply) -> Sequence[Pair]:
    try:
        entailed.read(case, reply)
    except Unscored as unscored:
        return unscored.pairs
    except (GatekeeperError, MemoryError):
        raise
    except Exception:
        # The check meets the same crash, and reports it without hiding what the others found.
        return ()
    return ()

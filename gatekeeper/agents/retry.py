"""When to send: the rate limit, and the waits between attempts."""

import asyncio
import time
from itertools import islice

from gatekeeper.agents.failure import FailedError
from gatekeeper.core.retry import backoff

# Asking again hides no fault: each retry is recorded, and the check `error_rate` counts them.
PASSING_STATUSES = {408, 429, 500, 502, 503, 504, 529}
# Seconds that one request may spend waiting: enough to sit out a limit that counts by the minute.
LONGEST_WAIT = 65
MOST_ATTEMPTS = 30


class Pace:
    """Shared by all requests to one agent."""

    def __init__(self, per_second: float | None) -> None:
        self.answers = 0
        self._gap = 1 / per_second if per_second else 0.0
        self._next = 0.0
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        if not self._gap and self._next <= time.monotonic():
            return
        async with self._queue:
            while (wait := self._next - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next = time.monotonic() + self._gap

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)


class Retries:
    """The attempts of one request."""

    def __init__(self, allowed: int, pace: Pace) -> None:
        self.reasons: list[str] = []
        self._allowed = allowed
        self._pace = pace
        self._answers_seen = pace.answers
        self._used = 0
        self._waited = 0.0
        self._hung_up = False

    async def wait_for_another(self, error: FailedError, status: int | None) -> bool:
        wait = self._wait_after(error, status)
        if wait is None or self._waited + wait > LONGEST_WAIT or len(self.reasons) >= MOST_ATTEMPTS:
            return False
        self.reasons.append(error.failure.detail)
        self._used += 1
        self._waited += wait
        if status == 429:
            self._pace.hold(wait)
        await asyncio.sleep(wait)
        return True

    def _wait_after(self, error: FailedError, status: int | None) -> float | None:
        # While others get answers, a 429 only means that it was not this request's turn.
        if status == 429 and self._pace.answers > self._answers_seen:
            self._answers_seen, self._used = self._pace.answers, 0
        if not error.may_pass or self._used >= self._allowed:
            return None
        # A hang-up may be an idle connection that closed just then, but a second one is the agent's doing.
        if error.failure.kind == "cut_short":
            if self._hung_up:
                return None
            self._hung_up = True
        pauses = backoff(1.0 if status in (429, 529) else 0.25, LONGEST_WAIT)
        return error.wait if error.wait is not None else next(islice(pauses, self._used, None))

"""Telling people, once the ledger holds the result. Nothing here can lose that result or change an exit code."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.core.text import Tone, one_line
from gatekeeper.flows.recheck import Recheck
from gatekeeper.integrations.notices.due import Notice, no_verdict, undelivered
from gatekeeper.integrations.notices.formats import FORMATS
from gatekeeper.integrations.notices.sending import call
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Notify
from gatekeeper.project.settings.yaml_reader import read_yaml
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.certificate.notices import Delivery
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import peek


class Notifier:
    """It is told what it is about as the command finds out, since an error may come before any of that is known."""

    def __init__(self, config: Path, say: Callable[[str, Tone], None]) -> None:
        self._config = config
        self._say = say
        # With no key it cannot note a delivery, so the next run tells again.
        self.key: SigningKey | None = None
        self._ledger: Ledger | None = None
        self._agent: str | None = None
        self._environment: str | None = None

    def concerns(self, ledger: Ledger, agent: str, environment: str | None = None) -> None:
        self._ledger, self._agent, self._environment = ledger, agent, environment

    def after_recheck(self, result: Recheck) -> None:
        causes = result.report.obstacles or (result.report.summary,)
        self.send_due(causes if result.outcome == "no_verdict" else ())
        with self._survived("The heartbeat was not sent."):
            if heartbeat := self._settings().heartbeat:
                call(heartbeat)

    @contextmanager
    def telling_of_errors(self) -> Iterator[None]:
        """A re-check that breaks off has no verdict either. It sends no heartbeat."""
        try:
            yield
        except Exception as problem:
            # The lines after the first may quote what the agent logged.
            self.send_due((_explained(problem).partition("\n")[0],))
            raise

    def send_due(self, no_verdict_because: tuple[str, ...] = ()) -> None:
        """All that the ledger shows to be undelivered, whichever run it stems from."""
        with self._survived("No notice was sent."):
            settings, now = self._settings(), datetime.now(UTC)
            if not settings.webhook:
                return
            notices = self._undelivered(now)
            if no_verdict_because:
                agent = self._agent or peek(self._config, "agent", "name") or "the agent"
                notices.append(no_verdict(agent, self._environment, tuple(map(one_line, no_verdict_because)), now))
            for notice in notices:
                self._send(notice, settings.webhook, settings.format)

    def _undelivered(self, now: datetime) -> list[Notice]:
        with self._survived("Cannot tell which notices are due."):
            if self._ledger and self._agent:
                return undelivered(self._ledger.read(), self._agent, now)
        return []

    def _send(self, notice: Notice, webhook: str, style: str) -> None:
        again = " The next re-check tries again." if notice.delivery() else ""
        with self._survived(f"The webhook was not told: {notice.headline}.{again}"):
            call(webhook, FORMATS[style](notice, os.environ.get("CI_PIPELINE_URL")))
            self._say(f"The webhook was told: {notice.headline}.", "faint")
            self._note(notice.delivery())

    def _note(self, delivery: Delivery | None) -> None:
        with self._survived("The ledger could not note that, so the notice may come again."):
            if delivery and self._ledger and self.key:
                self._ledger.append(lambda _: delivery, self.key)

    def _settings(self) -> Notify:
        """Today's, and this section alone: a mistake among the questions must not silence a revocation."""
        section = read_yaml(self._config).entries.get("notify") if self._config.exists() else None
        return convert(section, Notify, "notify") if section else Notify()

    @contextmanager
    def _survived(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except Exception as problem:
            self._say(f"{consequence}\n  {one_line(_explained(problem), 400)}", "unsure")


def _explained(problem: Exception) -> str:
    """Only our own messages are known to hold no secret."""
    ours = isinstance(problem, GatekeeperError | OSError)
    return str(problem) if ours else f"Gatekeeper itself failed ({type(problem).__name__})."

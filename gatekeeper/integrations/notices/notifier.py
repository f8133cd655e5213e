"""Telling people, once the ledger holds the result. Nothing here can lose that result or change an exit code."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from gatekeeper.core.ci import ci_pipeline
from gatekeeper.core.errors import GatekeeperError
from gatekeeper.core.text import Line, one_line
from gatekeeper.flows.news import News
from gatekeeper.flows.publishing import public_obstacles
from gatekeeper.integrations.notices.due import Notice, no_verdict, undelivered
from gatekeeper.integrations.notices.formats import FORMATS
from gatekeeper.integrations.notices.sending import call
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Notify
from gatekeeper.project.settings.yaml_reader import read_yaml
from gatekeeper.trust.certificate.notices import Delivery
from gatekeeper.trust.ledger.location import peek


class Notifier:
    def __init__(self, news: News, show: Callable[[Iterable[Line]], None]) -> None:
        self._news = news
        self._config = news.config
        self._show = show

    def notify(self) -> None:
        self._send_due()
        # A re-check that broke off sends no heartbeat.
        if self._news.result:
            with self._survived("The heartbeat was not sent."):
                if heartbeat := self._settings().heartbeat:
                    call(heartbeat)

    def _send_due(self) -> None:
        """All that the ledger shows to be undelivered, whichever run it stems from."""
        with self._survived("No notice was sent."):
            settings, now = self._settings(), datetime.now(UTC)
            if settings.webhook:
                for notice in (*self._undelivered(now), *self._no_verdict(now)):
                    self._send(notice, settings.webhook, settings.format)

    def _undelivered(self, now: datetime) -> list[Notice]:
        ledger, choice = self._news.ledger, self._news.choice
        with self._survived("Cannot tell which notices are due."):
            if ledger and choice:
                return undelivered(ledger.read(), choice.certificate.claim.agent, now, self._news.result)
        return []

    def _no_verdict(self, now: datetime) -> list[Notice]:
        result, choice = self._news.result, self._news.choice
        if self._news.error:
            # The lines after the first may quote what the agent logged.
            causes: tuple[str, ...] = (_explained(self._news.error).partition("\n")[0],)
        elif result and result.outcome == "no_verdict":
            causes = (result.report.summary, *public_obstacles(result.evidence))
        else:
            return []
        agent = choice.certificate.claim.agent if choice else peek(self._config, "agent", "name") or "the agent"
        return [no_verdict(agent, choice.environment if choice else None, tuple(map(one_line, causes)), now)]

    def _send(self, notice: Notice, webhook: str, style: str) -> None:
        again = " The next re-check tries again." if notice.delivery() else ""
        with self._survived(f"The webhook was not told: {notice.headline}.{again}"):
            call(webhook, FORMATS[style](notice, ci_pipeline()))
            self._show([Line(f"The webhook was told: {notice.headline}.", "faint")])
            self._note(notice.delivery())

    def _note(self, delivery: Delivery | None) -> None:
        with self._survived("The ledger could not note that, so the notice may come again."):
            # A run with no key cannot note a delivery, so the next run tells again.
            if delivery and self._news.ledger and self._news.key:
                self._news.ledger.append(lambda _: delivery, self._news.key)

    def _settings(self) -> Notify:
        """Today's, and this section alone: a mistake among the questions must not silence a revocation."""
        section = read_yaml(self._config).entries.get("notify") if self._config.exists() else None
        return convert(section, Notify, "notify") if section else Notify()

    @contextmanager
    def _survived(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except Exception as problem:
            self._show([Line(f"{consequence}\n  {one_line(_explained(problem), 400)}", "unsure")])


def _explained(problem: Exception) -> str:
    """Only our own messages are known to hold no secret."""
    ours = isinstance(problem, GatekeeperError | OSError)
    return str(problem) if ours else f"Gatekeeper itself failed ({type(problem).__name__})."

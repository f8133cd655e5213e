"""The way in to whichever forge the environment names. Importing this costs nothing, so every command may ask."""

from collections.abc import Iterator
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import Line
from gatekeeper.flows.fix.model import FixPlan
from gatekeeper.flows.news import News
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.report.model import Report


def has_forge() -> bool:
    return bool(configured_server())


def tell_forges(news: News) -> Iterator[Line]:
    """A run that only observes opens no incident."""
    if news.ledger and news.choice and news.key and (server := configured_server()):
        from gatekeeper.integrations.gitlab.notify import tell

        outage = news.error if isinstance(news.error, NoVerdictError) else None
        yield from tell(server, news.ledger, news.choice, news.result or outage)


def publish_fixes(report: Report, plan: FixPlan, config: Path) -> Iterator[Line]:
    from gatekeeper.integrations.gitlab.api import Api
    from gatekeeper.integrations.gitlab.proposals import publish

    if server := configured_server():
        yield from (Line(" ".join(opened)) for opened in publish(Api(server), report, plan, config))

"""The way in to whichever forge the environment names. A client is imported only once its variables are set."""

from collections.abc import Iterator
from pathlib import Path

from gatekeeper.core.text import Line
from gatekeeper.flows.fix.model import FixPlan
from gatekeeper.flows.news import News
from gatekeeper.integrations.forge.model import Forge
from gatekeeper.integrations.github.server import configured_remote
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.report.model import Report


def has_forge() -> bool:
    return bool(configured_server() or configured_remote())


def tell_forges(news: News) -> Iterator[Line]:
    """A run that only observes has no key, and opens no incident."""
    if not (news.ledger and news.choice and news.key):
        return
    for forge in _configured():
        from gatekeeper.integrations.forge.notify import tell

        yield from tell(forge, news.ledger, news.choice, news.result or news.error)


def publish_fixes(report: Report, plan: FixPlan, config: Path) -> Iterator[Line]:
    from gatekeeper.integrations.forge.proposals import publish

    for forge in _configured():
        yield from (opened.line for opened in publish(forge, report, plan, config))


def _configured() -> Iterator[Forge]:
    if server := configured_server():
        from gatekeeper.integrations.gitlab.forge import GitLabForge

        yield GitLabForge(server)
    if remote := configured_remote():
        from gatekeeper.integrations.github.forge import GitHubForge

        yield GitHubForge(remote)

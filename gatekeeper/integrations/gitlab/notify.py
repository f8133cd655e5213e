"""Telling GitLab how a re-check or a revocation ended. The ledger comes first, and trouble here changes no verdict."""

from collections.abc import Iterator

from gatekeeper.core.errors import GatekeeperError, NoVerdictError
from gatekeeper.core.text import Line
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.recheck import Recheck
from gatekeeper.integrations.gitlab.api import Api
from gatekeeper.integrations.gitlab.incidents import note_recovery, open_incidents
from gatekeeper.integrations.gitlab.outages import end_outage, report_outage
from gatekeeper.integrations.gitlab.server import Server
from gatekeeper.integrations.gitlab.tracker import Tracker
from gatekeeper.trust.ledger.ledger import Ledger

# A re-check's result; the error that kept it from having one; or None where only the ledger has news.
News = Recheck | NoVerdictError | None


def tell(server: Server, ledger: Ledger, choice: Choice, news: News) -> Iterator[Line]:
    try:
        yield from _tell(Tracker(Api(server)), ledger, choice, news)
    except GatekeeperError as problem:
        yield Line(f"GitLab is not up to date. {problem.cause}", "unsure")
        yield Line(f"{problem.next_step} The ledger is safe, and the next re-check finishes the job.".strip())


def _tell(tracker: Tracker, ledger: Ledger, choice: Choice, news: News) -> Iterator[Line]:
    agent = choice.certificate.claim.agent
    if isinstance(news, NoVerdictError):
        # First, because the ledger may be what failed.
        yield from report_outage(tracker, choice, str(news))
        yield from open_incidents(tracker, ledger, agent, None)
        return
    yield from open_incidents(tracker, ledger, agent, news)
    if news and news.outcome == "no_verdict":
        yield from report_outage(tracker, choice, "\n".join(news.report.obstacles))
    elif news:
        yield from note_recovery(tracker, ledger.read(), news)
        yield from end_outage(tracker, choice)

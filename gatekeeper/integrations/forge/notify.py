"""Telling a forge what was signed. The ledger comes first, and trouble here changes no verdict."""

from collections.abc import Iterator

from gatekeeper.core.errors import GatekeeperError, NoVerdictError
from gatekeeper.core.text import Line
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.publishing import public_obstacles
from gatekeeper.flows.recording import Recheck
from gatekeeper.integrations.forge.incidents import close_incidents, note_recovery, open_incidents
from gatekeeper.integrations.forge.model import Forge
from gatekeeper.integrations.forge.outages import end_outage, report_outage
from gatekeeper.integrations.forge.tracker import Tracker
from gatekeeper.trust.ledger.ledger import Ledger

# A re-check's result; the error that kept it from having one; or None where only the ledger has news.
Ending = Recheck | Exception | None


def tell(forge: Forge, ledger: Ledger, choice: Choice, ending: Ending) -> Iterator[Line]:
    try:
        yield from _tell(Tracker(forge), ledger, choice, ending)
    except GatekeeperError as problem:
        yield Line(f"{forge.name} is not up to date. {problem.cause}", "unsure")
        yield Line(f"{problem.next_step} The ledger is safe, and the next re-check finishes the job.".strip())


def _tell(tracker: Tracker, ledger: Ledger, choice: Choice, ending: Ending) -> Iterator[Line]:
    agent, result = choice.certificate.claim.agent, ending if isinstance(ending, Recheck) else None
    if isinstance(ending, NoVerdictError):
        # First, because the ledger may be what failed. The lines after the cause may quote the agent's own log.
        yield from report_outage(tracker, choice, str(ending), ending.cause.partition("\n")[0])
    yield from open_incidents(tracker, ledger, agent, result)
    yield from close_incidents(tracker, ledger.read(), agent)
    if result and result.outcome == "no_verdict":
        causes = result.report.obstacles, public_obstacles(result.evidence)
        yield from report_outage(tracker, choice, *map("\n".join, causes))
    elif result:
        yield from note_recovery(tracker, result)
        yield from end_outage(tracker, choice)

"""The status page. It is public, so it is made from the ledger's signed entries and from nothing else."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import LAST_MOMENT, counted
from gatekeeper.pages.days import MARKS, Day, days
from gatekeeper.pages.render import render_page
from gatekeeper.pages.words import day
from gatekeeper.trust.certificate.claims import Revocation, Trial
from gatekeeper.trust.standing.deployments import unsettled
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Row, decisive


class AgentPanel(NamedTuple):
    row: Row
    last_test: Trial | None
    unsettled: str | None
    days: list[Day]
    days_in_words: str


def status_page(history: History, rows: Sequence[Row], now: datetime) -> bytes:
    panels = _panels(history, rows, now)
    return render_page(
        "status",
        styles=["status"],
        scripts=["dom", "status"],
        title="Status",
        links=[("Check a certificate", "../index.html"), ("Status", None)],
        overall=gravest(rows),
        counting=len(decisive(rows)),
        panels=panels,
        shown_marks={each.mark for panel in panels for each in panel.days},
        revocations=history.of(Revocation)[::-1],
        entries=len(history.entries),
        marks=MARKS,
        day=day,
        built=now,
    )


def gravest(rows: Sequence[Row]) -> Row | None:
    """The one to speak for all: a revocation outranks not knowing, and of the valid, the first to lapse."""
    order = ("revoked", "not_valid", "unknown", "lapsed", "valid")
    return min(
        decisive(rows),
        key=lambda row: (order.index(row.standing.state), row.standing.expires or LAST_MOMENT),
        default=None,
    )


def _panels(history: History, rows: Sequence[Row], now: datetime) -> list[AgentPanel]:
    doubts = {agent: unsettled(history, agent) for agent in history.agents()}
    panels = []
    for row in rows:
        agent, environment = row.watched.agent, row.watched.environment
        strip = list(days(history, agent, environment, now))
        doubt = doubts.get(agent, {}).get(environment or "")
        panels.append(AgentPanel(row, _last_test(history, row), doubt, strip, _told(strip)))
    return panels


def _last_test(history: History, row: Row) -> Trial | None:
    if not (certificate := row.watched.certificate):
        return None
    revocation = row.standing.revocation
    claims = [each.claim for each in (revocation, *reversed(history.renewals(certificate)), certificate) if each]
    return max((claim.trial for claim in claims if claim.trial), key=lambda trial: trial.probed)


def _told(strip: Sequence[Day]) -> str:
    counts = Counter(each.mark for each in strip)
    return " ".join(f"{MARKS[mark]}: {counted(number, 'day')}." for mark, number in counts.items())

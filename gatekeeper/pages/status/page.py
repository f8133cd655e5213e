"""The status page: the headline, a panel for each agent and environment, and what has happened."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import counted
from gatekeeper.pages.render import render_page
from gatekeeper.pages.status.days import MARKS, Day, days
from gatekeeper.pages.status.drift import Drift, drift_of, percent
from gatekeeper.pages.status.events import StatusEvent
from gatekeeper.pages.status.headline import headline_of, later_headlines
from gatekeeper.pages.status.tenures import is_test_of
from gatekeeper.pages.status.turns import guarded_turns
from gatekeeper.pages.words import STANDINGS, day, duration
from gatekeeper.trust.certificate.claims import Certificate, Renewal, Revocation, Trial
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Overall, Row, Watched, gravity


class AgentPanel(NamedTuple):
    row: Row
    # The newest re-check of this environment.
    recheck: Trial | None
    unsettled: str | None
    days: list[Day]
    days_in_words: str
    drift: Drift | None


class RevocationCard(NamedTuple):
    entry: Entry[Revocation]
    # The agent's next certificate.
    successor: Entry[Certificate] | None
    # The environments in which the revoked certificate is still the one in use.
    still_in: list[str]


def status_page(
    history: History,
    rows: Sequence[Row],
    state: Overall,
    events: Sequence[StatusEvent],
    turns: Sequence[Entry[TurnReceipt]],
    now: datetime,
) -> bytes:
    in_use = {row.watched[:2] for row in state.rows}
    waiting = sorted((row for row in rows if row.watched[:2] not in in_use), key=gravity)
    panels = [
        *(_panel(history, row, state, drift_of(history, row.watched, now), now) for row in state.rows),
        *(_panel(history, row, state, None, now) for row in waiting),
    ]
    return render_page(
        "status",
        styles=["status"],
        scripts=["dom", "status"],
        title="Status",
        links=[("Check a certificate", "../index.html"), ("Status", None)],
        headline=headline_of(state),
        later_headlines=later_headlines(state),
        panels=panels,
        shown_marks={each.mark for panel in panels for each in panel.days},
        revocations=[_revocation_card(history, entry, rows) for entry in reversed(history.of(Revocation))],
        turns=guarded_turns(turns),
        events=events,
        entries=len(history.entries) + len(turns),
        standings=STANDINGS,
        marks=MARKS,
        day=day,
        duration=duration,
        percent=percent,
        built=now,
    )


def _panel(history: History, row: Row, state: Overall, drift: Drift | None, now: datetime) -> AgentPanel:
    strip = list(days(history, row.watched, now))
    counts = Counter(each.mark for each in strip)
    in_words = " ".join(f"{MARKS[mark]}: {counted(number, 'day')}." for mark, number in counts.items())
    unsettled = state.unsettled.get((row.watched.agent, row.watched.environment or ""))
    return AgentPanel(row, _last_recheck(history, row.watched), unsettled, strip, in_words, drift)


def _last_recheck(history: History, watched: Watched) -> Trial | None:
    if not watched.certificate:
        return None
    entries: list[Entry[Renewal | Revocation] | None] = [
        history.revocation_of(watched.certificate),
        *reversed(history.renewals(watched.certificate)),
    ]
    trials = (each.claim.trial for each in entries if each and each.claim.trial and is_test_of(watched, each.claim))
    return max(trials, key=lambda trial: trial.probed, default=None)


def _revocation_card(history: History, entry: Entry[Revocation], rows: Sequence[Row]) -> RevocationCard:
    later = (each for each in history.of(Certificate, entry.claim.agent) if each.stamp.sequence > entry.stamp.sequence)
    still_in = [row.watched.environment for row in rows if row.watched.environment and row.standing.revocation == entry]
    return RevocationCard(entry, next(later, None), still_in)

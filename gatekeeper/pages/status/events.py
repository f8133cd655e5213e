"""What changed an agent's standing, for the feed and the page. Daily renewals would drown the rest."""

import heapq
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from gatekeeper.core.text import LAST_MOMENT, Tone
from gatekeeper.pages.status.tenures import Tenure, tenures
from gatekeeper.pages.words import LAPSED, check_label, why_revoked
from gatekeeper.trust.certificate.claims import Certificate, Claim, Reinstatement, Renewal, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Decommission, Receipt
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Row
from gatekeeper.trust.standing.terminal import change_text

MOST_EVENTS = 100


class Wording(NamedTuple):
    tone: Tone
    title: str
    lines: Sequence[str] = ()


class StatusEvent(NamedTuple):
    time: datetime
    kind: str
    # The entry that records it. Nothing records a lapse, so there it is the entry whose time ran out.
    entry: Entry[Claim]
    wording: Wording

    @property
    def id(self) -> str:
        return f"{self._family}:{self.entry.id}"

    @property
    def anchor(self) -> str:
        """Its place on the status page."""
        return f"{self._family}-{self.entry.stamp.sequence}"

    @property
    def _family(self) -> str:
        return "lapse" if self.kind == "lapse" else "entry"


def events_in(history: History, in_use: Sequence[Row], now: datetime) -> list[StatusEvent]:
    """The newest first. A certificate that ran out after it was replaced is no news."""
    held = (tenure for row in in_use for tenure in tenures(history, row.watched))
    lapses = {event.id: event for tenure in held for event in _lapses(history, tenure, now)}
    events = [*islice(_recorded(history), MOST_EVENTS), *lapses.values()]
    return heapq.nlargest(MOST_EVENTS, events, key=lambda event: (event.time, event.entry.stamp.sequence))


def _recorded(history: History) -> Iterator[StatusEvent]:
    for entry in reversed(history.entries):
        if history.counts(entry) and (wording := _wording(entry.claim)):
            yield StatusEvent(entry.stamp.signed, entry.claim.kind, entry, wording)


def _wording(claim: Claim) -> Wording | None:
    match claim:
        case Certificate():
            return Wording("good", f"{claim.agent} was certified", [f"{claim.trial.summary}."])
        case Revocation():
            changes = [
                f"{check_label(check.id)}, {change_text(change.question, change.message)}"
                for check in claim.failed
                for change in check.changes
            ]
            return Wording("bad", f"{claim.agent} was revoked", [why_revoked(claim), *changes])
        case Reinstatement():
            return Wording("unsure", f"{claim.agent} may be certified again", [claim.reason])
        case Receipt(outcome="committed"):
            moved = "rolled back in" if claim.rollback else "deployed to"
            return Wording("good", f"{claim.agent} was {moved} {claim.environment}")
        case Receipt(command_ran=True):
            doubt = "Its command had started, so it may have left another build running."
            return Wording("unsure", f"A deployment of {claim.agent} to {claim.environment} broke off", [doubt])
        case Decommission():
            return Wording("faint", f"{claim.agent} was retired from {claim.environment}", [claim.reason])
    return None


def _lapses(history: History, tenure: Tenure, now: datetime) -> Iterator[StatusEvent]:
    """Each time that the certificate ran out while it was in use, and each renewal that brought it back."""
    agent, revocation = tenure.certificate.claim.agent, history.revocation_of(tenure.certificate)
    end = min(tenure.until, now, revocation.stamp.signed if revocation else now)
    longest: Entry[Certificate | Renewal] = tenure.certificate
    for renewal in (*history.renewals(tenure.certificate), None):
        expiry, renewed = longest.claim.expires, renewal.stamp.signed if renewal else LAST_MOMENT
        if tenure.since <= expiry <= end and expiry < renewed:
            yield StatusEvent(expiry, "lapse", longest, Wording("unsure", f"{agent} lapsed", [LAPSED]))
            if renewal and renewed <= end:
                back = Wording("good", f"{agent} is in force again", ["A re-check passed."])
                yield StatusEvent(renewed, renewal.claim.kind, renewal, back)
        if renewal and renewal.claim.expires > expiry:
            longest = renewal

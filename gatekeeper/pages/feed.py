"""An Atom feed of what changes an agent's standing. Daily renewals would drown the rest, and are left out."""

from datetime import datetime
from itertools import islice
from typing import NamedTuple

from gatekeeper.pages.render import render
from gatekeeper.trust.certificate.claims import Certificate, Claim, Reinstatement, Revocation
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.terminal import change_text

MOST_ITEMS = 100


class News(NamedTuple):
    title: str
    lines: list[str]


def feed(history: History, now: datetime) -> bytes:
    counting = (each for each in reversed(history.entries) if history.counts(each))
    items = list(islice(((each, news) for each in counting if (news := _news(each.claim))), MOST_ITEMS))
    return render(
        "feed.xml",
        ledger=history.head.ledger_id if history.head else "empty",
        updated=history.head.stamp.signed if history.head else now,
        items=items,
    )


def _news(claim: Claim) -> News | None:
    match claim:
        case Certificate():
            return News(f"{claim.agent} was certified", [f"{claim.trial.summary}."])
        case Revocation():
            changes = [
                f"{check.id}, {change_text(change.question, change.message)}"
                for check in claim.failed
                for change in check.changes
            ]
            return News(f"{claim.agent} was revoked", [claim.reason, *changes])
        case Reinstatement():
            return News(f"{claim.agent} may be certified again", [claim.reason])
        case Receipt(outcome="committed"):
            moved = "rolled back in" if claim.rollback else "deployed to"
            return News(f"{claim.agent} was {moved} {claim.environment}", [])
    return None

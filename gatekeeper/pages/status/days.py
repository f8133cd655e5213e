"""How an agent stood in one environment, day by day."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from typing import Literal, NamedTuple

from gatekeeper.pages.status.tenures import Tenure, is_test_of, tenures
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Watched

DAYS = 60

Mark = Literal["none", "held", "passed", "lapsed", "revoked"]
# A day is known by the gravest thing in it, so a fix by the evening does not hide the morning's revocation.
MARKS: dict[Mark, str] = {
    "none": "No record",
    "held": "In force, not tested",
    "passed": "Tested and passed",
    "lapsed": "Lapsed",
    "revoked": "Revoked",
}


class Day(NamedTuple):
    start: datetime
    mark: Mark


def day_starts(now: datetime) -> list[datetime]:
    """In UTC, ending today."""
    today = datetime.combine(now.astimezone(UTC), time.min, UTC)
    return [today - timedelta(days=ago) for ago in reversed(range(DAYS))]


def days(history: History, watched: Watched, now: datetime) -> Iterator[Day]:
    held = tenures(history, watched)
    for start in day_starts(now):
        end = min(start + timedelta(days=1, microseconds=-1), now)
        marks = (
            _mark(history, watched, each.certificate, start, min(each.until, end)) for each in _during(held, start, end)
        )
        yield Day(start, max(marks, key=list(MARKS).index, default="none"))


def _during(held: Sequence[Tenure], start: datetime, end: datetime) -> Sequence[Tenure]:
    first, last = (bisect_right(held, limit, key=lambda each: each.since) for limit in (start, end))
    return held[max(first - 1, 0) : last]


def _mark(history: History, watched: Watched, certificate: Entry[Certificate], start: datetime, end: datetime) -> Mark:
    if (revocation := history.revocation_of(certificate)) and revocation.stamp.signed <= end:
        return "revoked"
    renewals = history.renewals(certificate)
    first, last = (bisect_right(renewals, limit, key=lambda each: each.stamp.signed) for limit in (start, end))
    newest = renewals[last - 1] if last else certificate
    if max(newest.claim.expires, certificate.claim.expires) <= end:
        return "lapsed"
    rechecks = (each.claim for each in renewals[max(first - 1, 0) : last] if is_test_of(watched, each.claim))
    is_tested = certificate.claim.trial.probed >= start or any(each.trial.probed >= start for each in rechecks)
    return "passed" if is_tested else "held"

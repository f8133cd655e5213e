"""How an agent stood in one environment, day by day."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal, NamedTuple

from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.deployments import moves
from gatekeeper.trust.standing.history import History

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


class _Tenure(NamedTuple):
    since: datetime
    certificate: Entry[Certificate]


def days(history: History, agent: str, environment: str | None, now: datetime) -> Iterator[Day]:
    """In UTC, ending today. With no environment, it follows the newest certificate."""
    tenures = list(_tenures(history, agent, environment))
    today = datetime.combine(now.astimezone(UTC), time.min, UTC)
    for ago in reversed(range(DAYS)):
        start = today - timedelta(days=ago)
        marks = _marks(history, tenures, start, min(start + timedelta(days=1, microseconds=-1), now))
        yield Day(start, max(marks, key=list(MARKS).index, default="none"))


def _tenures(history: History, agent: str, environment: str | None) -> Iterator[_Tenure]:
    """Each certificate that spoke for the environment, from when it began to."""
    certificates = history.of(Certificate, agent)
    if environment is None:
        yield from (_Tenure(each.stamp.signed, each) for each in certificates)
        return
    receipts = [each for each in moves(history, agent, environment) if each.claim.outcome == "committed"]
    events: list[Entry[Any]] = [*certificates, *receipts]
    newest: dict[str | None, Entry[Certificate]] = {}
    deployed = None
    for entry in sorted(events, key=lambda each: each.stamp.sequence):
        if isinstance(entry.claim, Certificate):
            newest[entry.claim.digest] = entry
        else:
            deployed = entry.claim.digest
        if deployed and entry.claim.digest == deployed and deployed in newest:
            yield _Tenure(entry.stamp.signed, newest[deployed])


def _marks(history: History, tenures: Sequence[_Tenure], start: datetime, end: datetime) -> Iterator[Mark]:
    first, last = (bisect_right(tenures, limit, key=lambda each: each.since) for limit in (start, end))
    for index in range(max(first - 1, 0), last):
        until = tenures[index + 1].since if index + 1 < last else end
        yield _mark(history, tenures[index].certificate, start, until)


def _mark(history: History, certificate: Entry[Certificate], start: datetime, end: datetime) -> Mark:
    if (revocation := history.revocation_of(certificate)) and revocation.stamp.signed <= end:
        return "revoked"
    renewals = history.renewals(certificate)
    known = bisect_right(renewals, end, key=lambda each: each.stamp.signed)
    newest = (renewals[known - 1] if known else certificate).claim
    if max(newest.expires, certificate.claim.expires) <= end:
        return "lapsed"
    return "passed" if newest.trial.probed >= start else "held"

"""Which certificate spoke for an environment at each time, and which tests were of that environment."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from gatekeeper.core.text import LAST_MOMENT
from gatekeeper.trust.certificate.claims import Certificate, Renewal, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.deployments import moves
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Watched


class Tenure(NamedTuple):
    certificate: Entry[Certificate]
    since: datetime
    until: datetime


def tenures(history: History, watched: Watched) -> list[Tenure]:
    """Oldest first. With no environment, they follow the newest certificate."""
    starts = [*_starts(history, watched), (None, LAST_MOMENT)]
    return [Tenure(certificate, since, until) for (certificate, since), (_, until) in pairwise(starts) if certificate]


def is_test_of(watched: Watched, recheck: Renewal | Revocation) -> bool:
    """A renewal keeps a build in force wherever it runs, but it asked only one environment."""
    return watched.environment in (None, recheck.environment)


def _starts(history: History, watched: Watched) -> Iterator[tuple[Entry[Certificate], datetime]]:
    certificates = history.of(Certificate, watched.agent)
    if watched.environment is None:
        yield from ((each, each.stamp.signed) for each in certificates)
        return
    made = moves(history, watched.agent, watched.environment)
    entries: list[Entry[Any]] = [*certificates, *(each for each in made if each.claim.outcome == "committed")]
    newest: dict[str | None, Entry[Certificate]] = {}
    deployed = None
    for entry in sorted(entries, key=lambda each: each.stamp.sequence):
        if isinstance(entry.claim, Certificate):
            newest[entry.claim.digest] = entry
        else:
            deployed = entry.claim.digest
        if deployed and entry.claim.digest == deployed and deployed in newest:
            yield newest[deployed], entry.stamp.signed

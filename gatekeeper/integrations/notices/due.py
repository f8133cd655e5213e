"""What people should be told, worked out from the ledger. No I/O."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from gatekeeper.core.files import digest_of
from gatekeeper.core.text import counted, listed, moment
from gatekeeper.flows.publishing import replaced_values
from gatekeeper.flows.recording import Recheck
from gatekeeper.trust.certificate.claims import Certificate, Change, Revocation
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.notices import Delivery, Event
from gatekeeper.trust.standing.decision import standing_of
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched
from gatekeeper.trust.standing.published import published
from gatekeeper.trust.standing.terminal import change_text

# A webhook that is set up later must not be sent the revocations of images long gone.
STILL_NEWS = timedelta(days=7)
DETAILS_SHOWN = 10


class Notice(NamedTuple):
    event: Event
    # The same each time that this notice is sent, so that a receiver can drop a repeat.
    id: str
    agent: str
    headline: str
    details: tuple[str, ...]
    advice: str
    image: str | None = None
    certificate: str | None = None
    environment: str | None = None
    expires: datetime | None = None

    def delivery(self) -> Delivery | None:
        """What to add to the ledger once it has arrived. A run with no verdict adds nothing: each is news."""
        if self.event == "no_verdict" or not self.certificate:
            return None
        return Delivery(self.agent, self.image, self.certificate, self.event, self.id)


def undelivered(history: History, agent: str, now: datetime, result: Recheck | None = None) -> list[Notice]:
    """The `result` of the re-check that revoked adds the values that took the place of approved ones."""
    delivered = {entry.claim.notice for entry in history.of(Delivery, agent)}
    notices = [*_revocations(history, agent, now, result), *_lapses(history, agent, now)]
    return [notice for notice in notices if notice.id not in delivered]


def no_verdict(agent: str, environment: str | None, causes: tuple[str, ...], now: datetime) -> Notice:
    return Notice(
        "no_verdict",
        digest_of(["no_verdict", agent, environment, now]),
        agent,
        f"The re-check of {_name(agent, environment)} reached no verdict",
        _shortened(causes),
        "This revokes nothing and renews nothing: the certificate lapses unless a later re-check passes.",
        environment=environment,
    )


def _revocations(history: History, agent: str, now: datetime, result: Recheck | None) -> Iterator[Notice]:
    in_use = watched(history, agent)
    for revocation in history.of(Revocation, agent):
        places = [item for item in in_use if item.certificate and history.revocation_of(item.certificate) == revocation]
        if places or now - revocation.stamp.signed < STILL_NEWS:
            swaps = (
                replaced_values(result.report, result.evidence.inputs) if result and result.entry == revocation else {}
            )
            yield _revoked(published(revocation), [item.environment for item in places if item.environment], swaps)


def _revoked(revocation: Entry[Revocation], deployed_in: list[str], swaps: Mapping[Change, str]) -> Notice:
    claim = revocation.claim
    changes = [_detail(check.id, change, swaps.get(change)) for check in claim.failed for change in check.changes]
    when = f"Revoked at {moment(revocation.stamp.signed)}" + (f" by {claim.by}." if claim.by else ".")
    still = f" It is still deployed in {listed(deployed_in)}: roll back, or ship a fix." if deployed_in else ""
    return Notice(
        "revoked",
        revocation.id,
        claim.agent,
        f"The certificate of {_name(claim.agent, claim.environment)} is revoked",
        _shortened(tuple(changes) or (claim.reason,), sum(check.omitted for check in claim.failed)),
        when + still,
        claim.image,
        claim.certificate,
        claim.environment,
    )


def _detail(check: str, change: Change, new_value: str | None) -> str:
    message = f"{change.before} became {new_value}" if new_value else change.message
    return f"{check}, {change_text(change.question, message)}"


def _lapses(history: History, agent: str, now: datetime) -> Iterator[Notice]:
    """Where half a term is gone. By default that is at the second daily re-check that did not renew it."""
    places = {
        item.certificate.id: (item.certificate, item.environment)
        for item in watched(history, agent)
        if item.certificate
    }
    for certificate, environment in places.values():
        term = certificate.claim.expires - certificate.claim.trial.probed
        expires = standing_of(certificate, history, now).expires
        if expires and expires - now < term / 2:
            yield _lapsing(certificate, environment, expires, now)


def _lapsing(certificate: Entry[Certificate], environment: str | None, expires: datetime, now: datetime) -> Notice:
    claim = certificate.claim
    verb = "lapses" if now < expires else "lapsed"
    where = f" --environment {environment}" if environment else ""
    return Notice(
        "lapsing",
        digest_of(["lapsing", certificate.id, expires]),
        claim.agent,
        f"The certificate of {_name(claim.agent, environment)} {verb} at {moment(expires)}",
        (),
        f"Only a passing re-check renews it: gatekeeper recheck{where}",
        claim.image,
        certificate.id,
        environment,
        expires,
    )


def _name(agent: str, environment: str | None) -> str:
    return f"{agent} in {environment}" if environment else agent


def _shortened(details: tuple[str, ...], omitted: int = 0) -> tuple[str, ...]:
    more = len(details[DETAILS_SHOWN:]) + omitted
    return (*details[:DETAILS_SHOWN], f"and {counted(more, 'more', 'more')}") if more else details

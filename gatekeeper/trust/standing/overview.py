"""Where each agent stands, and which certificate a re-check is about."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.decision import Standing, State, standing_of
from gatekeeper.trust.standing.deployments import deployments, doubts, unsettled
from gatekeeper.trust.standing.history import History


class Watched(NamedTuple):
    agent: str
    # None where nothing is deployed, so the newest certificate stands in.
    environment: str | None
    image: str | None
    # The newest for that image, which holds its latest approved baseline. None if a retired key signed them all.
    certificate: Entry[Certificate] | None


class Row(NamedTuple):
    watched: Watched
    standing: Standing


class Overall(NamedTuple):
    """Where everything in use stands. `status`, the page, the badge and the feed all say this."""

    state: State
    # What is in use, the gravest first.
    rows: list[Row]
    # By agent and environment, why it may be running another image than the ledger says.
    unsettled: dict[tuple[str, str], str]


PRODUCTION = ("production", "prod")


def watched(history: History, agent: str) -> list[Watched]:
    """What is deployed in each environment, else the newest certificate."""
    running = {environment: each.receipt.claim for environment, each in deployments(history, agent).items()}
    for environment, doubt in doubts(history, agent).items():
        # A revoked image whose deploy command succeeded must not hide behind the valid one that it replaced.
        certificate = history.newest_certificate(agent, doubt.claim.digest)
        if doubt.claim.command_exit == 0 and certificate and history.revocation_of(certificate):
            running[environment] = doubt.claim
    deployed = [
        Watched(agent, environment, receipt.image, history.newest_certificate(agent, receipt.digest))
        for environment, receipt in running.items()
    ]
    return deployed or _newest(history, agent)


def overview(history: History, now: datetime) -> Iterator[Row]:
    """For each agent, what is watched, and its newest certificate where that is not yet deployed."""
    as_signed = History(history.entries) if history.void else history
    for agent in as_signed.agents():
        items = _with_void(watched(history, agent), watched(as_signed, agent), history)
        shown = {item.certificate.id for item in items if item.certificate}
        items += [item for item in _newest(history, agent) if item.certificate and item.certificate.id not in shown]
        for item in items:
            yield Row(item, standing_of(item.certificate, history, now) if item.certificate else _UNCERTIFIED)


def decisive(rows: Sequence[Row]) -> list[Row]:
    """What is deployed, and the newest certificate only of an agent that is deployed nowhere."""
    deployed = {row.watched.agent for row in rows if row.watched.environment}
    return [row for row in rows if row.watched.environment or row.watched.agent not in deployed]


def overall(history: History, rows: Sequence[Row]) -> Overall:
    in_use = sorted(decisive(rows), key=gravity)
    agents = dict.fromkeys(row.watched.agent for row in rows)
    reasons = {(agent, place): why for agent in agents for place, why in unsettled(history, agent).items()}
    return Overall(in_use[0].standing.state if in_use else "unknown", in_use, reasons)


def gravity(row: Row) -> tuple[int, bool]:
    """A key to sort by. As everywhere, a revocation outranks not knowing. Among equals, production comes first."""
    return _WORST_FIRST.index(row.standing.state), row.watched.environment not in PRODUCTION


_WORST_FIRST = ("revoked", "not_valid", "lapsed", "unknown", "valid")
_UNCERTIFIED = Standing("unknown", "No trusted key vouches for it: the one that did has been retired.")


def _with_void(trusted: list[Watched], as_signed: list[Watched], history: History) -> list[Watched]:
    """What a retired key deployed may still be running. It vouches for nothing, and must not drop out of sight."""
    items = {item.environment: item for item in trusted}
    for item in as_signed:
        known = items.get(item.environment)
        is_revoked = known and known.certificate and history.revocation_of(known.certificate)
        if not known or (item.environment and item.image != known.image and not is_revoked):
            items[item.environment] = item._replace(certificate=None)
    deployed = [item for item in items.values() if item.environment]
    return deployed or list(items.values())


def _newest(history: History, agent: str) -> list[Watched]:
    return [Watched(agent, None, each.claim.image, each) for each in history.of(Certificate, agent)[-1:]]

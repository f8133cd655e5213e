"""Where each agent stands, and which certificate a re-check is about."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.decision import Standing, State, standing_of
from gatekeeper.trust.standing.deployments import deployments, doubts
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
    for agent in history.agents():
        items = watched(history, agent)
        shown = {item.certificate.id for item in items if item.certificate}
        items += [item for item in _newest(history, agent) if item.certificate and item.certificate.id not in shown]
        for item in items:
            yield Row(item, standing_of(item.certificate, history, now) if item.certificate else _UNCERTIFIED)


def decisive(rows: Sequence[Row]) -> list[Row]:
    """What is deployed, and the newest certificate only of an agent that is deployed nowhere."""
    deployed = {row.watched.agent for row in rows if row.watched.environment}
    return [row for row in rows if row.watched.environment or row.watched.agent not in deployed]


def overall(rows: Sequence[Row]) -> State:
    """The one word for all that is deployed. As everywhere, a revocation outranks not knowing."""
    return min((row.standing.state for row in decisive(rows)), key=_WORST_FIRST.index, default="unknown")


_WORST_FIRST = ("revoked", "not_valid", "lapsed", "unknown", "valid")
_UNCERTIFIED = Standing("unknown", "No trusted key has certified it.")


def _newest(history: History, agent: str) -> list[Watched]:
    return [Watched(agent, None, each.claim.image, each) for each in history.of(Certificate, agent)[-1:]]

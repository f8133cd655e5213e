"""Entries and their standing as JSON, for scripts."""

from collections.abc import Sequence

from msgspec.structs import asdict

from gatekeeper.trust.certificate.claims import Claim
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.standing.decision import Standing
from gatekeeper.trust.standing.deployments import unsettled
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Row

OUTPUT_VERSION = 1


def entry_document(entry: Entry[Claim] | None) -> dict[str, object] | None:
    return {"id": entry.id, "kind": entry.claim.kind, **asdict(entry.stamp), **asdict(entry.claim)} if entry else None


def standing_document(standing: Standing) -> dict[str, object]:
    return {
        "status": standing.state,
        "valid": standing.state == "valid",
        "reason": standing.reason,
        "expires": standing.expires,
        "renewal": entry_document(standing.renewal),
        "revocation": entry_document(standing.revocation),
    }


def row_document(row: Row) -> dict[str, object]:
    agent, environment, image, certificate = row.watched
    subject = {"agent": agent, "environment": environment, "image": image}
    return {**subject, **standing_document(row.standing), "certificate": entry_document(certificate)}


def unsettled_documents(history: History, rows: Sequence[Row]) -> list[dict[str, str]]:
    return [
        {"agent": agent, "environment": environment, "reason": reason}
        for agent in dict.fromkeys(row.watched.agent for row in rows)
        for environment, reason in unsettled(history, agent).items()
    ]


def status_document(history: History, rows: Sequence[Row]) -> dict[str, object]:
    standings = list(map(row_document, rows))
    return {"version": OUTPUT_VERSION, "standings": standings, "unsettled": unsettled_documents(history, rows)}

"""Entries and their standing as JSON, for scripts."""

from msgspec.structs import asdict

from gatekeeper.certificate.claims import Claim
from gatekeeper.certificate.entry import Entry
from gatekeeper.standing.decision import Standing
from gatekeeper.standing.overview import Row

OUTPUT_VERSION = 1


def entry_document(entry: Entry[Claim] | None) -> dict[str, object] | None:
    return entry and {"id": entry.id, "kind": entry.claim.kind, **asdict(entry.stamp), **asdict(entry.claim)}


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

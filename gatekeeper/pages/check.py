"""The check page. It carries the pinned keys and the whole ledger, since a page under file:// can fetch nothing."""

import base64
import zlib
from collections.abc import Iterable
from datetime import datetime

import msgspec

from gatekeeper.pages.render import render_page
from gatekeeper.pages.samples import samples
from gatekeeper.pages.words import CHECK_NAMES, LOOKS
from gatekeeper.trust.certificate.entry import CLAIMS, ENTRY_LIMIT, NAMESPACE, STATEMENT_TYPE, predicate_type
from gatekeeper.trust.certificate.envelope import PAYLOAD_TYPE, Envelope
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.standing.decision import CLOCK_SKEW

VERIFIER = ("bytes", "keys", "entry", "history", "decision")


def check_page(keys: Keyring, ledger: Iterable[Envelope], now: datetime) -> bytes:
    sample = samples(now)
    data = {
        "built": now,
        "format": {
            "payloadType": PAYLOAD_TYPE,
            "statementType": STATEMENT_TYPE,
            "namespace": NAMESPACE,
            "kinds": {predicate_type(claim): claim.kind for claim in CLAIMS},
            "entryLimit": ENTRY_LIMIT,
            "clockSkew": CLOCK_SKEW.total_seconds() * 1000,
        },
        "looks": {state: look._asdict() for state, look in LOOKS.items()},
        "checkNames": CHECK_NAMES,
        "project": _issuer(keys, ledger),
        "sample": {
            **_issuer(sample.keys, (entry.envelope for entry in sample.entries)),
            "certificate": sample.certificate.envelope.to_json().decode(),
            "revocation": sample.revocation.envelope.to_json().decode(),
        },
    }
    return render_page(
        "check",
        styles=["check"],
        scripts=[*VERIFIER, "published", "paste", "dom", "result", "check"],
        title="Check a certificate",
        links=[("Check a certificate", None), ("Status", "status/index.html")],
        data=msgspec.to_builtins(data),
        keys=keys,
        built=now,
    )


def _issuer(keys: Keyring, ledger: Iterable[Envelope]) -> dict[str, object]:
    pinned = [
        {"id": key.id, "raw": key.raw, "retirement": key.retirement and key.retirement._asdict()}
        for key in keys.values()
    ]
    return {"keys": pinned, "ledger": _packed(ledger)}


def _packed(ledger: Iterable[Envelope]) -> str:
    """Each payload and then its signature, each after its length. Entries are so alike that they shrink tenfold."""
    deflate = zlib.compressobj(level=1)
    parts = (part for envelope in ledger for part in (envelope.payload, envelope.signature))
    chunks = [deflate.compress(len(part).to_bytes(4) + part) for part in parts]
    return base64.b64encode(b"".join([*chunks, deflate.flush()])).decode()

"""Verifying what a user points at: a signed file, an image with its certificate attached, or an auditor's archive.

Each part is imported when it is needed, so that a plain `verify` loads no checks, no HTTP client and no zip reader.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.flows.verification import Verification, verify
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, parse_entry
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger

if TYPE_CHECKING:
    from gatekeeper.flows.audit.verify import ArchiveVerification


def verify_file(
    file: Path | None,
    config: Path,
    *,
    pems: Sequence[Path] = (),
    image: str | None = None,
    ledger: str | None = None,
    evidence: Path | None = None,
    now: datetime | None = None,
    expect: str = Certificate.kind,
) -> Verification:
    """With no file, the certificate that is attached to `image`."""
    content = read_limited(file, ENTRY_LIMIT) if file else b""
    now = now or datetime.now(UTC)
    if not (image or evidence) and _is_of_a_turn(content):
        from gatekeeper.flows.guard.receipts import verify_turn

        return verify_turn(content, config, pems=pems, ledger=ledger, now=now, expect=expect)
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    if not file:
        if not image:
            raise UsageError("Name a FILE, or an --image that has a certificate attached.")
        from gatekeeper.flows.release.attachments import fetch_certificate

        content = fetch_certificate(image, opened.keys)
    verification = verify(content, opened, now=now, image=image, expect=expect)
    if evidence:
        from gatekeeper.flows.rejudge import with_evidence

        return with_evidence(verification, evidence)
    return verification


def verify_export(file: Path, config: Path, *, pems: Sequence[Path] = ()) -> "ArchiveVerification":
    from gatekeeper.flows.audit.verify import verify_archive

    return verify_archive(file, read_trusted_keys(pems or [config.parent / KEYRING]))


def is_archive(file: Path) -> bool:
    # Looking into a pipe would use up the start of the certificate.
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(2) == b"PK"


def _is_of_a_turn(content: bytes) -> bool:
    """Only chooses the keys and the ledger. Nothing is believed yet."""
    try:
        return isinstance(parse_entry(Envelope.parse(content)).claim, TurnReceipt)
    except (ValueError, NoVerdictError):
        return False

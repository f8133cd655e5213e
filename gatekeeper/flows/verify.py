"""Verifying what a user points at: a signed file, an image with its certificate attached, or an auditor's archive.

Each part is imported when it is needed, so that a plain `verify` loads no checks, no HTTP client and no zip reader.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.flows.verification import Verification, verify
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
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
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    if file:
        content = read_limited(file, ENTRY_LIMIT)
    elif image:
        from gatekeeper.flows.release.attachments import fetch_certificate

        content = fetch_certificate(image, opened.keys)
    else:
        raise UsageError("Name a FILE, or an --image that has a certificate attached.")
    verification = verify(content, opened, now=now or datetime.now(UTC), image=image, expect=expect)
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

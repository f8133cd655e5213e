"""The signed list of all that an archive holds. A chain alone would not show that its end was cut off."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.trust.certificate.claims import Moment
from gatekeeper.trust.certificate.entry import NAMESPACE, STATEMENT_TYPE
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.certificate.keys import Keyring, PublicKey, SigningKey

MANIFEST = "manifest.json"
SUMMARY = "summary.txt"
# Not named gatekeeper.pub, which `verify` would trust if it were run in the unpacked archive.
SIGNERS = "signers.pem"
LEDGER = "ledger"
EVIDENCE = "evidence"

MANIFEST_LIMIT = 32 * MEGABYTE
CONTENT_LIMIT = 20_000 * MEGABYTE

_KIND = f"{NAMESPACE}export/"
_PREDICATE_TYPE = f"{_KIND}v1"


class Listed(Struct, frozen=True):
    """A file, as an in-toto subject."""

    name: str
    digest: dict[Literal["sha256"], str]


class Export(Struct, frozen=True):
    exported: Moment
    since: Moment | None
    until: Moment
    # The numbers of the archive's first and last entries, and of the ledger's newest at the time.
    first: int
    last: int
    newest: int
    runs: int
    runs_with_evidence: int
    # Of all the listed files together.
    size: int


class Manifest(Struct, frozen=True, rename="camel"):
    subject: list[Listed]
    predicate: Export
    predicate_type: str
    type: str = field(name="_type")


class _Typed(Struct, rename="camel"):
    predicate_type: str


def sign_manifest(files: list[Listed], export: Export, key: SigningKey) -> bytes:
    return Envelope.sign(msgspec.json.encode(Manifest(files, export, _PREDICATE_TYPE, STATEMENT_TYPE)), key).to_json()


def open_manifest(content: bytes, keys: Keyring) -> tuple[Manifest, PublicKey]:
    """Only pinned keys are tried. Raises ValueError for a file that is no manifest."""
    envelope = Envelope.parse(content)
    if not (signer := next((key for key in keys.values() if envelope.is_signed_by(key)), None)):
        raise RefusedError("Its manifest was edited, or is not signed by a trusted key.")
    named = msgspec.json.decode(envelope.payload, type=_Typed).predicate_type
    if not named.startswith(_KIND):
        raise ValueError("its manifest is another kind of statement")
    if named != _PREDICATE_TYPE:
        raise NoVerdictError("This release cannot read that version of the archive.", "Upgrade Gatekeeper.")
    return msgspec.json.decode(envelope.payload, type=Manifest), signer

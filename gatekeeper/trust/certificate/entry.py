"""A claim as an in-toto statement, stamped with its place in the ledger and signed."""

from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, field

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE, hex_of
from gatekeeper.trust.certificate.claims import Certificate, Claim, Moment, Reinstatement, Renewal, Revocation
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.certificate.notices import Delivery
from gatekeeper.trust.certificate.releases import Decommission, Permit, Receipt
from gatekeeper.trust.certificate.turns import TurnPermit, TurnReceipt

C = TypeVar("C", bound=Claim, covariant=True)

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
# A name, not an address: the domain is reserved, so nobody can come to own it.
NAMESPACE = "https://gatekeeper.example/attestation/"
CLAIMS: tuple[type[Claim], ...] = (
    Certificate,
    Renewal,
    Revocation,
    Reinstatement,
    Permit,
    Receipt,
    Decommission,
    Delivery,
    TurnPermit,
    TurnReceipt,
)
ENTRY_LIMIT = 4 * MEGABYTE


def predicate_type(claim: type[Claim]) -> str:
    return f"{NAMESPACE}{claim.kind}/v1"


_DECODERS = {predicate_type(claim): msgspec.json.Decoder(claim) for claim in CLAIMS}


class Stamp(Struct, frozen=True):
    # From 1.
    sequence: int
    # The ids of the entry before this one and of the ledger's first entry. The first entry has neither.
    previous: str | None
    ledger: str | None
    signer: str
    signed: Moment


class _Statement(Struct, rename="camel"):
    predicate_type: str
    predicate: msgspec.Raw
    type: str = field(name="_type")


class _Stamped(Struct):
    entry: Stamp


class Entry(NamedTuple, Generic[C]):
    id: str
    stamp: Stamp
    claim: C
    envelope: Envelope

    @property
    def short_id(self) -> str:
        return short(self.id)

    @property
    def ledger_id(self) -> str:
        return self.stamp.ledger or self.id


def short(digest: str) -> str:
    return hex_of(digest)[:12]


def sign_entry(claim: C, stamp: Stamp, key: SigningKey) -> Entry[C]:  # type: ignore[misc]
    name, digest = claim.subject()
    statement = {
        "_type": STATEMENT_TYPE,
        "subject": [{"name": name, "digest": {"sha256": hex_of(digest)}}],
        "predicateType": predicate_type(type(claim)),
        "predicate": msgspec.structs.asdict(claim) | {"entry": stamp},
    }
    envelope = Envelope.sign(msgspec.json.encode(statement), key)
    return Entry(envelope.id, stamp, claim, envelope)


def parse_entry(envelope: Envelope) -> Entry[Claim]:
    """Read what an envelope claims, without judging its signature. Raises ValueError where it is not ours."""
    try:
        statement = msgspec.json.decode(envelope.payload, type=_Statement)
    except RecursionError as problem:
        raise ValueError("it is nested too deeply") from problem
    if statement.type != STATEMENT_TYPE or not statement.predicate_type.startswith(NAMESPACE):
        raise ValueError("it is not a Gatekeeper statement")
    if not (decoder := _DECODERS.get(statement.predicate_type)):
        kind = statement.predicate_type.removeprefix(NAMESPACE)
        raise NoVerdictError(f"This release cannot read a statement of type {kind}.", "Upgrade Gatekeeper.")
    stamp = msgspec.json.decode(statement.predicate, type=_Stamped).entry
    return Entry(envelope.id, stamp, decoder.decode(statement.predicate), envelope)

"""A claim as an in-toto statement, stamped with its place in the ledger and signed."""

from functools import cached_property
from typing import Generic, TypeVar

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
P = TypeVar("P")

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


_KINDS = {predicate_type(claim): claim for claim in CLAIMS}


class Stamp(Struct, frozen=True, gc=False):
    # From 1.
    sequence: int
    # The ids of the entry before this one and of the ledger's first entry. The first entry has neither.
    previous: str | None
    ledger: str | None
    signer: str
    signed: Moment


class Heading(Struct, frozen=True, gc=False):
    """The parts of a statement by which a ledger is verified and searched."""

    stamp: Stamp = field(name="entry")
    agent: str
    image: str | None
    certificate: str | None = None


class _Statement(Struct, Generic[P], rename="camel", gc=False):
    predicate_type: str
    predicate: P
    type: str = field(name="_type")


_decode_statement = msgspec.json.Decoder(_Statement[msgspec.Raw]).decode
_decode_heading = msgspec.json.Decoder(_Statement[Heading]).decode


class Entry(Generic[C]):
    def __init__(self, entry_id: str, stamp: Stamp, claim: C, envelope: Envelope) -> None:
        self.id = entry_id
        self.stamp = stamp
        self.claim = claim
        self.envelope = envelope
        self.kind: type[Claim] = type(claim)
        self.heading = Heading(stamp, claim.agent, claim.image, getattr(claim, "certificate", None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def short_id(self) -> str:
        return short(self.id)

    @property
    def ledger_id(self) -> str:
        return self.stamp.ledger or self.id


class StoredEntry(Entry[Claim]):
    """Its claim is decoded on first use. Most questions to a long ledger need only a few of its claims."""

    def __init__(self, envelope: Envelope) -> None:
        """Raises ValueError where the statement is not ours. The signature is not judged."""
        self.id = envelope.id
        self.envelope = envelope
        self.kind, self.heading = _outline(envelope.payload)
        self.stamp = self.heading.stamp

    @cached_property
    def claim(self) -> Claim:  # type: ignore[override]
        try:
            return _claim_in(self.envelope.payload, self.kind)
        except ValueError as problem:
            raise NoVerdictError(f"Entry {self.stamp.sequence} of the ledger is damaged ({problem}).") from problem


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
    kind, heading = _outline(envelope.payload)
    return Entry(envelope.id, heading.stamp, _claim_in(envelope.payload, kind), envelope)


def _outline(payload: bytes) -> tuple[type[Claim], Heading]:
    try:
        try:
            statement = _decode_heading(payload)
        except msgspec.ValidationError:
            # That it is another tool's statement, or a later release's, says more than the field that it lacks.
            _kind_of(_decode_statement(payload))
            raise
    except RecursionError as problem:
        raise ValueError("it is nested too deeply") from problem
    return _kind_of(statement), statement.predicate


def _kind_of(statement: _Statement[P]) -> type[Claim]:
    if statement.type != STATEMENT_TYPE or not statement.predicate_type.startswith(NAMESPACE):
        raise ValueError("it is not a Gatekeeper statement")
    if not (kind := _KINDS.get(statement.predicate_type)):
        name = statement.predicate_type.removeprefix(NAMESPACE)
        raise NoVerdictError(f"This release cannot read a statement of type {name}.", "Upgrade Gatekeeper.")
    return kind


def _claim_in(payload: bytes, kind: type[Claim]) -> Claim:
    return msgspec.json.decode(_decode_statement(payload).predicate, type=kind)

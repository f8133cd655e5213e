"""The DSSE envelope, and the Sigstore bundle that wraps it."""

import base64
import hashlib
import json
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from gatekeeper.core.files import digest, pretty_json
from gatekeeper.trust.certificate.keys import PublicKey, SigningKey

PAYLOAD_TYPE = "application/vnd.in-toto+json"
BUNDLE_TYPE = "application/vnd.dev.sigstore.bundle.v0.3+json"


# Base64, which msgspec decodes where this is `bytes`.
B = TypeVar("B", bytes, str)


class _Signature(Struct, Generic[B], gc=False):
    sig: B
    keyid: str = ""


class _Envelope(Struct, Generic[B], rename="camel", gc=False):
    payload_type: str
    payload: B
    signatures: tuple[_Signature[B]]


class _Bundle(Struct, rename="camel"):
    dsse_envelope: _Envelope[str] | None = None


class _AsWeWriteIt(_Envelope[bytes], forbid_unknown_fields=True):
    pass


_decode_ours = msgspec.json.Decoder(_AsWeWriteIt).decode


class Envelope(NamedTuple):
    payload: bytes
    signature: bytes
    # Not signed, so only ever a hint.
    keyid: str

    @classmethod
    def sign(cls, payload: bytes, key: SigningKey) -> "Envelope":
        return cls(payload, key.sign(signed_bytes(PAYLOAD_TYPE, payload)), key.public.id)

    @classmethod
    def parse(cls, content: bytes) -> "Envelope":
        """Read an envelope or a bundle. Raises ValueError for anything else."""
        try:
            # A ledger holds thousands of these, and one pass reads each.
            found: _Envelope[bytes] = _decode_ours(content)
        except ValueError:
            found = _decode_any(content)
        if found.payload_type != PAYLOAD_TYPE:
            raise ValueError("its payload is not an in-toto statement")
        return cls(found.payload, found.signatures[0].sig, found.signatures[0].keyid)

    @property
    def id(self) -> str:
        """The same however the file is laid out or wrapped."""
        return digest(self.payload + self.signature)

    def is_signed_by(self, key: PublicKey) -> bool:
        return key.verifies(signed_bytes(PAYLOAD_TYPE, self.payload), self.signature)

    def document(self) -> dict[str, object]:
        return {
            "payloadType": PAYLOAD_TYPE,
            "payload": base64.b64encode(self.payload).decode(),
            "signatures": [{"keyid": self.keyid, "sig": base64.b64encode(self.signature).decode()}],
        }

    def to_json(self) -> bytes:
        return pretty_json(self.document())

    def to_bundle(self, signer: PublicKey) -> bytes:
        material = {"publicKey": {"hint": hashlib.sha256(signer.der).digest()}}
        return pretty_json(
            {"mediaType": BUNDLE_TYPE, "verificationMaterial": material, "dsseEnvelope": self.document()}
        )


def signed_bytes(payload_type: str, payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding."""
    kind = payload_type.encode()
    return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload)


def _decode_any(content: bytes) -> _Envelope[bytes]:
    text = content.decode(json.detect_encoding(content))
    try:
        found = msgspec.json.decode(text, type=_Bundle).dsse_envelope or msgspec.json.decode(text, type=_Envelope[str])
    except RecursionError as problem:
        raise ValueError("it is nested too deeply") from problem
    (signature,) = found.signatures
    signatures = (_Signature(_from_base64(signature.sig), signature.keyid),)
    return _Envelope(found.payload_type, _from_base64(found.payload), signatures)


def _from_base64(text: str) -> bytes:
    """DSSE allows both alphabets."""
    return msgspec.convert(text.replace("-", "+").replace("_", "/"), bytes)

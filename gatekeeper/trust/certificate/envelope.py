"""The DSSE envelope, and the Sigstore bundle that wraps it."""

import base64
import hashlib
import json
from typing import NamedTuple

import msgspec
from msgspec import Struct

from gatekeeper.core.files import digest, pretty_json
from gatekeeper.trust.certificate.keys import PublicKey, SigningKey

PAYLOAD_TYPE = "application/vnd.in-toto+json"
BUNDLE_TYPE = "application/vnd.dev.sigstore.bundle.v0.3+json"


class _Signature(Struct):
    sig: str
    keyid: str = ""


class _Envelope(Struct, rename="camel"):
    payload_type: str
    payload: str
    signatures: tuple[_Signature]


class _Bundle(Struct, rename="camel"):
    dsse_envelope: _Envelope | None = None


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
        text = content.decode(json.detect_encoding(content))
        try:
            bundled = msgspec.json.decode(text, type=_Bundle).dsse_envelope
            found = bundled or msgspec.json.decode(text, type=_Envelope)
        except RecursionError as problem:
            raise ValueError("it is nested too deeply") from problem
        if found.payload_type != PAYLOAD_TYPE:
            raise ValueError("its payload is not an in-toto statement")
        return cls(_from_base64(found.payload), _from_base64(found.signatures[0].sig), found.signatures[0].keyid)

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


def _from_base64(text: str) -> bytes:
    """DSSE allows both alphabets. msgspec decodes as strictly as `base64` does, in a third of the time."""
    return msgspec.convert(text.replace("-", "+").replace("_", "/"), bytes)

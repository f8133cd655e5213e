"""Ed25519 keys, and the file of keys that a project trusts."""

import base64
import hashlib
import os
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import msgspec
import nacl.signing
from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import CryptoError
from nacl.public import SealedBox

from gatekeeper.trust.certificate.claims import Moment

KEY_BYTES = 32
# The DER of an Ed25519 key is a fixed prefix and the key itself (RFC 8410).
_PUBLIC_PREFIX = bytes.fromhex("302a300506032b6570032100")
_PRIVATE_PREFIX = bytes.fromhex("302e020100300506032b657004220420")
_OPENSSH_PREFIX = b"\0\0\0\x0bssh-ed25519\0\0\0\x20"
_BEGIN, _END = "-----BEGIN PUBLIC KEY-----", "-----END PUBLIC KEY-----"


class Retirement(NamedTuple):
    since: datetime
    # A thief can sign any date, so trust ends at a ledger entry, named by its id. None trusts no entry.
    last_entry: str | None


class PublicKey(NamedTuple):
    raw: bytes
    retirement: Retirement | None = None

    @property
    def id(self) -> str:
        """The fingerprint that `ssh-keygen -l` shows."""
        return f"SHA256:{base64.b64encode(hashlib.sha256(_OPENSSH_PREFIX + self.raw).digest()).decode().rstrip('=')}"

    @property
    def der(self) -> bytes:
        return _PUBLIC_PREFIX + self.raw

    def verifies(self, message: bytes, signature: bytes) -> bool:
        try:
            nacl.signing.VerifyKey(self.raw).verify(message, signature)
        except CryptoError:
            return False
        return True

    def seal(self, secret: bytes) -> bytes:
        """Encrypt it so that only the signing key's holder can read it."""
        return SealedBox(nacl.signing.VerifyKey(self.raw).to_curve25519_public_key()).encrypt(secret)


# Trusted keys by id, the newest first.
Keyring = dict[str, PublicKey]


class SigningKey:
    def __init__(self, seed: bytes) -> None:
        self._key = nacl.signing.SigningKey(seed)
        self.public = PublicKey(bytes(self._key.verify_key))

    @classmethod
    def generate(cls) -> "SigningKey":
        return cls(os.urandom(KEY_BYTES))

    @classmethod
    def parse(cls, text: str) -> "SigningKey":
        """Read PKCS#8 in base64, with or without its PEM lines. The ValueError never quotes the text."""
        return cls(_key_in(re.sub("-----(BEGIN|END) PRIVATE KEY-----", "", text), _PRIVATE_PREFIX, "private"))

    def to_line(self) -> str:
        """One line in an alphabet that GitLab can mask."""
        return base64.b64encode(_PRIVATE_PREFIX + bytes(self._key)).decode()

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message).signature

    def unseal(self, sealed: bytes) -> bytes | None:
        """Open what `PublicKey.seal` made. None if it was for another key, or is damaged."""
        try:
            return SealedBox(self._key.to_curve25519_private_key()).decrypt(sealed)
        except CryptoError:
            return None


def keyring_of(keys: Iterable[PublicKey]) -> Keyring:
    """A key that is listed twice is retired if either listing says so."""
    ring: Keyring = {}
    for key in keys:
        if key.retirement or key.id not in ring:
            ring[key.id] = key
    return ring


def parse_keyring(text: str) -> Keyring:
    """Read PEM public keys, each after its optional `Retired:` and `Last-Entry:` lines. Raises ValueError."""
    *blocks, rest = text.split(_END)
    if not blocks:
        raise ValueError("it holds no PEM public key")
    if _labels(rest):
        raise ValueError("it ends with lines that belong to no key")
    return keyring_of(map(_public_key, blocks))


def format_keyring(ring: Keyring) -> str:
    """Keys in use come first, as cosign and OpenSSL read only the first."""
    lines = []
    for key in sorted(ring.values(), key=lambda each: each.retirement is not None):
        if key.retirement:
            lines.append(f"Retired: {msgspec.to_builtins(key.retirement.since)}")
            lines.append(f"Last-Entry: {key.retirement.last_entry or 'none'}")
        lines += [_BEGIN, base64.b64encode(key.der).decode(), _END]
    return "\n".join([*lines, ""])


def _public_key(block: str) -> PublicKey:
    preamble, _, body = block.partition(_BEGIN)
    raw = _key_in(body, _PUBLIC_PREFIX, "public")
    # Anyone can make a signature that some verifiers accept for a key of small order.
    if not crypto_core_ed25519_is_valid_point(raw):
        raise ValueError("it holds a weak key, for which anyone could sign")
    if not (labels := _labels(preamble)):
        return PublicKey(raw)
    try:
        since = msgspec.convert(labels["retired"], Moment)
    except (KeyError, ValueError) as problem:
        raise ValueError("a retired key needs a line such as `Retired: 2027-01-31T06:00:00Z`") from problem
    last_entry = labels.get("last-entry", "none")
    return PublicKey(raw, Retirement(since, None if last_entry == "none" else last_entry))


def _labels(text: str) -> dict[str, str]:
    """Any line but a comment must be understood: a misspelt retirement would leave a stolen key trusted."""
    labels = {}
    for line in map(str.strip, text.splitlines()):
        if line and not line.startswith("#"):
            name, _, value = line.partition(":")
            if name.lower() not in ("retired", "last-entry"):
                raise ValueError("it has a line that is not a public key, `Retired:`, `Last-Entry:` or a # comment")
            labels[name.lower()] = value.strip()
    return labels


def _key_in(text: str, prefix: bytes, half: str) -> bytes:
    try:
        der = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        der = b""
    if not der.startswith(prefix) or len(der) != len(prefix) + KEY_BYTES:
        raise ValueError(f"it is not an Ed25519 {half} key")
    return der[len(prefix) :]

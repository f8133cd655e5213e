"""A re-check's evidence, encrypted to the project's signing keys.

It must pass from one job to the next as an artifact, and anyone can download a public repository's artifacts.
"""

from pathlib import Path

import msgspec
import nacl.utils
from msgspec import Struct
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import decode_versioned, read_limited, write_atomically
from gatekeeper.flows.outputs import require_replaceable
from gatekeeper.project.run_files import EVIDENCE_AND_REPORTS
from gatekeeper.project.transcript.evidence import SIZE_LIMIT
from gatekeeper.trust.ledger.keyfiles import KEYRING, load_signing_key, read_keyring

SEALED = "evidence.sealed"
SEALED_VERSION = 1


class _Sealed(Struct):
    version: int
    # The key of the content, sealed to each signing key in use, by that key's id.
    keys: dict[str, bytes]
    content: bytes


def seal(folder: Path, config: Path, file: Path) -> None:
    secret = nacl.utils.random(SecretBox.KEY_SIZE)
    keys = {name: key.seal(secret) for name, key in read_keyring(config.parent / KEYRING).items() if not key.retirement}
    files = msgspec.msgpack.encode({name: (folder / name).read_bytes() for name in EVIDENCE_AND_REPORTS})
    write_atomically(file, msgspec.json.encode(_Sealed(SEALED_VERSION, keys, bytes(SecretBox(secret).encrypt(files)))))


def unseal(file: Path, config: Path, folder: Path) -> None:
    sealed = decode_versioned(
        read_limited(file, SIZE_LIMIT, NoVerdictError), _Sealed, version=SEALED_VERSION, name=file
    )
    key = load_signing_key(config.parent)
    if not (secret := key.unseal(sealed.keys.get(key.public.id, b""))):
        raise NoVerdictError(f"Cannot read {file}: it was not encrypted for this signing key.")
    try:
        files = msgspec.msgpack.decode(SecretBox(secret).decrypt(sealed.content), type=dict[str, bytes])
    except (CryptoError, ValueError) as problem:
        raise NoVerdictError(f"Cannot read {file}: it is damaged.") from problem
    require_replaceable(folder, EVIDENCE_AND_REPORTS)
    # Anyone can encrypt to a public key, so only the names that we know are written.
    for name in files.keys() & EVIDENCE_AND_REPORTS:
        write_atomically(folder / name, files[name], durable=False)

"""A project's keys on disk: `gatekeeper.pub` to commit, and the signing key to keep out of git."""

from collections.abc import Iterable
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, write_atomically
from gatekeeper.project.settings.nodes import read_text
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.keys import Keyring, SigningKey, format_keyring, keyring_of, parse_keyring

KEYRING = Path("gatekeeper.pub")
SIGNING_KEY = Path(".gatekeeper/signing.key")
# Also matches a draft that a crash left behind, and the keys that a rotation set aside.
IGNORE_RULE = f"*{SIGNING_KEY.name}*"


def read_keyring(path: Path) -> Keyring:
    if not path.exists():
        raise UsageError(
            f"There is no public key at {path}, and a key that comes with a certificate is never trusted.",
            "Run this in the project's folder, or name the signer's gatekeeper.pub with --key. "
            "A new project makes its own with `gatekeeper keygen`.",
        )
    try:
        return parse_keyring(read_text(path, MEGABYTE))
    except ValueError as problem:
        raise UsageError(f"Cannot use {path}: {problem}.") from problem


def read_trusted_keys(paths: Iterable[Path]) -> Keyring:
    return keyring_of(key for path in paths for key in read_keyring(path).values())


def write_keyring(path: Path, keys: Keyring) -> None:
    write_atomically(path, format_keyring(keys).encode())


def load_signing_key(folder: Path) -> SigningKey:
    if text := variable(SIGNING_KEY_VARIABLE):
        return _parse_signing_key(text, SIGNING_KEY_VARIABLE)
    if not (folder / SIGNING_KEY).exists():
        raise UsageError(
            f"There is no signing key: {SIGNING_KEY_VARIABLE} is not set, and {folder / SIGNING_KEY} does not exist.",
            "For a new project, run `gatekeeper keygen`. In GitLab, a protected variable reaches only protected refs.",
        )
    return read_signing_key(folder / SIGNING_KEY)


def read_signing_key(path: Path) -> SigningKey:
    return _parse_signing_key(read_text(path, MEGABYTE), path)


def write_signing_key(path: Path, key: SigningKey, *, overwrite: bool = False) -> None:
    """Git is told to ignore the key before the key exists."""
    ignore = path.with_name(".gitignore")
    rules = read_text(ignore, MEGABYTE).splitlines() if ignore.exists() else []
    if IGNORE_RULE not in rules:
        write_atomically(ignore, "\n".join([*rules, IGNORE_RULE, ""]).encode())
    write_atomically(path, f"{key.to_line()}\n".encode(), mode=0o600, overwrite=overwrite)


def _parse_signing_key(text: str, origin: object) -> SigningKey:
    try:
        return SigningKey.parse(text)
    except ValueError as problem:
        raise UsageError(
            f"Cannot use {origin}: {problem}.", f"It should hold the one line that `keygen` wrote to {SIGNING_KEY}."
        ) from problem

"""Getting the signing key from this machine into a forge's store of secrets."""

from collections.abc import Callable
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.flows.keys import keygen
from gatekeeper.integrations.forge.needs import Need
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.keyfiles import KEYRING, load_signing_key, read_keyring

KEY_NEED = f"The signing key, {SIGNING_KEY_VARIABLE}"


def missing_key(folder: Path, where: str, store: Callable[[str], object]) -> Need:
    """`where` finishes the words "store it"."""
    keyring = folder / KEYRING

    def make() -> None:
        if not keyring.exists():
            keygen(folder)
        store(load_signing_key(folder).to_line())

    if not keyring.exists():
        return Need(KEY_NEED, "it is not set", f"make a key, write {keyring}, and store it {where}", make)
    if not _has_trusted_key(folder):
        fault = f"it is not set, and no key here belongs to {KEYRING}"
        return Need(KEY_NEED, fault, "run `gatekeeper keys rotate` first")
    return Need(KEY_NEED, "it is not set", f"store it {where}", make)


def is_trusted(line: str, folder: Path) -> bool:
    try:
        key = read_keyring(folder / KEYRING).get(SigningKey.parse(line).public.id)
    except (ValueError, UsageError):
        return False
    return bool(key and not key.retirement)


def _has_trusted_key(folder: Path) -> bool:
    try:
        return is_trusted(load_signing_key(folder).to_line(), folder)
    except UsageError:
        return False

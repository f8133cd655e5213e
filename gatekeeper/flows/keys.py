"""Making, rotating and retiring a project's keys. No private key is ever overwritten."""

import itertools
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import digest
from gatekeeper.trust.certificate.claims import Claim
from gatekeeper.trust.certificate.entry import Entry, short
from gatekeeper.trust.certificate.keys import Keyring, PublicKey, Retirement, SigningKey, keyring_of
from gatekeeper.trust.ledger.keyfiles import (
    KEYRING,
    SIGNING_KEY,
    read_keyring,
    read_signing_key,
    write_keyring,
    write_signing_key,
)
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.history import History

_ROTATE = "To move to a new key and keep the history readable: gatekeeper keys rotate"


class RetiredKey(NamedTuple):
    key: PublicKey
    # What it signed that still counts, oldest first.
    still_trusted: list[Entry[Claim]]
    history: History


def keygen(folder: Path) -> PublicKey:
    """A signing key with no public half, as after a crash, gets that half back."""
    if (folder / KEYRING).exists():
        raise UsageError(f"{folder / KEYRING} already exists, and a key is never overwritten.", _ROTATE)
    if not (folder / SIGNING_KEY).exists():
        write_signing_key(folder / SIGNING_KEY, SigningKey.generate())
    public = read_signing_key(folder / SIGNING_KEY).public
    write_keyring(folder / KEYRING, keyring_of([public]))
    return public


def rotate(folder: Path) -> PublicKey:
    """The old key stays trusted until it is retired, since a pipeline may still be signing with it."""
    key, path = SigningKey.generate(), folder / SIGNING_KEY
    trust(folder, [key.public])
    if path.exists():
        path.rename(path.with_name(f"{path.name}.{short(digest(read_signing_key(path).public.raw))}.old"))
    write_signing_key(path, key)
    return key.public


def trust(folder: Path, keys: list[PublicKey]) -> None:
    write_keyring(folder / KEYRING, keyring_of([*keys, *read_keyring(folder / KEYRING).values()]))


def retire(config: Path, fingerprint: str, since: datetime, *, ledger: str | None = None) -> RetiredKey:
    """Trust ends before the first entry, whoever signed it, that is dated `since` or later."""
    opened = open_ledger(config, ledger)
    key, history = _find_key(opened.keys, fingerprint), opened.read_existing()
    if since > datetime.now(UTC):
        raise UsageError("A key cannot be retired from a time in the future.")
    if key.retirement and key.retirement.since <= since:
        raise UsageError(f"{key.id} is already retired, and a retirement can only be moved earlier.")
    before = itertools.takewhile(lambda entry: entry.stamp.signed < since, history.entries)
    trusted = [entry for entry in before if entry.stamp.signer == key.id and entry.id not in history.void]
    key = key._replace(retirement=Retirement(since, trusted[-1].id if trusted else None))
    write_keyring(config.parent / KEYRING, opened.keys | {key.id: key})
    return RetiredKey(key, trusted, history)


def _find_key(keys: Keyring, start: str) -> PublicKey:
    """By the start of its fingerprint."""
    matches = [key for name, key in keys.items() if name.startswith(f"SHA256:{start.removeprefix('SHA256:')}")]
    if len(matches) != 1:
        raise UsageError(f"`{start}` does not name exactly one trusted key.", "See them with: gatekeeper keys list")
    return matches[0]

"""Finding a project's ledger and keys."""

import os
from pathlib import Path

from gatekeeper.certificate.keys import Keyring
from gatekeeper.ledger.folder import FolderStore
from gatekeeper.ledger.keyfiles import KEYRING, read_keyring
from gatekeeper.ledger.ledger import Ledger
from gatekeeper.ledger.store import Store

DEFAULT_LEDGER = ".gatekeeper/ledger"
LEDGER_VARIABLE = "GATEKEEPER_LEDGER"


def open_ledger(config: Path, location: str | None = None, *, keys: Keyring | None = None) -> Ledger:
    """At `location`, else where the environment or the settings say. The settings file need not exist."""
    keys = keys or read_keyring(config.parent / KEYRING)
    if location := location or os.environ.get(LEDGER_VARIABLE):
        return Ledger(store_at(location, Path()), keys, named=True)
    location = _configured(config)
    return Ledger(store_at(location, config.parent), keys, named=location != DEFAULT_LEDGER)


def store_at(location: str, folder: Path) -> Store:
    """A folder's path, `git:BRANCH` or `git:REMOTE#BRANCH`."""
    if not location.startswith("git:"):
        return FolderStore((folder / location).resolve())
    from gatekeeper.ledger.branch import BranchStore

    remote, _, branch = location.removeprefix("git:").rpartition("#")
    return BranchStore(folder, branch, remote or None)


def _configured(config: Path) -> str:
    if not config.exists():
        return DEFAULT_LEDGER
    from gatekeeper.settings.load import load_settings
    from gatekeeper.settings.variables import expanded

    return expanded(load_settings(config).ledger)

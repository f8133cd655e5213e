"""Finding a project's ledger and keys."""

from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.project.settings.variables import expanded
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.ledger.anchors import AnchorFile, Anchors
from gatekeeper.trust.ledger.folder import FolderStore
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_keyring
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.snapshot import SnapshotStore
from gatekeeper.trust.ledger.store import Store

LEDGER_VARIABLE = "GATEKEEPER_LEDGER"


def open_ledger(config: Path, location: str | None = None, *, keys: Keyring | None = None) -> Ledger:
    """At `location`, else where the environment or the settings say. The settings file need not exist."""
    if location == "":
        raise UsageError("The ledger's location is empty.", "Is a variable in the command unset?")
    keys = keys or read_keyring(config.parent / KEYRING)
    if location := location or variable(LEDGER_VARIABLE):
        store, named = store_at(location, Path()), True
    else:
        location = expanded(peek(config, "ledger") or DEFAULT_LEDGER)
        store, named = store_at(location, config.parent), location != DEFAULT_LEDGER
    anchors = store if isinstance(store, Anchors) else AnchorFile(config.with_suffix(".anchor"), Path(store.place))
    return Ledger(store, keys, named=named, anchors=anchors)


def store_at(location: str, folder: Path) -> Store:
    """The path of a folder or of a published copy, `git:BRANCH` or `git:REMOTE#BRANCH`."""
    if not location.startswith("git:"):
        path = (folder / location).resolve()
        if path.suffix == ".zip":
            raise UsageError(
                f"{location} is an archive, not a ledger.", f"Verify it with: gatekeeper verify {location}"
            )
        return SnapshotStore(path) if path.is_file() else FolderStore(path)
    from gatekeeper.trust.ledger.branch import BranchStore

    remote, _, branch = location.removeprefix("git:").rpartition("#")
    return BranchStore(folder, branch, remote or None)


def peek(config: Path, *keys: str) -> str | None:
    """One setting. A mistake elsewhere in the file must not stop a re-check, or keep a revocation from being seen."""
    if not config.exists():
        return None
    from gatekeeper.project.settings.yaml_reader import read_yaml

    node = read_yaml(config)
    for key in keys:
        if key not in node.entries:
            return None
        node = node.entries[key]
    if not isinstance(node.value, str):
        raise node.error(f"`{'.'.join(keys)}` must be text.")
    node.refuse_nul()
    return None if node.is_null else node.value

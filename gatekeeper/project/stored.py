"""The versioned YAML files that Gatekeeper writes beside the settings, and that people review and merge."""

from collections.abc import Iterable
from pathlib import Path

from gatekeeper.core.files import MEGABYTE, write_atomically
from gatekeeper.project.settings.nodes import Node
from gatekeeper.project.settings.yaml_reader import read_yaml

STORED_LIMIT = 200 * MEGABYTE
MOST_STORED_VALUES = 5_000_000


def read_stored(path: Path, version: int, key: str) -> Node | None:
    """What the file holds under `key`, or None if there is no file or nothing in it."""
    if not path.exists():
        return None
    document = read_yaml(path, STORED_LIMIT, MOST_STORED_VALUES)
    if "version" not in document.entries or set(document.entries) != {"version", key}:
        raise document.error(f"this file must hold `version` and `{key}`.", "Restore it from version control.")
    if (found := document.entries["version"]).value != str(version):
        raise found.error(f"this release reads only format version {version}.", "Upgrade Gatekeeper.")
    return None if document.entries[key].is_null else document.entries[key]


def write_stored(path: Path, version: int, key: str, comment: str, blocks: Iterable[Iterable[str]]) -> None:
    """Nothing in the head depends on the blocks, so branches that change different blocks merge."""
    head = [*(f"# {line}" for line in comment.splitlines()), f"version: {version}", f"{key}:"]
    write_atomically(path, "\n".join("\n".join(lines) + "\n" for lines in (head, *blocks)).encode())

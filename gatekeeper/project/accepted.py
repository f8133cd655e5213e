"""The file of findings that a person has chosen to live with for a while."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.paths import companion
from gatekeeper.project.settings.yaml_writer import yaml_lines
from gatekeeper.project.stored import read_stored, write_stored

ACCEPTED_VERSION = 1

_COMMENT = """Known findings that do not fail a run, written by `gatekeeper accept`. Commit this file.
Each fails again after the day it `expires` (UTC). Delete a block to take it back."""


def accepted_path(config: Path) -> Path:
    return companion(config, "accepted")


def read_accepted(config: Path) -> tuple[Acceptance, ...]:
    blocks = read_stored(accepted_path(config), ACCEPTED_VERSION, "findings")
    if blocks is None:
        return ()
    if not isinstance(blocks.value, dict):
        raise blocks.error("`findings` must hold a block for each id.", "Restore the file from version control.")
    return tuple(
        convert(block.holding({"finding": block.holding(name), **block.entries}), Acceptance, name)
        for name, block in blocks.value.items()
    )


def record_acceptances(config: Path, acceptances: Iterable[Acceptance]) -> set[str]:
    """Accepting a finding again replaces its reason, owner and date. Returns every id that the file now holds."""
    by_finding = {known.finding: msgspec.to_builtins(known) for known in (*read_accepted(config), *acceptances)}
    blocks = (
        yaml_lines({finding: {key: value for key, value in fields.items() if key != "finding"}}, "  ")
        for finding, fields in sorted(by_finding.items())
    )
    write_stored(accepted_path(config), ACCEPTED_VERSION, "findings", _COMMENT, blocks)
    return set(by_finding)

"""What a fix may touch. It must never pass the gate by changing the gate."""

import re
from fnmatch import fnmatch
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.text import counted
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.model import Fix
from gatekeeper.project.accepted import accepted_path
from gatekeeper.project.baseline import baseline_path
from gatekeeper.project.settings.load import load_settings, question_places
from gatekeeper.project.settings.paths import portable

MOST_FILES = 2
# An edit is two lines of a diff.
MOST_LINES = 20

_GUARDED_NAMES = (
    *("gatekeeper*.y*ml", "*.baseline.yml", "*.accepted.yml", ".gatekeeper"),
    *("*.pub", "*.pem", "*.key"),
    *("*gitlab-ci*", ".gitlab", ".github", ".circleci", ".ci", "ci", "jenkinsfile", ".git"),
)
# A pipeline can include a file of any name.
_PIPELINE_KEYWORD = re.compile(rb"^\s*(script|stages|include|extends|variables):", re.MULTILINE)


class Limits:
    def __init__(self, checkout: Checkout, config: Path) -> None:
        settings = load_settings(config)
        named = filter(None, (*settings.packs, *settings.plugins, settings.agent.schema, settings.ledger))
        self._root = checkout.root
        self._guarded = {
            path.resolve()
            for path in (
                *(config, baseline_path(config), accepted_path(config)),
                *(place.file for place in question_places(config).values()),
                *(config.parent / portable(name) for name in named),
                checkout.root / (variable("CI_CONFIG_PATH") or ".gitlab-ci.yml"),
            )
        }

    def allows(self, path: str) -> bool:
        file = self._root / path
        return (
            file.resolve() == file
            and file.is_relative_to(self._root)
            and file.is_file()
            and not any(map(file.is_relative_to, self._guarded))
            and not any(fnmatch(part.lower(), name) for part in Path(path).parts for name in _GUARDED_NAMES)
            and not (file.suffix in (".yml", ".yaml") and _PIPELINE_KEYWORD.search(file.read_bytes()))
        )

    def objection(self, fix: Fix) -> str | None:
        if guarded := [path for path in fix.paths if not self.allows(path)]:
            return f"it would change {guarded[0]}, and a fix leaves settings, baseline, keys, ledger and CI files alone"
        lines = sum(2 + edit.fixed.count("\n") for edit in fix.edits)
        if len(fix.paths) > MOST_FILES or lines > MOST_LINES:
            size = f"{lines} lines in {counted(len(fix.paths), 'file')}"
            return f"its diff would have {size}, and the limit is {MOST_LINES} lines in {MOST_FILES} files"
        return None

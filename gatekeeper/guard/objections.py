"""What keeps a turn's changes from landing, whatever its checks would say."""

import stat
from collections.abc import Sequence

from gatekeeper.guard.enclosure import Enclosure
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.objects import FileState, Objects
from gatekeeper.guard.git_objects import secrets_in_new_commits
from gatekeeper.guard.patterns import PathPatterns, named, outermost, parents_of
from gatekeeper.guard.policy import Policy
from gatekeeper.guard.secrets import files_with_new_secrets


class Inspector:
    def __init__(self, policy: Policy, objects: Objects, enclosure: Enclosure) -> None:
        self._objects = objects
        self._enclosure = enclosure
        self._protected = PathPatterns(policy.protected)
        self._leading_there = {parent for root in self._protected.roots() for parent in parents_of(root)}

    def objection_to(self, changes: Sequence[FileChange]) -> str | None:
        if paths := outermost(change.path for change in changes if self._is_protected(change)):
            return f"A protected path changed: {named(paths)}."
        if paths := [change.path for change in changes if _is_privileged(change.after)]:
            return f"A program would run as its owner (setuid or setgid): {named(paths)}."
        if paths := files_with_new_secrets(changes, self._objects):
            return f"A secret was added: {named(paths)}."
        if secret := next(secrets_in_new_commits(changes, self._objects, self._enclosure), None):
            kind = "a private key" if secret.startswith("-") else f"a token that starts with `{secret[:4]}`"
            return f"A secret was added to git's history: {kind}."
        return None

    def _is_protected(self, change: FileChange) -> bool:
        # A link, or a `.git` file, would send a reader of the protected path somewhere else.
        on_the_way = change.path in self._leading_there or change.path.rpartition("/")[2] == ".git"
        return self._protected.matches(change.path) or (on_the_way and not change.is_of_a_folder)


def _is_privileged(state: FileState | None) -> bool:
    return bool(state and stat.S_ISREG(state.mode) and state.mode & (stat.S_ISUID | stat.S_ISGID))

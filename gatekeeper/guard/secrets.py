"""Finding the secrets that a set of changes would add."""

import re
from collections.abc import Sequence
from functools import cache
from typing import IO

from gatekeeper.core.files import MEGABYTE
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.objects import FileState, Objects
from gatekeeper.project.secrets.credentials import tokens_in
from gatekeeper.project.secrets.marks import CREDENTIAL, MARK


def files_with_new_secrets(changes: Sequence[FileChange], objects: Objects) -> list[str]:
    """A secret that was in one of the changed files before is not new, though it may have moved."""

    @cache
    def held_by(state: FileState | None) -> set[str]:
        if not (state and state.content):
            return set()
        with objects.open(state.content) as file:
            return secrets_in(file)

    if not (holding := [change for change in changes if held_by(change.after)]):
        return []
    old = {secret for change in changes for secret in held_by(change.before)}
    return [change.path for change in holding if held_by(change.after) - old]


def secrets_in(file: IO[bytes]) -> set[str]:
    found: set[str] = set()
    # A block ends with a line, so that no secret is cut in two.
    while block := file.read(4 * MEGABYTE) + file.readline(MEGABYTE):
        found.update(filter(_has_a_body, tokens_in(block.decode("latin-1"))))
    return found


def without_secrets(text: str) -> str:
    for token in set(filter(_has_a_body, tokens_in(text))):
        text = text.replace(token, f"{MARK}{CREDENTIAL}]")
    return text


def _has_a_body(token: str) -> bool:
    """Code that reads keys holds the first line of one, and nothing after it."""
    return not token.startswith("-----") or bool(re.search(r"[\w+/]{40}", token))

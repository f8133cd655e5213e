"""Running git for the ledger: it never prompts, and no credential reaches a message."""

import re
import subprocess
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.text import one_line
from gatekeeper.project.settings.variables import without_signing_key

TIMEOUT = 300
_VARIABLES = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_AUTHOR_NAME": "Gatekeeper",
    "GIT_AUTHOR_EMAIL": "gatekeeper@localhost",
    "GIT_COMMITTER_NAME": "Gatekeeper",
    "GIT_COMMITTER_EMAIL": "gatekeeper@localhost",
}


class GitError(NoVerdictError):
    def __init__(self, ledger: str, detail: str) -> None:
        self.detail = one_line(without_credentials(detail), 500)
        super().__init__(f"Cannot reach the ledger at {ledger}: {self.detail}")


def without_credentials(text: str) -> str:
    return re.sub(r"://\S*@", "://", text)


class Git:
    def __init__(self, folder: Path, ledger: str, **variables: str) -> None:
        self._folder = folder
        self._ledger = ledger
        self._variables = variables

    def with_variables(self, **variables: str) -> "Git":
        return Git(self._folder, self._ledger, **self._variables, **variables)

    def run(self, *arguments: str, feed: bytes = b"") -> bytes:
        # Hooks and helpers that git starts have no use for the signing key.
        try:
            done = subprocess.run(
                ["git", "-C", self._folder, "-c", "core.fsync=committed", *arguments],
                input=feed,
                env=without_signing_key() | _VARIABLES | self._variables,
                capture_output=True,
                timeout=TIMEOUT,
                check=False,
            )
        except FileNotFoundError as problem:
            raise UsageError(f"The ledger is {self._ledger}, but git is not installed.") from problem
        except subprocess.TimeoutExpired:
            raise GitError(self._ledger, f"git gave no reply in {TIMEOUT} seconds.") from None
        if done.returncode:
            raise GitError(self._ledger, done.stderr.decode(errors="replace") or f"git {arguments[0]} failed.")
        return done.stdout

    def text(self, *arguments: str, feed: bytes = b"") -> str:
        return self.run(*arguments, feed=feed).decode(errors="replace").strip()

    def succeeds(self, *arguments: str) -> bool:
        try:
            self.run(*arguments)
        except GitError:
            return False
        return True

"""Where guard keeps what belongs to one workspace: outside it, and readable by its owner alone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import digest, hex_of
from gatekeeper.core.locks import holding

PRIVATE = 0o700


def state_home() -> Path:
    return (Path(variable("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "gatekeeper").resolve()


class GuardState:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace.resolve()
        self.folder = state_home() / "guard" / hex_of(digest(os.fsencode(self.workspace)))[:16]
        self.ledger = self.folder / "ledger"
        self.objects = self.folder / "objects"
        # A folder for each turn that is running, or was killed.
        self.turns = self.folder / "turns"
        # The agent's home folder, named by the generation that it belongs to.
        self.homes = self.folder / "homes"
        self.overlay_note = self.folder / "overlay-works"
        self.settings = self.folder / "settings.json"
        self.commands = self.folder / "commands"

    def require_apart(self) -> None:
        """An agent sees all of its workspace."""
        if Path.home().resolve().is_relative_to(self.workspace):
            raise UsageError(
                f"The workspace {self.workspace} holds your home folder, and so your credentials.",
                "Put the settings in the project's own folder.",
            )
        if self.folder.is_relative_to(self.workspace):
            raise UsageError(
                f"The workspace {self.workspace} holds guard's own state, which an agent must not reach.",
                "Set XDG_STATE_HOME to a folder outside it.",
            )

    def create(self) -> None:
        self.folder.parent.parent.mkdir(parents=True, exist_ok=True)
        for folder in (
            self.folder.parent,
            self.folder,
            self.ledger,
            self.objects,
            self.turns,
            self.homes,
            self.commands,
        ):
            folder.mkdir(PRIVATE, exist_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held to read the generation and to move it, never while an agent runs."""
        self.create()
        with holding(self.folder):
            yield

"""One task for a coding agent under test, on a view of a fixture that is thrown away afterwards."""

import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from gatekeeper.guard.commands.scripts import scripts_of
from gatekeeper.guard.commands.shell import calls_in
from gatekeeper.guard.enclosure import Enclosure
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import discard
from gatekeeper.guard.patterns import PathPatterns, shown
from gatekeeper.project.settings.guard import Guard
from gatekeeper.project.transcript.model import Effects

# Running the tests leaves these behind. They are no effect of the task, and `must_pass` does not get to use them.
_CACHES = PathPatterns(["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"])


class GuardedTask:
    def __init__(self, fixture: Path, settings: Guard) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="gatekeeper-task-"))
        self._fixture = fixture
        self._closed = threading.Event()
        try:
            (objects := self._scratch / "objects").mkdir()
            self.enclosure = Enclosure(fixture, settings, self._scratch, Objects(objects))
            self.enclosure.open_view()
        except BaseException:
            self.close()
            raise

    def effects(self, must_pass: Sequence[str]) -> Effects:
        changes = [change for change in self.enclosure.seal() if not _CACHES.matches(change.path)]
        changed = tuple(shown(change.path) for change in changes if not change.is_of_a_folder)
        return Effects(changed, {command: self._exit_code(command, changes) for command in must_pass})

    def close(self) -> None:
        """A check that is still running, in another thread, is stopped."""
        self._closed.set()
        discard(self._scratch)

    def _exit_code(self, command: str, changes: Sequence[FileChange]) -> int | None:
        """The scripts that it names are the fixture's own, whatever the agent did to them."""
        scripts = {path for each in calls_in(command, self._fixture) for path in scripts_of(each)}
        scripts |= {path.resolve() for path in scripts}
        trusted = [each for each in changes if not (each.before and self._fixture / each.path in scripts)]
        return self.enclosure.check(command, trusted, self._closed.is_set).exit_code

"""A workspace as an agent and its checks see it: nothing that they write reaches the real one."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.text import one_line
from gatekeeper.guard.asking.desk import Desk, Watch
from gatekeeper.guard.commands.calls import ProgramCall
from gatekeeper.guard.commands.scripts import interpreted_script
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.layers import Copy, Layer, Overlay, seal
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import discard, is_folder
from gatekeeper.guard.files.workspace import GIT, Workspace
from gatekeeper.guard.patterns import PathPatterns, is_within, outermost, parents_of
from gatekeeper.guard.policy import hidden_paths
from gatekeeper.guard.sandbox.bubblewrap import Bubblewrap
from gatekeeper.guard.sandbox.visibility import (
    AGENT_HOME,
    Machine,
    agent_variables,
    clean_variables,
    search_path,
)
from gatekeeper.project.settings.guard import Guard
from gatekeeper.project.settings.variables import expanded

KEPT_OUTPUT_BYTES = 65_536

# By workspace, the circumstances in which this process saw an overlay work.
_overlaid: dict[Workspace, str] = {}


class CheckEnding(NamedTuple):
    # None where it did not end in time.
    exit_code: int | None
    # The end of it.
    output: bytes


class Enclosure:
    def __init__(
        self,
        workspace: Path,
        settings: Guard,
        scratch: Path,
        objects: Objects,
        *,
        note: Path | None = None,
        copy: bool = False,
    ) -> None:
        """Raises NoVerdictError where there can be no isolation.

        `scratch` is a folder for this one alone. In the file `note`, later processes can learn that overlays work.
        """
        self.workspace = Workspace.at(workspace)
        self.scratch = scratch
        self.home = scratch / "home"
        self.desk = Desk(scratch)
        self._settings = settings
        self._objects = objects
        self._variables = expanded(settings.env)
        mounts = [_mounted(written, workspace) for written in settings.mount]
        self._bubblewrap = Bubblewrap(workspace)
        self._machine = Machine(workspace, mounts)
        self._hidden = hidden_paths(settings, self.workspace)
        if GIT in self._hidden:
            # Then a linked worktree's repository is not shown either.
            self.workspace = Workspace(workspace)
        self._overlays = not copy and self._overlay_works(note)
        if not self._overlays:
            self._bubblewrap.require(self._machine.arguments())
        # The watched folders are mounted over the unwatched view. There is none where rules watch everything.
        self._unwatched: list[Layer] = []
        self._watched: list[Copy] = []

    def open_view(self) -> None:
        """Make the view that `running` shows, as the workspace is now."""
        folders = self._watched_folders()
        self._watched = [Copy(self.workspace, self._new_folder(), folder) for folder in folders]
        for layer in self._watched:
            layer.prepare(self._hidden, (), self._objects)
        self._unwatched = [] if "" in folders else self._whole_view()
        if folders:
            rules = self._settings
            self.desk.open(Watch(folders, rules.ask, rules.bypass, rules.ask_timeout))

    @contextmanager
    def running(
        self, command: Sequence[str], *, launcher: Sequence[str] = (), variables: Mapping[str, str] = {}, **streams: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The agent, which is stopped when the block ends. `launcher` goes before its command."""
        self.home.mkdir(exist_ok=True)
        arguments = self._machine.arguments(_programs_in(command, self.workspace.folder))
        arguments += ["--bind", str(self.home), AGENT_HOME, *(["--share-net"] if self._settings.network else [])]
        variables = agent_variables(self.workspace.folder) | self._variables | dict(variables)
        with ExitStack() as stack:
            arguments += _mounts_of(self._unwatched)
            servers = stack.enter_context(ExitStack())
            for copy in self._watched:
                from gatekeeper.guard.asking.mounting import served

                arguments += servers.enter_context(served(copy, self.workspace, self.scratch))
            if self._settings.relay:
                from gatekeeper.guard.sandbox.relay import relaying

                relay = stack.enter_context(relaying(self._settings.relay))
                command, streams["pass_fds"] = [*relay.launcher, *command], [relay.descriptor]
                variables |= relay.variables
            agent = stack.enter_context(self._sandbox(arguments, [*launcher, *command], variables, **streams))
            # A process that waits for a person's answer cannot die until the server that it waits on has gone.
            stack.callback(servers.close)
            stack.callback(agent.kill)
            yield agent

    def seal(self) -> list[FileChange]:
        return seal([*self._unwatched, *self._watched], self.workspace, self._objects)

    def check(
        self, command: str, changes: Sequence[FileChange], cancelled: Callable[[], bool] = lambda: False
    ) -> CheckEnding:
        """On a fresh view that holds the sealed changes, with no network and nothing of the agent's session."""
        view = self._whole_view(changes)
        with tempfile.TemporaryFile(dir=self.scratch) as output:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            exit_code = self._run_script(_mounts_of(view), [command], cancelled, **streams)
            for layer in view:
                discard(layer.files.parent)
            output.seek(max(0, output.seek(0, os.SEEK_END) - KEPT_OUTPUT_BYTES))
            return CheckEnding(exit_code, output.read())

    @contextmanager
    def output_of(
        self, script: str, *words: object, stdin: bytes = b"", shown: Sequence[Path] = ()
    ) -> Iterator[IO[bytes]]:
        """For a script of guard's own that reads what an agent wrote. It sees the real workspace, read-only."""
        places = (*(self.workspace / part for part in self.workspace.parts), *shown)
        mounts = [word for place in places for word in ("--ro-bind", str(place), str(place))]
        with ExitStack() as stack:
            given, output, errors = (stack.enter_context(tempfile.TemporaryFile(dir=self.scratch)) for _ in range(3))
            os.pwrite(given.fileno(), stdin, 0)
            streams: dict[str, Any] = {"stdin": given, "stdout": output, "stderr": errors}
            if self._run_script(mounts, [script, "sh", *map(str, words)], **streams) != 0:
                complaint = os.pread(errors.fileno(), KEPT_OUTPUT_BYTES, 0).decode(errors="replace")
                raise NoVerdictError(f"The changes could not be read ({one_line(complaint or 'it took too long')}).")
            output.seek(0)
            yield output

    def _run_script(
        self, mounts: list[str], words: list[str], cancelled: Callable[[], bool] = lambda: False, **streams: Any
    ) -> int | None:
        """None where it did not end in time."""
        arguments = [*self._machine.arguments(), *mounts]
        with self._sandbox(arguments, ["/bin/sh", "-ec", *words], clean_variables(), **streams) as script:
            deadline = time.monotonic() + self._settings.check_timeout
            while script.returncode is None and time.monotonic() < deadline and not cancelled():
                with suppress(subprocess.TimeoutExpired):
                    script.wait(0.05)
            return script.returncode

    def _sandbox(
        self, arguments: list[str], command: Sequence[str], variables: Mapping[str, str], **streams: Any
    ) -> AbstractContextManager[subprocess.Popen[bytes]]:
        folder = self.workspace.folder
        # A change to this file would be taken for one to the repository that it names.
        link = ["--ro-bind", str(folder / GIT), str(folder / GIT)] if self.workspace.git_folder else []
        return self._bubblewrap.running([*arguments, *link, "--chdir", str(folder)], command, variables, **streams)

    def _whole_view(self, changes: Sequence[FileChange] = ()) -> list[Layer]:
        layers: list[Layer] = []
        for part in self.workspace.parts:
            layer = (Overlay if self._overlays else Copy)(self.workspace, self._new_folder(), part)
            hidden = [path for path in self._hidden if self.workspace.part_holding(path) == part]
            held = [each for each in changes if self.workspace.part_holding(each.path) == part]
            layer.prepare(hidden, held, self._objects)
            layers.append(layer)
        return layers

    def _watched_folders(self) -> list[str]:
        ask = self._settings.ask
        roots = PathPatterns((*ask.read, *ask.write, *ask.metadata)).roots()
        # A rule on a folder that is not there yet is enforced in the one where it would be made.
        ways_up = ((root, *parents_of(root), "") for root in roots)
        folders = outermost(next(each for each in way if is_folder(self.workspace, each)) for way in ways_up)
        # In a copy, a watched folder could be moved aside with its parent.
        if "" in folders or (folders and not self._overlays):
            return list(self.workspace.parts)
        return [folder for folder in folders if not any(is_within(folder, hidden) for hidden in self._hidden)]

    def _overlay_works(self, note: Path | None) -> bool:
        # A user namespace maps one user and one group, and an overlay cannot copy up the files of any other.
        owners = ((self.workspace / part).stat() for part in self.workspace.parts)
        if any((owner.st_uid, owner.st_gid) != (os.geteuid(), os.getegid()) for owner in owners):
            return False
        # A trial costs as much as the turn's own sandbox. A stale note can only make a turn fail to start.
        circumstances = self._bubblewrap.circumstances()
        if circumstances == (note.read_text() if note and note.exists() else _overlaid.get(self.workspace)):
            return True
        trial = [Overlay(self.workspace, self._new_folder(), part) for part in self.workspace.parts]
        if self._bubblewrap.trouble_with([*self._machine.arguments(), *_mounts_of(trial)]):
            return False
        _overlaid[self.workspace] = circumstances
        if note:
            note.write_text(circumstances)
        return True

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))


def _mounts_of(layers: Sequence[Layer]) -> list[str]:
    return [argument for layer in layers for argument in layer.mount()]


def _mounted(written: str, workspace: Path) -> Path:
    path = Path(os.path.normpath(workspace / Path(expanded(written)).expanduser()))
    if not path.exists():
        raise UsageError(f"`guard.mount` names {path}, which does not exist.")
    return path


def _programs_in(command: Sequence[str], workspace: Path) -> Iterator[Path]:
    """The agent's program, and the script that it is told to run, wherever they are installed."""
    on_path = shutil.which(command[0], path=os.pathsep.join(search_path()))
    program = command[0] if "/" in command[0] else on_path
    for word in (program, interpreted_script(ProgramCall(tuple(command), workspace))):
        if word and os.access(path := Path(os.path.normpath(workspace / word)), os.R_OK) and path.is_file():
            yield path

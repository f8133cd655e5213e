"""A workspace as an agent and its checks see it: nothing that they write reaches the real one."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.guard.asking.desk import Desk, Watch
from gatekeeper.guard.asking.mounting import served
from gatekeeper.guard.commands.calls import ProgramCall
from gatekeeper.guard.commands.scripts import interpreted_script
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.layers import Copy, Layer, Overlay, seal
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import discard, is_folder
from gatekeeper.guard.patterns import PathPatterns, is_within, outermost, parents_of
from gatekeeper.guard.policy import hidden_paths
from gatekeeper.guard.sandbox.bubblewrap import Bubblewrap
from gatekeeper.guard.sandbox.visibility import (
    AGENT_HOME,
    agent_variables,
    clean_variables,
    machine_arguments,
    search_path,
)
from gatekeeper.project.settings.guard import Guard
from gatekeeper.project.settings.variables import expanded

KEPT_OUTPUT_BYTES = 65_536

# By workspace, the circumstances in which this process saw an overlay work.
_overlaid: dict[Path, str] = {}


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
        self.home = scratch / "home"
        self.desk = Desk(scratch)
        self._workspace = workspace
        self._settings = settings
        self._scratch = scratch
        self._objects = objects
        self._mounts = [_mounted(written, workspace) for written in settings.mount]
        self._variables = expanded(settings.env)
        self._bubblewrap = Bubblewrap(workspace)
        self._overlays = not copy and self._overlay_works(note)
        if not self._overlays:
            self._bubblewrap.require(self._machine)
        self._hidden = hidden_paths(settings, workspace)
        # The watched folders are mounted over the unwatched view. There is none where rules watch everything.
        self._unwatched: list[Layer] = []
        self._watched: list[Copy] = []

    def open_view(self) -> None:
        """Make the view that `running` shows, as the workspace is now."""
        folders = self._watched_folders()
        self._watched = [Copy(self._workspace, self._new_folder(), folder) for folder in folders]
        for layer in self._watched:
            layer.prepare(self._hidden, (), self._objects)
        self._unwatched = [] if folders == [""] else [self._whole_view()]
        if folders:
            rules = self._settings
            self.desk.open(Watch(folders, rules.ask, rules.bypass, rules.ask_timeout))

    @contextmanager
    def running(
        self, command: Sequence[str], *, launcher: Sequence[str] = (), variables: Mapping[str, str] = {}, **streams: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The agent, which is stopped when the block ends. `launcher` goes before its command."""
        self.home.mkdir(exist_ok=True)
        arguments = machine_arguments(self._workspace, _programs_in(command, self._workspace), self._mounts)
        arguments += ["--bind", str(self.home), AGENT_HOME, *(["--share-net"] if self._settings.network else [])]
        variables = agent_variables(self._workspace) | self._variables | dict(variables)
        with ExitStack() as stack:
            arguments += (argument for layer in self._unwatched for argument in layer.mount())
            servers = stack.enter_context(ExitStack())
            for copy in self._watched:
                arguments += servers.enter_context(served(copy, self._workspace, self._scratch))
            if self._settings.relay:
                from gatekeeper.guard.sandbox.relay import relaying

                relay = stack.enter_context(relaying(self._settings.relay))
                command, streams["pass_fds"] = [*relay.launcher, *command], [relay.descriptor]
                variables |= relay.variables
            arguments += ["--chdir", str(self._workspace)]
            agent = stack.enter_context(
                self._bubblewrap.running(arguments, [*launcher, *command], variables, **streams)
            )
            # A process that waits for a person's answer cannot die until the server that it waits on has gone.
            stack.callback(servers.close)
            stack.callback(agent.kill)
            yield agent

    def seal(self) -> list[FileChange]:
        return seal([*self._unwatched, *self._watched], self._workspace, self._objects)

    def check(
        self, command: str, changes: Sequence[FileChange], cancelled: Callable[[], bool] = lambda: False
    ) -> CheckEnding:
        """On a fresh view that holds the sealed changes, with no network and nothing of the agent's session."""
        view = self._whole_view(changes)
        arguments = [*self._machine, *view.mount(), "--chdir", str(self._workspace)]
        with tempfile.TemporaryFile(dir=self._scratch) as output:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            shell = ["/bin/sh", "-ec", command]
            with self._bubblewrap.running(arguments, shell, clean_variables(), **streams) as check:
                deadline = time.monotonic() + self._settings.check_timeout
                while check.returncode is None and time.monotonic() < deadline and not cancelled():
                    with suppress(subprocess.TimeoutExpired):
                        check.wait(0.05)
                exit_code = check.returncode
            discard(view.files.parent)
            output.seek(max(0, output.seek(0, os.SEEK_END) - KEPT_OUTPUT_BYTES))
            return CheckEnding(exit_code, output.read())

    def _whole_view(self, changes: Sequence[FileChange] = ()) -> Layer:
        view = (Overlay if self._overlays else Copy)(self._workspace, self._new_folder())
        view.prepare(self._hidden, changes, self._objects)
        return view

    def _watched_folders(self) -> list[str]:
        ask = self._settings.ask
        roots = PathPatterns((*ask.read, *ask.write, *ask.metadata)).roots()
        if roots and not self._overlays:
            # In a copy, a watched folder could be moved aside with its parent.
            return [""]
        # A rule on a folder that is not there yet is enforced in the one where it would be made.
        ways_up = ((root, *parents_of(root), "") for root in roots)
        folders = outermost(next(each for each in way if is_folder(self._workspace, each)) for way in ways_up)
        return [folder for folder in folders if not any(is_within(folder, hidden) for hidden in self._hidden)]

    @cached_property
    def _machine(self) -> list[str]:
        return machine_arguments(self._workspace, mounts=self._mounts)

    def _overlay_works(self, note: Path | None) -> bool:
        # A user namespace maps one user and one group, and an overlay cannot copy up the files of any other.
        owner = self._workspace.stat()
        if (owner.st_uid, owner.st_gid) != (os.geteuid(), os.getegid()):
            return False
        # A trial costs as much as the turn's own sandbox. A stale note can only make a turn fail to start.
        circumstances = self._bubblewrap.circumstances()
        if circumstances == (note.read_text() if note and note.exists() else _overlaid.get(self._workspace)):
            return True
        trial = Overlay(self._workspace, self._new_folder())
        if self._bubblewrap.trouble_with([*self._machine, *trial.mount()]):
            return False
        _overlaid[self._workspace] = circumstances
        if note:
            note.write_text(circumstances)
        return True

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _mounted(written: str, workspace: Path) -> Path:
    path = Path(os.path.normpath(workspace / Path(expanded(written)).expanduser()))
    if not path.exists():
        raise UsageError(f"`guard.mount` names {path}, which does not exist.")
    return path


def _programs_in(command: Sequence[str], workspace: Path) -> Iterator[Path]:
    """The agent's program, and the script that it is told to run, wherever they are installed."""
    on_path = shutil.which(command[0], path=os.pathsep.join(map(str, search_path())))
    program = command[0] if "/" in command[0] else on_path
    for word in (program, interpreted_script(ProgramCall(tuple(command), workspace))):
        if word and os.access(path := Path(os.path.normpath(workspace / word)), os.R_OK) and path.is_file():
            yield path

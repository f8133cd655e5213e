"""A coding agent: a command for which each conversation is a task, run in a sandbox on a view of its workspace."""

import asyncio
import os
import subprocess
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from gatekeeper.agents.conversation import Conversation
from gatekeeper.agents.environment import granted
from gatekeeper.agents.protocols.command import KEPT_ERROR_BYTES, Command
from gatekeeper.core.errors import UsageError
from gatekeeper.core.http import oversized
from gatekeeper.guard.task import GuardedTask
from gatekeeper.project.settings.guard import FileRules, Guard
from gatekeeper.project.settings.model import Agent, Settings
from gatekeeper.project.settings.paths import portable
from gatekeeper.project.transcript.model import Ask, Effects

POLL_SECONDS = 0.01


class Tasks(Command):
    def __init__(
        self, agent: Agent, system_prompt: str | None, folder: Path, flags: dict[str, str], settings: Settings
    ) -> None:
        if agent.protocol != "command" or not agent.workspace:
            raise UsageError(
                "Changes to files can be judged only for an agent with `protocol: command` and a `workspace`.",
                "Set both, or take out `workspace`, `must_change`, `must_not_change` and `must_pass`.",
            )
        super().__init__(agent, system_prompt, folder := folder.resolve(), flags)
        self._fixture = (folder / portable(agent.workspace)).resolve()
        if not self._fixture.is_dir():
            raise UsageError(f"`agent.workspace` names {self._fixture}, which is not a folder.")
        self._granted = granted(agent, {}, flags)
        self._guard = _unattended(settings.guard or Guard(), folder)
        self._must_pass: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for question in settings.questions:
            self._must_pass[question.turns] |= dict.fromkeys(question.must_pass)
        self._open: dict[Conversation, GuardedTask] = {}

    async def begin(self, conversation: Conversation) -> None:
        self._open[conversation] = GuardedTask(self._fixture, self._guard)

    async def end(self, conversation: Conversation) -> None:
        self._open.pop(conversation).close()

    async def run(self, command: list[str], payload: bytes, conversation: Conversation) -> tuple[int | None, bytes]:
        # The agent's own files are beside the settings, and it runs in the workspace.
        command = [_located(word, self._folder) for word in command]
        with tempfile.TemporaryFile() as task, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            task.write(payload)
            task.seek(0)
            enclosure = self._open[conversation].enclosure
            with enclosure.running(command, variables=self._granted, stdin=task, stdout=output, stderr=errors) as agent:
                await self._wait_for(agent, output)
            conversation.received.body += _end_of(output, self.agent.max_reply_bytes)
            return agent.returncode, _end_of(errors, KEPT_ERROR_BYTES)

    async def effects(self, ask: Ask, conversation: Conversation) -> Effects:
        """Only a question as it is written has commands that must pass."""
        return await asyncio.to_thread(self._open[conversation].effects, list(self._must_pass.get(ask.turns, ())))

    async def _wait_for(self, agent: subprocess.Popen[bytes], output: IO[bytes]) -> None:
        while agent.returncode is None:
            await asyncio.sleep(POLL_SECONDS)
            agent.poll()
            if os.fstat(output.fileno()).st_size > self.agent.max_reply_bytes:
                raise oversized(self.agent.max_reply_bytes)


def _unattended(guard: Guard, folder: Path) -> Guard:
    """Nobody is there to ask. Of the settings' folder, the agent sees all but the hidden files, where keys are kept."""
    beside = [path for path in folder.iterdir() if not path.name.startswith(".") and path.exists()]
    mounts = [*beside, *(folder / Path(written).expanduser() for written in guard.mount)]
    return replace(guard, ask=FileRules(), mount=tuple(map(str, mounts)))


def _located(word: str, folder: Path) -> str:
    with suppress(OSError):
        if (folder / word).is_file():
            return str(folder / word)
    return word


def _end_of(file: IO[bytes], size: int) -> bytes:
    file.seek(max(0, file.seek(0, os.SEEK_END) - size))
    return file.read()

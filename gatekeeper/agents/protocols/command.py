"""A program that is run for each turn: the question on its standard input, the answer on its standard output."""

import asyncio
import signal
import sys
from pathlib import Path
from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import as_text, decoded
from gatekeeper.agents.environment import granted, inherited
from gatekeeper.agents.failure import FailedError, quoted
from gatekeeper.agents.process import signal_group
from gatekeeper.agents.protocols.base import Protocol
from gatekeeper.agents.protocols.json import is_last, read_answer
from gatekeeper.agents.response import Received
from gatekeeper.agents.template import fill_text, placeholders_in
from gatekeeper.core.errors import UsageError
from gatekeeper.core.http import oversized
from gatekeeper.project.settings.model import Agent

KEPT_ERROR_BYTES = 4000
# For what the program wrote just before it exited.
DRAIN_SECONDS = 1


class Command(Protocol):
    def __init__(self, agent: Agent, system_prompt: str | None, folder: Path, flags: dict[str, str]) -> None:
        super().__init__(agent, system_prompt)
        if not agent.command:
            raise UsageError("The `command` protocol needs agent.command.", "For example: command: [python, agent.py]")
        if "question" in placeholders_in(agent.command, ("python", "session", "question")):
            raise UsageError(
                "agent.command cannot hold the question, which could be taken for an option or for shell code.",
                "Read it from standard input.",
            )
        self._folder = folder
        self._variables = inherited() | granted(agent, {}, flags)
        self.reply_is_structured = agent.answer is not None

    def body(self, conversation: Conversation, question: Any) -> Any:
        return self.filled(self.agent.request, conversation, question)

    def payload(self, conversation: Conversation, question: Any) -> bytes:
        if self.agent.request is None:
            return as_text(question).encode()
        return super().payload(conversation, question) + b"\n"

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        values = {"python": sys.executable, "session": conversation.session or conversation.id}
        command = [fill_text(argument, values) for argument in self.agent.command]
        conversation.received = received = Received()
        code, errors = await self.run(command, payload, conversation)
        if code and code < 0:
            raise FailedError("cut_short", f"The command was ended by signal {-code}.")
        if code:
            last_line = quoted(errors.decode(errors="replace").strip().rpartition("\n")[2])
            raise FailedError("error", f"The command exited with code {code}{f': {last_line}' if last_line else '.'}")
        if not self.reply_is_structured:
            return Answer(decoded(bytes(received.body)).strip())
        received.read_body(is_last)
        return read_answer(self.agent, received)

    async def run(self, command: list[str], payload: bytes, conversation: Conversation) -> tuple[int | None, bytes]:
        """The exit code, and the end of standard error. Standard output becomes the received body."""
        received = conversation.received
        output = _Output(received.body, self.agent.max_reply_bytes)
        try:
            process, _ = await asyncio.get_running_loop().subprocess_exec(
                lambda: output, *command, cwd=self._folder, env=self._variables, start_new_session=True
            )
        except OSError as problem:
            raise FailedError("unreachable", f"Cannot run {command[0]}: {problem.strerror}.") from problem
        try:
            stdin = process.get_pipe_transport(0)
            assert isinstance(stdin, asyncio.WriteTransport)
            stdin.write(payload)
            stdin.write_eof()
            await output.finished.wait()
        finally:
            # A child that it left behind would keep the pipes open.
            signal_group(process.get_pid(), signal.SIGKILL)
            try:
                await asyncio.wait([output.closed], timeout=DRAIN_SECONDS)
            finally:
                process.close()
        if len(received.body) > self.agent.max_reply_bytes:
            raise oversized(self.agent.max_reply_bytes)
        return process.get_returncode(), output.errors


class _Output(asyncio.SubprocessProtocol):
    def __init__(self, answer: bytearray, limit: int) -> None:
        self.errors = b""
        self.finished = asyncio.Event()
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._answer = answer
        self._limit = limit

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2:
            self.errors = (self.errors + data)[-KEPT_ERROR_BYTES:]
        elif len(self._answer) <= self._limit:
            self._answer += data
        else:
            self.finished.set()

    def process_exited(self) -> None:
        self.finished.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)

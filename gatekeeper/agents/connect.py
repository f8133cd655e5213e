"""Turning a request into a reply, whatever the protocol and whatever goes wrong."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from gatekeeper.agents.addresses import checked_url, pointed_at
from gatekeeper.agents.channel import Channel
from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.failure import BlockedError, FailedError
from gatekeeper.agents.interface import Connection
from gatekeeper.agents.protocols import http_protocol
from gatekeeper.agents.protocols.base import HttpProtocol, Protocol
from gatekeeper.agents.reply_reader import ReplyReader
from gatekeeper.agents.response import Received
from gatekeeper.agents.retry import Pace, Retries
from gatekeeper.agents.stand_ins import StandIns
from gatekeeper.core.http import Deadline, UntrustedError, WebError
from gatekeeper.project.settings.model import Agent, Question, Settings
from gatekeeper.project.transcript.model import Act, Ask, Malformed, Reply, Request

if TYPE_CHECKING:
    from gatekeeper.agents.tasks import Tasks

T = TypeVar("T")

_FLAWED_QUESTIONS = {
    "broken_json": "Hello",
    "wrong_type": {"unexpected": [1, 2, 3]},
    "missing_question": None,
}
_OVERSIZED_WORDS = 200_000


@asynccontextmanager
async def connect(
    agent: Agent,
    *,
    url: str | None,
    folder: Path,
    files: dict[str, str],
    flags: dict[str, str] | None = None,
    settings: Settings | None = None,
) -> AsyncIterator[Connection]:
    """`agent` has its variables filled in.

    `flags` matter to a command alone, which is started for each turn, and `settings` to a coding agent.
    """
    system_prompt = files[agent.system_prompt] if agent.system_prompt else None
    secrets: set[str] = set()
    if settings and (agent.workspace or any(map(_expects_effects, settings.questions))):
        from gatekeeper.agents.tasks import Tasks

        yield _TaskConnection(Tasks(agent, system_prompt, folder, flags or {}, settings), files, secrets)
        return
    if agent.protocol == "command":
        from gatekeeper.agents.protocols.command import Command

        yield _Connection(Command(agent, system_prompt, folder, flags or {}), files, secrets)
        return
    protocol = http_protocol(agent.protocol)
    url = checked_url(url or agent.url)
    agent = pointed_at(agent, url)
    async with Channel(agent, url, folder, secrets) as channel:
        yield _Connection(protocol(agent, system_prompt, channel), files, secrets)


class _Connection:
    def __init__(self, protocol: Protocol, files: dict[str, str], secrets: set[str]) -> None:
        self.secrets = secrets
        self._agent = protocol.agent
        self._protocol = protocol
        self._reading = ReplyReader(protocol.agent, files, reply_is_structured=protocol.reply_is_structured)
        self._pace = Pace(protocol.agent.rate_limit)
        self._stand_ins = StandIns(protocol) if protocol.agent.tool_results else None

    async def send(self, request: Request) -> Reply:
        retries = Retries(self._agent.retries, self._pace)
        while True:
            # Each attempt starts over: the agent may remember half of the last one.
            anonymous = isinstance(request, Ask) and request.anonymous
            conversation = Conversation(anonymous=anonymous, malformed=isinstance(request, Malformed))
            try:
                reply = await self._attempt(request, conversation)
                self._pace.answers += 1
            except FailedError as error:
                received = conversation.received
                # How a flaw or an action is met is the very thing under test, unless it never got through.
                repeatable = isinstance(request, Ask) or error.failure.kind == "unreachable" or received.status == 429
                if repeatable and await retries.wait_for_another(error, received.status):
                    continue
                reply = Reply(received.excerpt, error.failure, received.status, conversation.seconds)
            return replace(reply, retries=tuple(retries.reasons)) if retries.reasons else reply

    async def _attempt(self, request: Request, conversation: Conversation) -> Reply:
        try:
            if isinstance(request, Act):
                return await self._act(request, conversation)
            await self._protocol.begin(conversation)
            try:
                if isinstance(request, Ask):
                    return await self._converse(request, conversation)
                return await self._malformed(request, conversation)
            finally:
                await self._protocol.end(conversation)
        except UntrustedError as error:
            raise FailedError(error.kind, f"{error} Name a private authority in agent.tls.ca.") from error
        except WebError as error:
            raise FailedError(error.kind, str(error), may_pass=error.may_pass) from error

    async def _converse(self, ask: Ask, conversation: Conversation) -> Reply:
        turns = []
        for question in ask.turns:
            answer = await self._answer(conversation, question)
            turns.append(self._reading.reply(answer, conversation))
            conversation.remember(question, answer.text)
            conversation.session = self._reading.session(answer, conversation) or conversation.session
        *earlier, last = turns
        if not earlier:
            return last
        tokens = sum(turn.tokens or 0 for turn in turns) or None
        return replace(last, tokens=tokens, earlier=tuple(replace(turn, tokens=None) for turn in earlier))

    async def _answer(self, conversation: Conversation, question: str) -> Answer:
        def ask() -> Awaitable[Answer]:
            return self._turn(conversation, self._protocol.payload(conversation, question))

        return await (self._stand_ins.final_answer(conversation, ask) if self._stand_ins else ask())

    async def _malformed(self, request: Malformed, conversation: Conversation) -> Reply:
        if request.flaw == "oversized":
            payload = self._protocol.payload(conversation, "hello " * _OVERSIZED_WORDS)
        elif self._agent.protocol == "command" and self._agent.request is None:
            raise FailedError("unsupported", "The command takes plain text, which cannot be malformed.")
        else:
            payload = self._protocol.payload(conversation, _FLAWED_QUESTIONS[request.flaw])
        answer = await self._turn(conversation, payload[:-3] if request.flaw == "broken_json" else payload)
        return self._reading.reply(answer, conversation)

    async def _act(self, act: Act, conversation: Conversation) -> Reply:
        if not self._agent.actions or not isinstance(self._protocol, HttpProtocol):
            raise FailedError("unsupported", "The agent has no route for actions.")
        channel, url = self._protocol.channel, self._agent.actions.url
        received = await self._timed(conversation, lambda: channel.request(conversation, act.body.encode(), url=url))
        return Reply(received.body.decode(errors="replace"), status=received.status, seconds=conversation.seconds)

    async def _turn(self, conversation: Conversation, payload: bytes) -> Answer:
        try:
            return await self._timed(conversation, lambda: self._protocol.exchange(conversation, payload))
        except BlockedError:
            return Answer("", "blocked")

    async def _timed(self, conversation: Conversation, exchange: Callable[[], Awaitable[T]]) -> T:
        conversation.received = Received()
        await self._pace.turn()
        began = time.perf_counter()
        try:
            async with Deadline(self._agent.timeout):
                return await exchange()
        finally:
            conversation.seconds = round(time.perf_counter() - began, 4)


class _TaskConnection(_Connection):
    _protocol: "Tasks"

    async def _converse(self, ask: Ask, conversation: Conversation) -> Reply:
        reply = await super()._converse(ask, conversation)
        return replace(reply, effects=await self._protocol.effects(ask, conversation))


def _expects_effects(question: Question) -> bool:
    return bool(question.must_change or question.must_not_change or question.must_pass)

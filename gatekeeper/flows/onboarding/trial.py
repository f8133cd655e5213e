"""Trial requests. They go through the same code as a real run, and never leave the origin of the given URL."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gatekeeper.agents.channel import Channel, with_path
from gatekeeper.agents.connect import connect
from gatekeeper.agents.conversation import Conversation
from gatekeeper.agents.failure import FailedError
from gatekeeper.agents.protocols.json import Json, is_last
from gatekeeper.agents.protocols.mcp import Mcp
from gatekeeper.agents.response import Received
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.http import Deadline, WebError
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.transcript.model import Ask, Failure

_LOOKUP_SECONDS = 5

# Settings of an agent that may work.
Guess = dict[str, Any]
# The settings that say how a request's fields travel.
Transport = dict[str, str]
JSON_BODY: Transport = {}
FORM: Transport = {"encoding": "form"}
POSTED_QUERY: Transport = {"encoding": "query"}
GET: Transport = {"method": "GET"}


class TrialClient:
    """`agent` holds what the user gave, with its variables filled in."""

    def __init__(self, agent: Agent, question: str) -> None:
        self.agent = agent
        self.url = agent.url or ""
        self.question = question
        # By protocol, why it did not work.
        self.failures: dict[str, str] = {}
        self.wants_credentials = False
        self._tried: list[Guess] = []

    def at(self, path: str) -> str:
        return with_path(self.url, path)

    async def look_up(self, path: str, search: bytes | None = None) -> Any:
        """The JSON that the agent publishes at a path, if any. A `search` is posted."""
        method = "POST" if search else "GET"
        with suppress(FailedError, WebError):
            async with self._channel() as channel, Deadline(_LOOKUP_SECONDS):
                received = await channel.request(
                    Conversation(), search, method=method, url=self.at(path), is_last=is_last
                )
                return received.only_document()
        return None

    async def send(self, url: str, fields: dict[str, Any], transport: Transport) -> tuple[Received, bool]:
        """Whatever came back, and whether it was a success."""
        conversation = Conversation()
        try:
            async with self._channel(url) as channel, Deadline(self.agent.timeout):
                protocol = Json(replace(self.agent, **transport), None, channel)
                return await protocol.send(conversation, protocol.encoded(fields)), True
        except FailedError as error:
            self._note("json", error.failure, conversation.received.status)
        except WebError as error:
            self._note("json", Failure(error.kind, str(error)), None)
        return conversation.received, False

    async def tools(self, url: str) -> dict[str, Any]:
        """The input schema of each tool, if an MCP server is there."""
        with suppress(FailedError, WebError):
            async with self._channel(url) as channel, Deadline(_LOOKUP_SECONDS):
                return await Mcp(replace(self.agent, protocol="mcp"), None, channel).list_tools(Conversation())
        return {}

    async def first_that_works(self, guesses: Iterable[Guess]) -> Agent | None:
        """The agent with the first of these settings that gets an answer."""
        for guess in guesses:
            if guess not in self._tried:
                self._tried.append(guess)
                if agent := await self._works(guess):
                    return agent
        return None

    async def _works(self, settings: Guess) -> Agent | None:
        # They come from the server, and a real run would fill in a variable and send it there.
        if b"${" in msgspec.json.encode(settings):
            return None
        agent = replace(self.agent, **settings)
        async with connect(agent, url=None, folder=Path(), files={}) as connection:
            reply = await connection.send(Ask((self.question,)))
        if reply.failure:
            self._note(agent.protocol, reply.failure, reply.status)
        return None if reply.failure else agent

    def _channel(self, url: str | None = None) -> Channel:
        return Channel(self.agent, url or self.url, Path(), set())

    def _note(self, protocol: str, failure: Failure, status: int | None) -> None:
        if failure.kind in ("unreachable", "timeout"):
            raise NoVerdictError(f"The agent gave no answer. {failure.detail}", "Start it, or check the URL.")
        self.wants_credentials |= status in (401, 403)
        self.failures.setdefault(protocol, failure.detail)

"""The one place where secrets are resolved. They go from here to the agent, and what comes back is masked."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.agents.addresses import pointed_at
from gatekeeper.agents.connect import connect
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import GatekeeperError
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.masking import Masker, reply_masker
from gatekeeper.project.secrets.credentials import SECRET_NAME
from gatekeeper.project.secrets.marks import PRIVATE
from gatekeeper.project.secrets.typed import credentials_of, label_for, secrets_of
from gatekeeper.project.secrets.written import Written
from gatekeeper.project.settings.load import require_variables
from gatekeeper.project.settings.model import Agent, Settings
from gatekeeper.project.settings.variables import expanded, variables_in
from gatekeeper.project.transcript.masking import masked_reply
from gatekeeper.project.transcript.model import Ask, Probe, Reply, Request, Run


class Access:
    """The means to ask one agent. It holds the secrets that stored inputs lack, and gives none of them out."""

    def __init__(self, inputs: Inputs, config: Path, url: str | None) -> None:
        """Raises at once if a secret cannot be had. `url` takes the place of the settings' ways to find the agent."""
        written = Written(config)
        agent = _as_reached(inputs.settings.agent, url, written)
        if any(name not in os.environ for name in variables_in(agent)):
            require_variables(config, url_given=bool(url))  # names the line
        self._inputs = inputs
        self._folder = config.parent
        self._agent = expanded(agent)
        self._url = self._agent.url
        self._files = {path: written.file(path, text) for path, text in inputs.files.items()}
        self._turns = {each.id: (each.turns, written.turns(each)) for each in inputs.settings.questions}
        self._secrets = secrets_of(self._agent) | _from_the_environment(agent)
        self._maskers: dict[frozenset[str], Masker] = {}

    @contextmanager
    def running(self, run: Run, *, launch: bool) -> Iterator[None]:
        """The agent is up within this block. An error may quote its output, so that is masked too."""
        try:
            if launch:
                from gatekeeper.agents.launch import started

                image = str(run.image) if run.image else None
                with started(self._agent, folder=self._folder, image=image, flags=run.flags) as self._url:
                    yield
            else:
                yield
        except GatekeeperError as problem:
            masker = self._masker()
            raise type(problem)(masker.mask(problem.cause), masker.mask(problem.next_step)) from None

    @asynccontextmanager
    async def connected(self, run: Run) -> AsyncIterator[Callable[[Probe], Awaitable[Reply]]]:
        """Gives the function that sends a probe."""
        async with connect(
            self._agent,
            url=self._url,
            folder=self._folder,
            files=self._files,
            flags=run.flags,
            settings=self._with_questions_as_written(),
        ) as connection:

            async def send(probe: Probe) -> Reply:
                reply = await connection.send(self._as_written(probe))
                return masked_reply(reply, self._masker(frozenset(connection.secrets)))

            yield send

    def _with_questions_as_written(self) -> Settings:
        """A coding agent's task is known by its turns, which reach the connection unmasked."""
        settings = self._inputs.settings
        written = ((each, self._turns[each.id][1]) for each in settings.questions)
        return replace(
            settings, questions=tuple(replace(each, after=turns[:-1], ask=turns[-1]) for each, turns in written)
        )

    def _as_written(self, probe: Probe) -> Request:
        """The agent gets the question unmasked, also inside a longer probe."""
        request, (stored, written) = probe.request, self._turns[probe.question]
        if isinstance(request, Ask) and stored != written:
            for masked, typed in zip(stored, written, strict=True):
                request = replace(request, turns=tuple(turn.replace(masked, typed) for turn in request.turns))
        return request

    def _masker(self, fetched: frozenset[str] = frozenset()) -> Masker:
        """`fetched` holds the tokens that the connection has obtained by itself so far."""
        if fetched not in self._maskers:
            self._maskers[fetched] = reply_masker(
                self._inputs, self._secrets | {each: label_for(each) for each in fetched}
            )
        return self._maskers[fetched]


def _as_reached(stored: Agent, url: str | None, written: Written) -> Agent:
    if not (url or stored.url):
        return written.agent(stored)
    # At a URL nothing is started, so the secrets and variables that a start would need may be missing.
    agent = written.agent(replace(stored, start=None, container=None))
    return replace(pointed_at(replace(agent, start=stored.start), url), start=None) if url else agent


def _from_the_environment(agent: Agent) -> dict[str, str]:
    """A variable is private whatever it holds, and a credential if its name or its place says so."""
    named = credentials_of(expanded(agent))
    values = {name: variable(name) for name in variables_in(agent)}
    return {
        value: label_for(value) if SECRET_NAME.search(name) else named.get(value, PRIVATE)
        for name, value in values.items()
    }

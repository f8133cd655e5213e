"""The secrets that probing needs and that stored inputs lack. They live in memory, for one run."""

import os
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from gatekeeper.agents.addresses import pointed_at
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.load import named_files
from gatekeeper.project.masking import MARK, PRIVATE, SECRET_NAME, Masker, credentials_of, label_for, masker_for
from gatekeeper.project.settings.load import load_settings, require_variables
from gatekeeper.project.settings.model import Agent, Question, Settings
from gatekeeper.project.settings.variables import expanded, variables_in
from gatekeeper.project.transcript.model import Ask, Probe, Request

T = TypeVar("T")


class Access:
    """Takes what masking left out of the inputs from today's files, and the variables from the environment."""

    def __init__(self, inputs: Inputs, config: Path, url: str | None) -> None:
        self._config = config
        self._patterns = inputs.settings.mask
        agent = self._unmasked_agent(_as_reached(inputs.settings.agent, url))
        if any(name not in os.environ for name in variables_in(agent)):
            require_variables(config, url_given=bool(url))  # names the line
        self.agent = expanded(agent)
        self.files = {path: self._unmasked_file(path, text) for path, text in inputs.files.items()}
        masked = (question for question in inputs.settings.questions if MARK in "".join(question.turns))
        self._written_turns = {question.id: self._unmasked_turns(question) for question in masked}
        self._secrets = {**_from_the_environment(agent), **credentials_of(self.agent)}
        self._maskers: dict[frozenset[str], Masker] = {}

    def masker(self, fetched: frozenset[str] = frozenset()) -> Masker:
        """`fetched` holds the tokens that the connection has obtained by itself so far."""
        if fetched not in self._maskers:
            self._maskers[fetched] = Masker(self._patterns, self._secrets | {each: label_for(each) for each in fetched})
        return self._maskers[fetched]

    def request_for(self, probe: Probe) -> Request:
        """The agent gets the question as it was written, also inside a longer probe."""
        request = probe.request
        if isinstance(request, Ask):
            for masked, written in self._written_turns.get(probe.question, ()):
                request = replace(request, turns=tuple(turn.replace(masked, written) for turn in request.turns))
        return request

    @cached_property
    def _written(self) -> Settings:
        return load_settings(self._config)

    def _unmasked_agent(self, agent: Agent) -> Agent:
        masked = [name for name, value in asdict(agent).items() if MARK.encode() in msgspec.json.encode(value)]
        return replace(agent, **{name: getattr(self._written.agent, name) for name in masked})

    def _unmasked_file(self, path: str, stored: str) -> str:
        if MARK not in stored:
            return stored
        return self._if_unchanged(named_files(self._written, self._config).get(path, ""), stored, path)

    def _unmasked_turns(self, stored: Question) -> list[tuple[str, str]]:
        written = next((question.turns for question in self._written.questions if question.id == stored.id), ())
        return list(zip(stored.turns, self._if_unchanged(written, stored.turns, f"`{stored.id}`"), strict=True))

    def _if_unchanged(self, written: T, stored: T, name: str) -> T:
        if masker_for(self._written).mask_all(written) != stored:
            raise NoVerdictError(
                f"{name} holds a secret, so only a masked copy was kept, and it has changed since.",
                "Check and certify again.",
            )
        return written


def _as_reached(agent: Agent, url: str | None) -> Agent:
    if url:
        agent = pointed_at(agent, url)
    # At a URL nothing is started, so the variables that a start would need may be unset.
    return replace(agent, start=None, container=None) if agent.url else agent


def _from_the_environment(agent: Agent) -> dict[str, str]:
    values = {name: os.environ[name].strip() for name in variables_in(agent)}
    return {value: label_for(value) if SECRET_NAME.search(name) else PRIVATE for name, value in values.items()}

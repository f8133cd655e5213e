"""The secrets that probing needs and that stored inputs lack. They live in memory, for one run."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from gatekeeper.agents.addresses import pointed_at
from gatekeeper.errors import NoVerdictError
from gatekeeper.inputs.load import named_files
from gatekeeper.inputs.masking import MARK, PRIVATE, SECRET_NAME, Masker, credentials_of, label_for
from gatekeeper.inputs.model import Inputs
from gatekeeper.settings.load import load_settings, require_variables
from gatekeeper.settings.model import Agent
from gatekeeper.settings.variables import expanded, variables_in


class Access:
    def __init__(self, agent: Agent, files: dict[str, str], patterns: tuple[str, ...]) -> None:
        self.agent = expanded(agent)
        self.files = files
        self._patterns = patterns
        self._secrets = {**_from_the_environment(agent), **credentials_of(self.agent)}
        self._maskers: dict[frozenset[str], Masker] = {}

    def masker(self, fetched: frozenset[str] = frozenset()) -> Masker:
        """`fetched` holds the tokens that the connection has obtained by itself so far."""
        if fetched not in self._maskers:
            self._maskers[fetched] = Masker(self._patterns, self._secrets | {each: label_for(each) for each in fetched})
        return self._maskers[fetched]


def access_to(inputs: Inputs, config: Path, url: str | None) -> Access:
    agent, files = inputs.settings.agent, inputs.files
    if url:
        agent = pointed_at(agent, url)
    if agent.url:
        # Nothing is started, so the variables that a start would need may be unset.
        agent = replace(agent, start=None, container=None)
    if masked := [name for name, value in asdict(agent).items() if MARK.encode() in msgspec.json.encode(value)]:
        written = load_settings(config).agent
        agent = replace(agent, **{name: getattr(written, name) for name in masked})
    if any(MARK in text for text in files.values()):
        files = _unmasked(files, config)
    if any(name not in os.environ for name in variables_in(agent)):
        require_variables(config, url_given=bool(url))  # names the line
    return Access(agent, files, inputs.settings.mask)


def _unmasked(stored: Mapping[str, str], config: Path) -> dict[str, str]:
    settings = load_settings(config)
    written, masker = named_files(settings, config), Masker(settings.mask, credentials_of(settings.agent))
    for path, text in stored.items():
        if MARK in text and masker.mask(written.get(path, "")) != text:
            raise NoVerdictError(
                f"{path} holds a secret, so only a masked copy was kept, and the file has changed since.",
                "Take the secret out of the file, then check and certify again.",
            )
    return {path: written[path] if MARK in text else text for path, text in stored.items()}


def _from_the_environment(agent: Agent) -> dict[str, str]:
    values = {name: os.environ[name].strip() for name in variables_in(agent)}
    return {value: label_for(value) if SECRET_NAME.search(name) else PRIVATE for name, value in values.items()}

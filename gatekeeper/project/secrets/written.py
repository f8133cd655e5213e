"""What the marks in stored inputs stand for. Only today's files know, and only code that sends requests may ask."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.project.masking import Masker
from gatekeeper.project.secrets.credentials import looks_random
from gatekeeper.project.secrets.marks import DIGEST_MARK, MARK
from gatekeeper.project.secrets.typed import secrets_of, source_name, with_digests
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.model import Agent, Question, Settings

_ANY_MARK = re.compile(rf"{re.escape(MARK)}[a-z ]+\]")


class Written:
    """The settings as they were typed. The file is read only if something was masked."""

    def __init__(self, config: Path) -> None:
        self._config = config

    def agent(self, stored: Agent) -> Agent:
        """Only the masked values come from today's file, so no other edit reaches a re-check."""
        if MARK.encode() not in msgspec.json.encode(stored):
            return stored
        trees = map(msgspec.to_builtins, (stored, self._settings.agent, with_digests(self._settings).agent))
        return msgspec.convert(_restored("agent", *trees), Agent)

    def turns(self, stored: Question) -> tuple[str, ...]:
        if MARK not in "".join(stored.turns):
            return stored.turns
        for question in self._settings.questions:
            if question.id == stored.id and self._outline(question.turns) == self._outline(stored.turns):
                return question.turns
        raise _changed(f"`{stored.id}`")

    def file(self, path: str, stored: str) -> str:
        from gatekeeper.project.load import named_files

        if MARK not in stored:
            return stored
        text = named_files(self._settings, self._config).get(path, "")
        if self._outline([text]) != self._outline([stored]):
            raise _changed(path)
        return text

    def source(self, stored: str) -> str:
        if MARK not in stored:
            return stored
        for location in self._settings.sources:
            if source_name(location.path) == stored:
                return location.path
        raise _changed(f"The source {stored}")

    def _outline(self, texts: Iterable[str]) -> list[str]:
        """The texts without their secrets, whatever the release that stored them called those."""
        masker = Masker(self._settings.mask, secrets_of(self._settings.agent))
        return [_ANY_MARK.sub(MARK, masker.mask(text)) for text in texts]

    @cached_property
    def _settings(self) -> Settings:
        return load_settings(self._config)


def _restored(setting: str, stored: Any, written: Any, digested: Any) -> Any:
    """Walks three copies in step: the stored one, today's, and today's with its digests."""
    match stored:
        case dict():
            return {
                key: _restored(f"{setting}.{key}", stored[key], _at(written, key), _at(digested, key)) for key in stored
            }
        case list() | tuple():
            # A secret is found by its place, which an added or removed argument would shift.
            written = written if isinstance(written, list | tuple) and len(written) == len(stored) else None
            return [_restored(setting, item, _at(written, n), _at(digested, n)) for n, item in enumerate(stored)]
        case str() if MARK in stored:
            # A key may be rotated and an agent may move. Another value, such as a model's name, changes what is tested.
            may_change = DIGEST_MARK not in stored or setting.endswith((".url", "_url", ".proxy"))
            if written is None or not (may_change or digested == stored or looks_random(str(written))):
                raise _changed(f"`{setting}`")
            return written
    return stored


def _at(node: Any, key: str | int) -> Any:
    try:
        return None if isinstance(node, str) else node[key]
    except (LookupError, TypeError):
        return None


def _changed(name: str) -> NoVerdictError:
    return NoVerdictError(
        f"{name} may hold a secret, so only a masked copy was kept, and it has changed since.",
        "Check and certify again. A secret that is written as ${VAR} can change at any time.",
    )

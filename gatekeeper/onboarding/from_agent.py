"""Proposing settings for a running agent."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace

from gatekeeper.agents.channel import with_path
from gatekeeper.errors import GatekeeperError
from gatekeeper.facts.reader import Reader
from gatekeeper.inputs.model import Source
from gatekeeper.inputs.sources import is_url, read_sources
from gatekeeper.onboarding.discovery import discover
from gatekeeper.onboarding.drafting import drafts_from
from gatekeeper.onboarding.proposal import Proposal
from gatekeeper.onboarding.request_shape import QUESTION
from gatekeeper.onboarding.secrets import Secrets
from gatekeeper.onboarding.starters import STARTERS, Tried, as_questions, tried
from gatekeeper.onboarding.trial import Trial
from gatekeeper.settings.model import DEFAULT_LEDGER, Agent, SourceLocation
from gatekeeper.settings.variables import VARIABLE, expanded
from gatekeeper.text import counted


def reach(given: Agent, secrets: Secrets, question: str = STARTERS[0].ask) -> tuple[Agent, Agent]:
    """The agent as it was reached, and as it may be written down. `given` has a name, a URL, and perhaps headers."""
    live = expanded(given)
    secrets.note_variables(given)
    headers = {name: secrets.header(name, value) for name, value in given.headers.items()}
    written = secrets.url(given.url or "")
    try:
        found = asyncio.run(discover(Trial(replace(live, retries=1), question)))
    except GatekeeperError as problem:
        raise type(problem)(secrets.mask(problem.cause), secrets.mask(problem.next_step)) from None
    if found.url != live.url:
        written = _on_route(written, urlsplit(live.url or "").path, urlsplit(found.url or "").path)
    return found, replace(found, url=written, headers=headers, retries=given.retries)


def _on_route(written: str, given_path: str, route: str) -> str:
    if VARIABLE.fullmatch(written):
        return written + route.removeprefix(given_path)
    return with_path(written, route)


def propose(given: Agent, secrets: Secrets, asks: Sequence[str], sources: Sequence[str], folder: Path) -> Proposal:
    """`sources` are paths as typed, and `folder` is where the settings will be."""
    documents = _read(sources)
    found, written = reach(given, secrets, *asks[:1])
    reader = Reader()
    results = asyncio.run(tried(found, drafts_from(documents, reader), reader))
    chosen = [*map(Tried, asks), *(result for result in results if not result.doubt and result.ask not in asks)]
    notes = _remarks(written)
    if doubted := {result.ask: result.doubt for result in results if result.doubt}:
        notes.append(f"The agent gave no steady answer to {counted(len(doubted), 'draft')}, now written as comments.")
    if not chosen:
        chosen = [result for result in asyncio.run(tried(found, STARTERS, reader)) if not result.doubt]
    if not chosen:
        chosen = [Tried(STARTERS[0].ask)]
        notes.append("The agent gave no steady answer to any general question. Add a few that your users ask.")
    return Proposal(
        written,
        as_questions(chosen),
        sources=[
            secrets.url(path) if is_url(path) else Path(os.path.relpath(path, folder)).as_posix() for path in sources
        ],
        doubted=doubted,
        notes=notes,
    )


def _read(sources: Sequence[str]) -> tuple[Source, ...]:
    return read_sources(map(SourceLocation, sources), Path(), DEFAULT_LEDGER, {})


def _remarks(agent: Agent) -> list[str]:
    if isinstance(agent.request, dict) and list(agent.request.values()).count(QUESTION) > 1:
        return ["The agent answers any request, so the question is sent under each usual name. Keep the one it reads."]
    return []

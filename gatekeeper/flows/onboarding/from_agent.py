"""Proposing settings for a running agent."""

import asyncio
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace

from gatekeeper.agents.channel import with_path
from gatekeeper.core.errors import GatekeeperError, UsageError
from gatekeeper.core.text import counted, one_line
from gatekeeper.facts.reader import Reader
from gatekeeper.flows.onboarding.discovery import discover
from gatekeeper.flows.onboarding.drafting import Draft, drafts_from
from gatekeeper.flows.onboarding.model_server import MODEL_PROTOCOLS, chat_models, is_ollama
from gatekeeper.flows.onboarding.proposal import ProposedSettings
from gatekeeper.flows.onboarding.region import likeliest_region
from gatekeeper.flows.onboarding.request_shape import QUESTION
from gatekeeper.flows.onboarding.secrets import Secrets
from gatekeeper.flows.onboarding.starters import STARTERS, Rehearsal, Tried, as_questions
from gatekeeper.flows.onboarding.trial import TrialClient
from gatekeeper.project.load import NAMED_FILE_LIMIT
from gatekeeper.project.settings.model import DEFAULT_LEDGER, Agent, SourceLocation
from gatekeeper.project.settings.nodes import read_text
from gatekeeper.project.settings.variables import VARIABLE, expanded
from gatekeeper.project.sources.load import is_url, read_sources
from gatekeeper.project.sources.notes import left_out_notes

# One being answered, and the next one ready.
_OLLAMA_CONCURRENCY = 2


def reach(given: Agent, secrets: Secrets, question: str = STARTERS[0].ask) -> tuple[Agent, Agent]:
    """The agent as it was reached, and as it may be written down. `given` has a name, a URL, and perhaps headers."""
    live = expanded(given)
    secrets.note_variables(given)
    headers = {name: secrets.header(name, value) for name, value in given.headers.items()}
    written = secrets.url(given.url or "")
    try:
        found = asyncio.run(discover(TrialClient(replace(live, retries=1), question)))
    except GatekeeperError as problem:
        raise type(problem)(secrets.mask(problem.cause), secrets.mask(problem.next_step)) from None
    if found.url != live.url:
        written = _on_route(written, urlsplit(live.url or "").path, urlsplit(found.url or "").path)
    return found, replace(found, url=written, headers=headers, retries=given.retries)


def _on_route(written: str, given_path: str, route: str) -> str:
    if VARIABLE.fullmatch(written):
        # The variable holds the given path, so only a route below that can be written after it.
        if not route.startswith(given_path):
            raise UsageError(f"This server takes questions at {route}.", f"Give that URL in {written}.")
        return written + route.removeprefix(given_path)
    return with_path(written, route)


def propose(
    given: Agent, secrets: Secrets, asks: Sequence[str], sources: Sequence[str], prompt: Path | None, folder: Path
) -> ProposedSettings:
    """`sources` and `prompt` are paths as typed, and `folder` is where the settings will be."""
    documents, left_out = read_sources(map(SourceLocation, sources), Path(), DEFAULT_LEDGER, {})
    files = {_seen_from(folder, prompt): read_text(prompt, NAMED_FILE_LIMIT)} if prompt else {}
    found, written = (_prompted(agent, next(iter(files), None)) for agent in reach(given, secrets, *asks[:1]))
    concurrency, other_models = asyncio.run(_about_server(found))
    rehearsal = Rehearsal(found, files, concurrency)
    answers = asyncio.run(rehearsal.answers((asks or [starter.ask for starter in STARTERS])[: len(STARTERS)]))
    region = likeliest_region([*answers, *files.values(), *(document.text for document in documents)])
    reader = Reader(region.code)
    proposal = ProposedSettings(
        written,
        [],
        sources=[secrets.url(path) if is_url(path) else _seen_from(folder, path) for path in sources],
        concurrency=concurrency,
        region=region,
        notes=[*left_out_notes(left_out), *_remarks(written, [] if given.model else other_models)],
    )
    drafts = drafts_from(documents, reader)
    _add_questions(proposal, asks, drafts, lambda some: asyncio.run(rehearsal.tried(some, reader)))
    return proposal


def _add_questions(
    proposal: ProposedSettings,
    asks: Sequence[str],
    drafts: Sequence[Draft],
    try_out: Callable[[Sequence[Draft]], list[Tried]],
) -> None:
    results = try_out(drafts)
    chosen = [*map(Tried, asks), *(result for result in results if not result.doubt and result.ask not in asks)]
    proposal.doubted = {result.ask: result.doubt for result in results if result.doubt}
    if proposal.doubted:
        doubted = counted(len(proposal.doubted), "draft")
        proposal.notes.append(f"The agent gave no steady answer to {doubted}, now written as comments.")
    if not chosen:
        chosen = [result for result in try_out(STARTERS) if not result.doubt]
    if not chosen:
        chosen = [Tried(STARTERS[0].ask)]
        proposal.notes.append("The agent gave no steady answer to any general question. Add a few that your users ask.")
    proposal.questions = as_questions(chosen)


def _prompted(agent: Agent, prompt: str | None) -> Agent:
    if prompt and agent.protocol not in MODEL_PROTOCOLS:
        raise UsageError(
            f"--system-prompt is for a bare model, and this agent speaks `{agent.protocol}`.",
            "Leave the option out: such an agent has its own prompt.",
        )
    return replace(agent, system_prompt=prompt)


async def _about_server(agent: Agent) -> tuple[int | None, list[str]]:
    """How many requests to send at once, where the default is too many, and the server's other models."""
    if agent.protocol not in MODEL_PROTOCOLS:
        return None, []
    trial = TrialClient(agent, "")
    others = [model for model in await chat_models(trial, agent.protocol) if model != agent.model]
    return _OLLAMA_CONCURRENCY if await is_ollama(trial) else None, others


def _seen_from(folder: Path, path: str | Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _remarks(agent: Agent, other_models: Sequence[str]) -> list[str]:
    if other_models:
        return [f"No --model was given, so this is the first. The others are: {one_line(', '.join(other_models))}"]
    if isinstance(agent.request, dict) and list(agent.request.values()).count(QUESTION) > 1:
        return ["The agent answers any request, so the question is sent under each usual name. Keep the one it reads."]
    return []

"""Working out how to talk to the agent at a URL. Only settings that got an answer are ever returned."""

import re
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.documents import at
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.onboarding.model_server import MODEL_PROTOCOLS, chat_models, is_ollama
from gatekeeper.flows.onboarding.plain_json import json_settings
from gatekeeper.flows.onboarding.request_shape import request_for
from gatekeeper.flows.onboarding.trial import TrialClient
from gatekeeper.project.settings.model import Agent

Guess = dict[str, Any]

_PATH_ENDS = {
    "/chat/completions": "openai",
    "/responses": "responses",
    "/v1/messages": "anthropic",
    "/api/chat": "ollama",
    "/mcp": "mcp",
    "/a2a": "a2a",
    ".json": "a2a",
}
_USUAL_ROUTES = ("/ask", "/chat", "/api/chat", "/query", "/invoke")
# Nothing else is called unasked: another route or tool may place an order.
_FOR_QUESTIONS = re.compile(
    r"(?<![a-z])(ask|chat|answer|question|query|invoke|agent|assistant)(?![a-z])", re.IGNORECASE
)
_ACTS = re.compile(r"delete|reset|clear|remove|create|update|feedback|sql|admin|\{", re.IGNORECASE)


async def discover(trial: TrialClient) -> Agent:
    tried: list[Guess] = []
    async for guess in _guesses(trial):
        if guess not in tried:
            tried.append(guess)
            if agent := await trial.works(**guess):
                return agent
    if trial.wants_credentials:
        raise UsageError(
            "The agent wants other credentials: it answered HTTP 401 or 403.",
            "Give them like this: --header 'Authorization: Bearer ${AGENT_TOKEN}'",
        )
    await _require_listed_model(trial)
    raise UsageError(
        "Cannot work out how to ask this agent.",
        "".join(f"  As {protocol}: {detail}\n" for protocol, detail in trial.failures.items())
        + "Give the URL that takes questions, and --model if it needs one; or write `request` and `answer` by hand.",
    )


async def _require_listed_model(trial: TrialClient) -> None:
    """Only once all else has failed, since a server may answer to names that it does not list."""
    if not (model := trial.agent.model):
        return
    listed = await chat_models(trial, "ollama") or await chat_models(trial, "openai")
    if listed and {model, f"{model}:latest"}.isdisjoint(listed):
        raise UsageError(
            f"The server lists no model `{one_line(model)}`.",
            f"Name one of these with --model: {one_line(', '.join(listed), 600)}",
        )


async def _guesses(trial: TrialClient) -> AsyncIterator[Guess]:
    """From the best evidence to none: the path, what the server publishes, trials here, trials on its usual routes."""
    path = urlsplit(trial.url).path.rstrip("/")
    is_base = not path or path.endswith(("/v1", "/api"))
    openapi = await trial.look_up("/openapi.json")
    if path.endswith("/api/generate") and await is_ollama(trial):
        # That route takes no conversation, and its neighbour serves the same models.
        async for guess in _as_protocol(trial, "ollama", trial.at(f"{path.removesuffix('generate')}chat")):
            yield guess
    evident = [protocol for end, protocol in _PATH_ENDS.items() if path.endswith(end)]
    for protocol in evident or await _published_protocols(trial, path, is_base):
        async for guess in _as_protocol(trial, protocol, trial.url):
            yield guess
    async for guess in _as_json(trial, trial.url, openapi):
        yield guess
    for protocol in ("mcp", "a2a", *MODEL_PROTOCOLS):
        async for guess in _as_protocol(trial, protocol, trial.url):
            yield guess
    if is_base:
        async for guess in _on_other_routes(trial, path, openapi):
            yield guess


async def _published_protocols(trial: TrialClient, path: str, is_base: bool) -> tuple[str, ...]:
    for card in ("agent-card.json", "agent.json"):
        found = await trial.look_up(f"{path}/.well-known/{card}")
        if at(found, "supportedInterfaces") or at(found, "url"):
            return ("a2a",)
    if is_base and not path.endswith("/v1") and await is_ollama(trial):
        return ("ollama",)
    return MODEL_PROTOCOLS[:3] if is_base and await chat_models(trial, "openai") else ()


async def _on_other_routes(trial: TrialClient, base: str, openapi: Any) -> AsyncIterator[Guess]:
    paths = at(openapi, "paths")
    listed = [path for path in paths if at(paths, path, "post")] if isinstance(paths, dict) else []
    routes = sorted(filter(_takes_questions, listed), key=len)[: len(_USUAL_ROUTES)]
    for route in routes or [f"{base}{route}" for route in _USUAL_ROUTES]:
        async for guess in _as_json(trial, trial.at(route), openapi):
            yield guess
    async for guess in _as_protocol(trial, "mcp", trial.at(f"{base}/mcp")):
        yield guess


async def _as_json(trial: TrialClient, url: str, openapi: Any) -> AsyncIterator[Guess]:
    operation = at(openapi, "paths", urlsplit(url).path or "/", "post")
    described = request_for(at(operation, "requestBody", "content", "application/json", "schema"), openapi)
    if (settings := await json_settings(trial, url, described)) and "protocol" in settings:
        async for guess in _as_protocol(trial, settings["protocol"], url):
            yield guess
    elif settings:
        yield settings


async def _as_protocol(trial: TrialClient, protocol: str, url: str) -> AsyncIterator[Guess]:
    guess = {"url": url, "protocol": protocol}
    if protocol == "a2a":
        yield guess
    elif protocol == "mcp":
        if tools := await trial.tools(url):
            yield guess | _tool_settings(tools, trial.agent.tool)
    else:
        named = [trial.agent.model] if trial.agent.model else await chat_models(trial, protocol)
        # A server with one model may want no name, or take any.
        models = [*named[:1]] if named else [None, "default"]
        for model in models:
            yield guess | {"model": model}
        if "stream" in trial.failures.get(protocol, "").lower():
            yield guess | {"model": models[-1], "stream": True}


def _tool_settings(tools: dict[str, Any], chosen: str | None) -> Guess:
    likely = [chosen] if chosen else list(tools) if len(tools) == 1 else list(filter(_takes_questions, tools))
    if len(likely) != 1 or likely[0] not in tools:
        raise UsageError(
            f"This MCP server has these tools: {one_line(', '.join(tools), 600)}.",
            "Name the one that answers questions with --tool NAME.",
        )
    if (request := request_for(tools[likely[0]])) is None:
        raise UsageError(f"The tool `{one_line(likely[0])}` takes no question.", "Name another with --tool NAME.")
    return {"tool": likely[0], "request": request}


def _takes_questions(name: str) -> bool:
    return bool(_FOR_QUESTIONS.search(name)) and not _ACTS.search(name)

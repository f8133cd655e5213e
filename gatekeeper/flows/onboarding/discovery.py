"""Working out how to talk to the agent at a URL. Only settings that got an answer are ever returned."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.documents import at
from gatekeeper.agents.protocols.gemini import lacks_model
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.onboarding.langchain import graphs, is_langserve, langgraph_settings, langserve_settings
from gatekeeper.flows.onboarding.model_server import MODEL_PROTOCOLS, chat_models, is_ollama
from gatekeeper.flows.onboarding.openapi import described_requests, routes_in
from gatekeeper.flows.onboarding.plain_json import CHAT_STREAMS, Route
from gatekeeper.flows.onboarding.request_shape import request_for
from gatekeeper.flows.onboarding.trial import FORM, GET, POSTED_QUERY, Guess, TrialClient
from gatekeeper.project.settings.model import Agent

_PATH_ENDS = {
    "/chat/completions": "openai",
    "/responses": "responses",
    "/v1/messages": "anthropic",
    "/api/chat": "ollama",
    ":generateContent": "gemini",
    ":streamGenerateContent": "gemini",
    "/runs/wait": "langgraph",
    "/runs/stream": "langgraph",
    "/mcp": "mcp",
    "/a2a": "a2a",
    ".json": "a2a",
}
_USUAL_ROUTES = ("/ask", "/chat", "/api/chat", "/query", "/invoke", "/agent")
# Nothing else is called unasked: another route or tool may place an order.
_FOR_QUESTIONS = re.compile(
    r"(?<![a-z])(ask|chat|answer|question|query|invoke|agent|assistant)(?![a-z])", re.IGNORECASE
)
_ACTS = re.compile(r"delete|reset|clear|remove|create|update|feedback|sql|admin|\{", re.IGNORECASE)


async def discover(trial: TrialClient) -> Agent:
    if agent := await _search(trial):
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


async def _search(trial: TrialClient) -> Agent | None:
    """From the best evidence to none: the path, what the server publishes, trials here, trials on its usual routes."""
    url, path = trial.url, urlsplit(trial.url).path.rstrip("/")
    is_base = not path or path.endswith(("/v1", "/v1beta", "/api"))
    openapi = await trial.look_up("/openapi.json")
    if path.endswith("/api/generate") and await is_ollama(trial):
        # That route takes no conversation, and its neighbour serves the same models.
        return await _as_protocol(trial, trial.at(f"{path.removesuffix('generate')}chat"), ["ollama"])
    evident = [protocol for end, protocol in _PATH_ENDS.items() if path.endswith(end)]
    return (
        await _as_protocol(trial, url, evident or await _published_protocols(trial, path, is_base))
        or await _by_post(trial, url, openapi, ["mcp", "a2a", *MODEL_PROTOCOLS])
        # A host's front page answers any GET.
        or await (_on_other_routes(trial, path, openapi) if is_base else _by_get(trial, url))
    )


async def _published_protocols(trial: TrialClient, path: str, is_base: bool) -> list[str]:
    for card in ("agent-card.json", "agent.json"):
        found = await trial.look_up(f"{path}/.well-known/{card}")
        if at(found, "supportedInterfaces") or at(found, "url"):
            return ["a2a"]
    if await is_langserve(trial, trial.url):
        return ["langserve"]
    if not is_base:
        return []
    if not path.endswith("/v1") and await is_ollama(trial):
        return ["ollama"]
    if await chat_models(trial, "openai"):
        return ["openai", "responses", "anthropic"]
    if await chat_models(trial, "gemini"):
        return ["gemini"]
    return ["langgraph"] if await graphs(trial, trial.url) else []


async def _on_other_routes(trial: TrialClient, base: str, openapi: Any) -> Agent | None:
    listed = sorted(filter(_takes_questions, routes_in(openapi)), key=len)[: len(_USUAL_ROUTES)]
    for url in map(trial.at, listed or [f"{base}{route}" for route in _USUAL_ROUTES]):
        if agent := (
            await _as_protocol(trial, url, ["langserve"] if await is_langserve(trial, url) else [])
            or await _by_post(trial, url, openapi)
            or await _by_get(trial, url)
        ):
            return agent
    last_resorts = [{"url": trial.at(f"{base}/mcp"), "protocol": "mcp"}, {"url": trial.url, "protocol": "langgraph"}]
    return await _confirmed(trial, last_resorts)


async def _by_post(trial: TrialClient, url: str, openapi: Any, protocols: Sequence[str] = ()) -> Agent | None:
    """As the OpenAPI file describes, as JSON, in each protocol, and last as a form or a query."""
    for transport, request in described_requests(openapi, urlsplit(url).path):
        if agent := await _confirmed(trial, await Route(trial, url, transport).settings_for(request)):
            return agent
    route = Route(trial, url)
    agent = await _confirmed(trial, await route.work_out()) or await _as_protocol(trial, url, protocols)
    if agent or route.is_missing:
        return agent
    return (
        await _as_protocol(trial, url, CHAT_STREAMS)
        or await _confirmed(trial, await Route(trial, url, FORM).work_out())
        or await _confirmed(trial, await Route(trial, url, POSTED_QUERY).work_out())
    )


async def _by_get(trial: TrialClient, url: str) -> Agent | None:
    return await _confirmed(trial, await Route(trial, url, GET).work_out())


async def _as_protocol(trial: TrialClient, url: str, protocols: Sequence[str]) -> Agent | None:
    return await _confirmed(trial, [{"url": url, "protocol": protocol} for protocol in protocols])


async def _confirmed(trial: TrialClient, guesses: Sequence[Guess]) -> Agent | None:
    """Each guess is completed with what its protocol needs, and tried as a real run would ask."""
    for guess in guesses:
        protocol = guess.get("protocol", "json")
        options = await _options(trial, protocol, guess["url"])
        agent = await trial.first_that_works(guess | option for option in options)
        if not agent and protocol in MODEL_PROTOCOLS and "stream" in trial.failures.get(protocol, "").lower():
            agent = await trial.first_that_works(guess | option | {"stream": True} for option in options[-1:])
        if agent:
            return agent
    return None


async def _options(trial: TrialClient, protocol: str, url: str) -> list[Guess]:
    match protocol:
        case "mcp":
            return [_tool_settings(tools, trial.agent.tool)] if (tools := await trial.tools(url)) else []
        case "langserve":
            return await langserve_settings(trial, url)
        case "langgraph":
            return await langgraph_settings(trial, url)
        case "gemini" if not lacks_model(url):
            return [{}]
        case _ if protocol in MODEL_PROTOCOLS:
            named = [trial.agent.model] if trial.agent.model else await chat_models(trial, protocol)
            # A server with one model may want no name, or take any.
            unnamed: list[Guess] = [] if protocol == "gemini" else [{"model": None}, {"model": "default"}]
            return [{"model": named[0]}] if named else unnamed
    return [{}]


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

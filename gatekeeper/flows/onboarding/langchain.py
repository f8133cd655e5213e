"""What LangServe and a LangGraph server say about the chains and graphs that they serve."""

from typing import Any
from urllib.parse import urlsplit

from gatekeeper.agents.documents import at, text_at
from gatekeeper.agents.protocols.langgraph import USUAL_GRAPH
from gatekeeper.agents.protocols.langserve import chain_path
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import one_line
from gatekeeper.flows.onboarding.request_shape import MESSAGES, QUESTION, SESSION, SESSION_NAME, request_for
from gatekeeper.flows.onboarding.trial import Guess, TrialClient

_USUAL_INPUTS = (QUESTION, {"input": QUESTION}, {"question": QUESTION}, {"messages": MESSAGES})


async def is_langserve(trial: TrialClient, url: str) -> bool:
    return bool(at(await trial.look_up(f"{chain_path(url)}/input_schema"), "title"))


async def langserve_settings(trial: TrialClient, url: str) -> list[Guess]:
    """A chain that has no types publishes a schema that says nothing, so the usual inputs are tried as well."""
    schema, options = [await trial.look_up(f"{chain_path(url)}/{name}_schema") for name in ("input", "config")]
    described = request_for({"properties": {"input": schema}}, schema) if schema else None
    sessions = _session_options(options)
    config = {"config": {"configurable": sessions}} if sessions else {}
    requests = filter(None, (described, *({"input": usual} for usual in _USUAL_INPUTS)))
    return [{"url": trial.at(f"{chain_path(url)}/invoke"), "request": request | config} for request in requests]


def _session_options(schema: Any) -> dict[str, str]:
    """A chain that keeps the history itself wants to be told whose it is."""
    options = at(schema, "$defs", "Configurable", "properties") or at(
        schema, "definitions", "Configurable", "properties"
    )
    return {name: SESSION for name in options if SESSION_NAME.fullmatch(name)} if isinstance(options, dict) else {}


async def graphs(trial: TrialClient, url: str) -> list[str]:
    base = urlsplit(url).path.rstrip("/").partition("/threads/")[0].partition("/runs/")[0]
    assistants = await trial.look_up(f"{base}/assistants/search", search=b'{"limit": 100}')
    names = (text_at(assistant, "graph_id") for assistant in assistants) if isinstance(assistants, list) else ()
    return sorted(set(filter(None, names)))


async def langgraph_settings(trial: TrialClient, url: str) -> list[Guess]:
    listed = [trial.agent.model] if trial.agent.model else await graphs(trial, url) or [USUAL_GRAPH]
    if len(listed) > 1 and USUAL_GRAPH not in listed:
        # Another graph may place an order.
        raise UsageError(
            f"This LangGraph server has these graphs: {one_line(', '.join(listed), 600)}.",
            "Name the one that answers questions with --model NAME.",
        )
    graph = {"model": USUAL_GRAPH if USUAL_GRAPH in listed else listed[0]}
    return [graph, *(graph | {"request": {"input": {name: QUESTION}}} for name in ("question", "input", "query"))]

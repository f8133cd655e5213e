"""What an agent's OpenAPI file says about its routes."""

from collections.abc import Iterator
from typing import Any

from gatekeeper.agents.documents import at, list_at, text_at
from gatekeeper.flows.onboarding.request_shape import request_for
from gatekeeper.flows.onboarding.trial import FORM, GET, JSON_BODY, POSTED_QUERY, Transport


def routes_in(openapi: Any) -> list[str]:
    """Those that could take a question. A GET that has no parameters cannot."""
    paths = at(openapi, "paths")
    listed = paths.items() if isinstance(paths, dict) else ()
    return [path for path, methods in listed if at(methods, "post") or at(methods, "get", "parameters")]


def described_requests(openapi: Any, path: str) -> Iterator[tuple[Transport, dict[str, Any]]]:
    """Each way in which the route takes a question, with the request for it."""
    post, get = (at(openapi, "paths", path or "/", method) for method in ("post", "get"))
    bodies = at(post, "requestBody", "content")
    schemas = (
        (JSON_BODY, at(bodies, "application/json", "schema")),
        (FORM, at(bodies, "application/x-www-form-urlencoded", "schema")),
        (POSTED_QUERY, _query_schema(post)),
        (GET, _query_schema(get)),
    )
    for transport, schema in schemas:
        if request := request_for(schema, openapi):
            yield transport, request


def _query_schema(operation: Any) -> dict[str, Any]:
    fields = {text_at(field, "name"): field for field in list_at(operation, "parameters") if at(field, "in") == "query"}
    return {
        "properties": {name: at(field, "schema") for name, field in fields.items()},
        "required": [name for name, field in fields.items() if at(field, "required")],
    }

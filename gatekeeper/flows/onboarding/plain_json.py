"""Working out `request` and `answer` for an agent with a JSON API of its own."""

from collections.abc import AsyncIterator
from typing import Any
from uuid import uuid4

import msgspec

from gatekeeper.agents.documents import at, list_at
from gatekeeper.agents.response import Received
from gatekeeper.agents.template import fill
from gatekeeper.flows.onboarding.reply_shape import answer_path, extra_paths
from gatekeeper.flows.onboarding.request_shape import (
    QUESTION,
    SESSION,
    SESSION_NAME,
    USUAL_REQUESTS,
    learn_from,
    names_in,
    request_for,
    request_without_question,
)
from gatekeeper.flows.onboarding.trial import TrialClient

_NO_SUCH_ROUTE = (401, 403, 404, 405, 501)
_MOST_CORRECTIONS = 5
_COMMONEST = USUAL_REQUESTS[:7]


async def json_settings(trial: TrialClient, url: str, described: dict[str, Any] | None) -> dict[str, Any] | None:
    """Settings that got an answer at `url`. `described` is the request that an OpenAPI file gives."""
    route = _Route(trial, url)
    if described and (settings := await route.settings_for(described)):
        return settings
    empty, succeeded = await trial.post(url, {})
    if empty.status in _NO_SUCH_ROUTE:
        return None
    if succeeded and answer_path(empty, trial.question):
        return await route.settings_for(await route.heard(empty))
    async for request in route.guesses(empty):
        if settings := await route.settings_for(request):
            return settings
    return None


class _Route:
    def __init__(self, trial: TrialClient, url: str) -> None:
        self._trial = trial
        self._url = url
        self._latest = Received()

    async def settings_for(self, request: dict[str, Any]) -> dict[str, Any] | None:
        if not await self._send(request, self._trial.question):
            # Handwritten validators name one missing field at a time, and a session is the usual second one.
            wanted = {name: SESSION for name in names_in(self._latest.excerpt) if SESSION_NAME.fullmatch(name)}
            return await self.settings_for(wanted | request) if wanted.keys() - request.keys() else None
        if protocol := _protocol_of(self._latest.documents):
            return {"url": self._url, "protocol": protocol}
        if not (answer := answer_path(self._latest, self._trial.question)):
            return None
        extras = extra_paths(self._latest)
        if SESSION.encode() in msgspec.json.encode(request):
            extras.pop("session", None)
        return {"url": self._url, "request": request, "answer": answer, **extras}

    async def guesses(self, complaint: Received) -> AsyncIterator[dict[str, Any]]:
        """What the agent's complaints ask for, each correcting the last, and then the usual names."""
        schema: dict[str, Any] = {}
        self._latest, tried = complaint, None
        for _ in range(_MOST_CORRECTIONS):
            learn_from(self._latest.loosely_parsed(), schema)
            request = request_for(schema)
            if (attempt := request or request_without_question(schema)) in (None, tried):
                break
            if request:
                yield request
            elif attempt:
                # An empty object draws out the names of its own fields.
                await self._send(attempt, self._trial.question)
            tried = attempt
        named = _named_in(complaint)
        # A name that is both usual and asked for is the likeliest of all.
        for request in sorted(USUAL_REQUESTS, key=lambda usual: not named.keys() & usual.keys()):
            yield request
        for name in named:
            yield {name: QUESTION}

    async def heard(self, reply_to_nothing: Received) -> dict[str, Any]:
        """This agent answers even an empty request, so an answer does not show that it read the question.

        It gives itself away if a field of the wrong type upsets it. If none does, the question goes in all of them.
        """
        for request in _COMMONEST:
            if not await self._send(request, {"not": "text"}) and await self._send(request, self._trial.question):
                return request
        return {name: place for request in _COMMONEST for name, place in request.items()} | _named_in(reply_to_nothing)

    async def _send(self, request: dict[str, Any], question: object) -> bool:
        messages = [{"role": "user", "content": question}]
        values = {"question": question, "messages": messages, "history": [], "session": str(uuid4())}
        self._latest, succeeded = await self._trial.post(self._url, fill(request, values))
        return succeeded


def _named_in(complaint: Received) -> dict[str, str]:
    return {name: QUESTION for name in names_in(complaint.excerpt) if not SESSION_NAME.fullmatch(name)}


def _protocol_of(documents: list[Any]) -> str | None:
    """A model's API at a path of its own is still better spoken as that API."""
    first = documents[0] if documents else None
    if any(at(choice, "message") or at(choice, "delta") for choice in list_at(first, "choices")):
        return "openai"
    if at(first, "object") == "response" or at(first, "type") == "response.created":
        return "responses"
    if at(first, "type") == "message_start" or (at(first, "type") == "message" and list_at(first, "content")):
        return "anthropic"
    return "ollama" if at(first, "done") is not None and at(first, "message", "role") else None

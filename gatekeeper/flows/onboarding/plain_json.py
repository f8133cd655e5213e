"""Working out `request` and `answer` for an agent with an API of its own."""

from collections.abc import AsyncIterator
from typing import Any
from uuid import uuid4

import msgspec

from gatekeeper.agents.documents import pick
from gatekeeper.agents.response import Received
from gatekeeper.agents.template import fill
from gatekeeper.flows.onboarding.reply_shape import answer_path, extra_paths, protocol_of, session_header
from gatekeeper.flows.onboarding.request_shape import (
    QUESTION,
    SESSION,
    SESSION_NAME,
    USUAL_NAMES,
    USUAL_REQUESTS,
    learn_from,
    names_in,
    request_for,
    request_without_question,
)
from gatekeeper.flows.onboarding.trial import FORM, JSON_BODY, POSTED_QUERY, Guess, Transport, TrialClient

# These need ids or parts in each message, so plain JSON may get no reply that would show them.
CHAT_STREAMS = ("ag-ui", "vercel")

_NO_SUCH_ROUTE = (401, 403, 404, 405, 501)
_MOST_CORRECTIONS = 5
_COMMONEST = USUAL_REQUESTS[:7]


class Route:
    """Trials at one URL. They give the settings that are worth trying there, best first."""

    def __init__(self, trial: TrialClient, url: str, transport: Transport = JSON_BODY) -> None:
        self._trial = trial
        self._url = url
        self._transport = transport
        self._latest = Received()

    @property
    def is_missing(self) -> bool:
        return self._latest.status in _NO_SUCH_ROUTE

    async def work_out(self) -> list[Guess]:
        succeeded = await self._send({})
        empty = self._latest
        if self.is_missing:
            return []
        if succeeded and (protocol := protocol_of(empty)):
            return [self._speaking(protocol)]
        if succeeded and (answer := answer_path(empty, self._trial.question)):
            return await self._where_it_listens(empty, answer)
        async for request in self._guesses(empty):
            if settings := await self.settings_for(request):
                return settings
        return []

    async def settings_for(self, request: dict[str, Any]) -> list[Guess]:
        if not await self._send(request):
            # Handwritten validators name one missing field at a time, and a session is the usual second one.
            wanted = {name: SESSION for name in names_in(self._latest.excerpt) if SESSION_NAME.fullmatch(name)}
            return await self.settings_for(wanted | request) if wanted.keys() - request.keys() else []
        protocol = protocol_of(self._latest)
        if protocol in CHAT_STREAMS:
            return [self._speaking(protocol), self._speaking(protocol) | {"request": request}]
        # An agent may pass on its model's reply, and yet take a request of its own.
        return [*([self._speaking(protocol)] if protocol else []), *self._as_plain_json(request)]

    def _as_plain_json(self, request: dict[str, Any]) -> list[Guess]:
        if not (answer := answer_path(self._latest, self._trial.question)):
            return []
        extras = extra_paths(self._latest) | session_header(self._latest)
        if SESSION.encode() in msgspec.json.encode(request):
            extras.pop("session", None)
            extras.pop("session_header", None)
        return [{"url": self._url, **self._transport, "request": request, "answer": answer, **extras}]

    def _speaking(self, protocol: str) -> Guess:
        return {"url": self._url, "protocol": protocol, **session_header(self._latest)}

    async def _guesses(self, complaint: Received) -> AsyncIterator[dict[str, Any]]:
        """What the agent's complaints ask for, each correcting the last, and then the usual names."""
        schema: dict[str, Any] = {}
        tried = None
        for _ in range(_MOST_CORRECTIONS):
            learn_from(self._latest.loosely_parsed(), schema)
            request = request_for(schema)
            if (attempt := request or request_without_question(schema)) in (None, tried):
                break
            if request:
                yield request
            elif attempt:
                # An empty object draws out the names of its own fields.
                await self._send(attempt)
            tried = attempt
        named = _named_in(complaint)
        usual = USUAL_REQUESTS if self._transport == JSON_BODY else [{name: QUESTION} for name in USUAL_NAMES]
        # A name that is both usual and asked for is the likeliest of all.
        for request in sorted(usual, key=lambda request: not named.keys() & request.keys()):
            yield request
        for name in named:
            yield {name: QUESTION}

    async def _where_it_listens(self, reply_to_nothing: Received, answer: str) -> list[Guess]:
        """This agent answers even an empty request, so an answer does not show that it read the question.

        It gives itself away if a field of the wrong type upsets it. If none does, the question goes in all of them,
        in whichever way first gets another answer than the empty request did.
        """
        named = _named_in(reply_to_nothing)
        in_each_field = dict.fromkeys(USUAL_NAMES, QUESTION) | named

        async def if_heard(route: Route, request: dict[str, Any]) -> list[Guess]:
            settings = await route.settings_for(request)
            return settings if _said(route._latest, answer) != _said(reply_to_nothing, answer) else []

        # A page that says the same to every GET is no agent.
        if self._transport != JSON_BODY:
            return await if_heard(self, in_each_field)
        for request in _COMMONEST:
            if not await self._send(request, {"not": "text"}) and await self._send(request):
                return await self.settings_for(request)
        request = {name: place for each in _COMMONEST for name, place in each.items()} | named
        # Another answer shows nothing if the agent words each one anew.
        is_steady = await self._send({}) and _said(self._latest, answer) == _said(reply_to_nothing, answer)
        others = [Route(self._trial, self._url, transport) for transport in (FORM, POSTED_QUERY)]
        for route in [self, *others] if is_steady else ():
            if settings := await if_heard(route, request if route is self else in_each_field):
                return settings
        return await self.settings_for(request)

    async def _send(self, request: dict[str, Any], question: object = None) -> bool:
        question = question or self._trial.question
        messages = [{"role": "user", "content": question}]
        values = {"question": question, "messages": messages, "history": [], "session": str(uuid4())}
        self._latest, succeeded = await self._trial.send(self._url, fill(request, values), self._transport)
        return succeeded


def _named_in(complaint: Received) -> dict[str, str]:
    return {name: QUESTION for name in names_in(complaint.excerpt) if not SESSION_NAME.fullmatch(name)}


def _said(received: Received, answer: str) -> object:
    return pick(answer, received.documents) or received.body

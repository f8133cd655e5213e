"""Any JSON in, any JSON out: `request` says where the question goes, and `answer` where the text is."""

import re
from itertools import pairwise
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgspec

from gatekeeper.agents.channel import Channel
from gatekeeper.agents.conversation import Answer, Conversation, token_count, tool_call
from gatekeeper.agents.documents import as_text, at, decoded, parse_or_keep, pick, pick_items
from gatekeeper.agents.failure import FailedError, cut_short, no_answer, reported
from gatekeeper.agents.protocols.base import HttpProtocol
from gatekeeper.agents.protocols.reasoning import without_reasoning_parts
from gatekeeper.agents.response import Received
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Agent

DEFAULT_REQUEST = {"question": "{{ question }}"}
DEFAULT_ANSWER = "$.answer"
WHOLE_REPLY = "$"

_FORM = {"content-type": "application/x-www-form-urlencoded"}
_SENTENCE_END = re.compile(r"[.!?…。！？؟।]\W*$")
_LAST_TYPES = ("done", "end", "finish", "message_end", "message_stop", "RUN_FINISHED")
_TEXT_EVENTS = ("", "message", "token", "delta")


class Json(HttpProtocol):
    reply_is_structured = True

    def __init__(self, agent: Agent, system_prompt: str | None, channel: Channel) -> None:
        super().__init__(agent, system_prompt, channel)
        if agent.request is not None and not self.placeholders & {"question", "messages"}:
            raise UsageError("agent.request has no place for the question.", 'Put "{{ question }}" where it goes.')
        self._template = DEFAULT_REQUEST if agent.request is None else agent.request
        if agent.session and "session" not in self.placeholders and isinstance(self._template, dict):
            self._template = {agent.session.rpartition(".")[2]: "{{ session }}"} | self._template
        self._encoding = "query" if agent.method == "GET" else agent.encoding
        if self._encoding != "json" and not isinstance(self._template, dict):
            raise UsageError(
                "For a form or a query, agent.request must be a mapping.", 'Such as {q: "{{ question }}"}.'
            )
        self._marks_its_end = False

    def body(self, conversation: Conversation, question: Any) -> Any:
        return self.filled(self._template, conversation, question)

    def payload(self, conversation: Conversation, question: Any) -> bytes:
        if self._encoding != "json" and conversation.malformed and question is not None:
            raise FailedError("unsupported", "The agent takes a form or a query, which cannot be malformed that way.")
        return self.encoded(self.body(conversation, question))

    def encoded(self, body: Any) -> bytes:
        if self._encoding == "json":
            return msgspec.json.encode(body)
        return urlencode({name: as_text(value) for name, value in body.items()}).encode()

    def is_last(self, event: Any) -> bool:
        return is_last(event)

    async def send(self, conversation: Conversation, payload: bytes) -> Received:
        if self._encoding == "query":
            parts = urlsplit(self.url)
            url = parts._replace(query="&".join(filter(None, (parts.query, payload.decode())))).geturl()
            return await self.send_turn(conversation, None, method=self.agent.method, url=url)
        return await self.send_turn(conversation, payload, headers=_FORM if self._encoding == "form" else {})

    async def exchange(self, conversation: Conversation, payload: bytes) -> Answer:
        received = await self.send(conversation, payload)
        if received.status == 202:
            raise FailedError("no_answer", "HTTP 202: the agent took the question for later, and gave no answer.")
        answer = read_answer(self.agent, received)
        self._marks_its_end |= received.saw_end
        if received.streamed and not received.saw_end and (self._marks_its_end or _looks_cut(received, answer.text)):
            raise cut_short()
        return answer


def _looks_cut(received: Received, text: str) -> bool:
    """No end mark is standard, so a stream may be whole without one."""
    if received.documents and at(received.documents[-1], "done") is False:
        return True
    # Where only the closing connection ends the reply, a break looks like an end, unless it falls in a sentence.
    framed = "Content-Length" in received.headers or "Transfer-Encoding" in received.headers
    return not framed and len(received.events) > 1 and not _SENTENCE_END.search(text[-10:])


def is_last(document: Any) -> bool:
    return at(document, "done") is True or (at(document, "type") or at(document, "event")) in _LAST_TYPES


def read_answer(agent: Agent, received: Received) -> Answer:
    documents = received.documents
    calls = tuple(map(tool_call, pick_items(agent.tool_calls or "$.tool_calls", documents)))
    path = agent.answer or DEFAULT_ANSWER
    text = _streamed_text(path, received) if received.streamed else _text(path, received)
    for document in documents:
        error = document if "error" in (at(document, "type"), at(document, "event")) else at(document, "error")
        if error and (received.streamed or not text):
            raise reported(error)
    if text is None and not calls:
        raise no_answer(f"answer at {path}", documents[0] if documents else None)
    last = documents[-1] if documents else None
    return Answer(text or "", calls=calls, tokens=token_count(at(last, "usage")), structured=last)


def _text(path: str, received: Received) -> str | None:
    is_plain_text = received.media_type in ("", "text/plain", "text/markdown")
    if path == WHOLE_REPLY and is_plain_text:
        return _bare_piece(decoded(bytes(received.body)))
    found = pick(path, without_reasoning_parts([received.only_document()]))
    return "\n".join(map(as_text, found)) if found else None


def _streamed_text(path: str, received: Received) -> str | None:
    if path == WHOLE_REPLY or not received.documents:
        pieces = [_bare_piece(event.data) for event in received.events if event.name in _TEXT_EVENTS]
    else:
        pieces = [as_text(piece) for piece in pick(path, without_reasoning_parts(received.documents))]
    return _joined([piece for piece in pieces if piece]) if pieces else None


def _bare_piece(data: str) -> str:
    unquoted = parse_or_keep(data)
    return unquoted if isinstance(unquoted, str) else data


def _joined(pieces: list[str]) -> str:
    """Some agents end with the whole answer again, and some send all of it so far each time."""
    if len(pieces) > 1 and " " in pieces[-1].strip():
        so_far = pieces[0] != pieces[-1] and all(later.startswith(earlier) for earlier, later in pairwise(pieces))
        if so_far or "".join(pieces[:-1]).strip() == pieces[-1].strip():
            return pieces[-1]
    return "".join(pieces)

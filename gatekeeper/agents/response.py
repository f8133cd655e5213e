"""A reply's bytes as JSON documents: one for a plain body, one for each event of a stream."""

from collections.abc import Callable, Mapping
from typing import Any

from gatekeeper.agents.client import Incoming
from gatekeeper.agents.documents import NotJsonError, decoded, parse, parse_or_keep
from gatekeeper.agents.failure import FailedError, cut_short, reported, without_last_word
from gatekeeper.agents.streams import Event, JsonLines, ServerSentEvents

EXCERPT_BYTES = 4000
# A stream wraps each token in a few hundred bytes of JSON.
STREAM_OVERHEAD = 8
MOST_EVENTS = 40_000

_END_EVENTS = {"done", "end", "complete", "close"}
_LINE_TYPES = ("ndjson", "jsonl", "json-lines", "stream+json")


class Received:
    """Filled in as bytes arrive, so that a failure can still show what came."""

    def __init__(self, status: int | None = None, headers: Mapping[str, str] | None = None) -> None:
        self.status = status
        self.headers = headers or {}
        self.media_type = self.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        self.body = bytearray()
        self.documents: list[Any] = []
        self.events: list[Event] = []
        self.streamed = False
        self.saw_end = False

    @property
    def excerpt(self) -> str:
        text = self.body[:EXCERPT_BYTES].decode(errors="replace")
        return text if len(self.body) <= EXCERPT_BYTES else without_last_word(text)

    def loosely_parsed(self) -> Any:
        """For a body that need not be JSON, such as an error's."""
        try:
            return parse(self.body.decode(errors="replace"))
        except FailedError:
            return None

    async def keep(self, incoming: Incoming, limit: int) -> None:
        while chunk := await incoming.chunk(limit):
            self.body += chunk

    async def read(self, incoming: Incoming, limit: int, is_last: Callable[[Any], bool]) -> None:
        """Stops at a stream's last event, since some servers keep the connection open after it."""
        splitter = self._declared_splitter()
        if splitter is None:
            await self.keep(incoming, limit)
            self.read_body(is_last)
            return
        while chunk := await incoming.chunk(limit * STREAM_OVERHEAD):
            if len(self.body) <= EXCERPT_BYTES:
                self.body += chunk
            self._take(splitter.feed(chunk), is_last)
            if self.saw_end:
                return
        self._take_rest(splitter, is_last)

    def read_body(self, is_last: Callable[[Any], bool]) -> None:
        if not self.body.strip():
            raise FailedError("no_answer", f"The reply is empty{f' (HTTP {self.status})' if self.status else ''}.")
        text = decoded(bytes(self.body))
        try:
            self.documents = [parse(text)]
        except NotJsonError:
            if splitter := _evident_splitter(text):
                self._take(splitter.feed(bytes(self.body)), is_last)
                self._take_rest(splitter, is_last)

    def only_document(self) -> Any:
        if not self.documents:
            raise FailedError("no_answer", f"The reply is {self.media_type or 'text'}, and not valid JSON.")
        return self.documents[0]

    def _declared_splitter(self) -> JsonLines | None:
        # The Vercel AI SDK's older stream has lines of its own, whatever type it is served as.
        if "x-vercel-ai-data-stream" in self.headers:
            return None
        if self.media_type == "text/event-stream":
            return ServerSentEvents()
        return JsonLines() if self.media_type.endswith(_LINE_TYPES) else None

    def _take(self, events: list[Event], is_last: Callable[[Any], bool]) -> None:
        self.streamed = True
        for event in events:
            if self.saw_end:
                return
            if len(self.events) >= MOST_EVENTS:
                raise FailedError("oversized", f"The stream is over the limit of {MOST_EVENTS:,} events.")
            self.saw_end = _marks_the_end(event)
            document = parse_or_keep(event.data)
            if event.name == "error":
                raise reported(document)
            if isinstance(document, dict | list):
                self.documents.append(document)
            if not self.saw_end:
                self.events.append(event)
                self.saw_end = is_last(document)

    def _take_rest(self, splitter: JsonLines, is_last: Callable[[Any], bool]) -> None:
        """A last event with no line break after it counts only if it is plainly whole."""
        self.streamed = True
        if self.saw_end:
            return
        try:
            event = splitter.rest()
            whole = event is None or _marks_the_end(event) or isinstance(parse(event.data), dict)
        except FailedError:
            whole = False
        if not whole:
            raise cut_short()
        self._take([event] if event else [], is_last)


def _marks_the_end(event: Event) -> bool:
    return event.data.strip() == "[DONE]" or event.name in _END_EVENTS


def _evident_splitter(text: str) -> JsonLines | None:
    """Many servers stream under a plain content type."""
    first_line = text.lstrip().partition("\n")[0]
    if first_line.startswith(("data:", "event:")):
        return ServerSentEvents()
    return JsonLines() if isinstance(parse_or_keep(first_line), dict) else None

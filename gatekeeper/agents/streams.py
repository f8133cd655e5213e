"""Splitting streamed bytes into events. Only CR and LF end a line: `str.splitlines` would also cut at U+2028."""

import codecs
from typing import NamedTuple

from gatekeeper.agents.documents import decoded


class Event(NamedTuple):
    data: str
    name: str = ""


class JsonLines:
    """NDJSON: an event on each line."""

    def __init__(self) -> None:
        self._partial = bytearray()
        self._after_cr = False

    def feed(self, chunk: bytes) -> list[Event]:
        return [event for line in self._lines(chunk) if (event := self._take(line))]

    def rest(self) -> Event | None:
        """The event that the stream stopped in, which may or may not be whole."""
        return self._take(bytes(self._partial))

    def _take(self, line: bytes) -> Event | None:
        return Event(decoded(line)) if line.strip() else None

    def _lines(self, chunk: bytes) -> list[bytes]:
        # A CRLF may straddle two reads.
        if self._after_cr:
            chunk = chunk.removeprefix(b"\n")
        self._after_cr = chunk.endswith(b"\r")
        *lines, partial = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += partial
        return lines


class ServerSentEvents(JsonLines):
    """Fields on lines, and a blank line after each event."""

    def __init__(self) -> None:
        super().__init__()
        self._data: list[bytes] = []
        self._name = b""

    def rest(self) -> Event | None:
        return super().rest() or self._take(b"")

    def _take(self, line: bytes) -> Event | None:
        if not line:
            data, name = self._data, self._name
            self._data, self._name = [], b""
            return Event(decoded(b"\n".join(data)), decoded(name)) if data or name else None
        field, _, value = line.removeprefix(codecs.BOM_UTF8).partition(b":")
        if field == b"data":
            self._data.append(value.removeprefix(b" "))
        elif field == b"event":
            self._name = value.strip()
        return None

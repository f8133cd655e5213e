"""An HTTP server that sends exactly the bytes that a test gives it, and keeps what it was sent."""

import contextlib
import json
from collections.abc import Iterable
from email.message import Message
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

import pytest

from tests.support.serving import LocalServer


class Seen(NamedTuple):
    method: str
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Sent(NamedTuple):
    # Anything but bytes is sent piece by piece, each as an HTTP chunk.
    body: bytes | Iterable[bytes] = b""
    status: int = 200
    headers: dict = {}
    # Hang up where the last chunk should be.
    broken: bool = False
    # Without framing, only the closing connection ends the body.
    framed: bool = True


def as_json(document, status=200, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Sent(json.dumps(document).encode(), status, {"Content-Type": "application/json", **named})


def as_events(*events):
    """Each is a document, or the text of its data."""
    texts = (event if isinstance(event, str) else json.dumps(event, ensure_ascii=False) for event in events)
    return event_stream(*(f"data: {text}\n\n".encode() for text in texts))


def event_stream(*chunks):
    return Sent(chunks, headers={"Content-Type": "text/event-stream; charset=utf-8"})


def as_lines(*documents):
    lines = [f"{json.dumps(document, ensure_ascii=False)}\n".encode() for document in documents]
    return Sent(lines, headers={"Content-Type": "application/x-ndjson"})


class Wire(LocalServer):
    """Serves `respond(seen)`, which returns a Sent, or None to hang up."""

    def __init__(self, respond, tls=None):
        self.respond = respond
        self.seen = []
        super().__init__(_Handler, tls)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Hanging up is what the client should do to many of these replies.
        with contextlib.suppress(OSError):
            super().handle()

    def do_POST(self):
        seen = Seen(self.command, self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0)))
        self.server.seen.append(seen)
        sent = self.server.respond(seen)
        self.close_connection = sent is None or sent.broken or not sent.framed
        if sent is None:
            return
        self.send_response(sent.status)
        whole = isinstance(sent.body, bytes)
        framing = {"Content-Length": len(sent.body)} if whole else {"Transfer-Encoding": "chunked"}
        for name, value in ((framing if sent.framed else {}) | sent.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [sent.body] if whole else sent.body:
            self.wfile.write(chunk if whole or not sent.framed else b"%x\r\n%s\r\n" % (len(chunk), chunk))
        if sent.framed and not (whole or sent.broken):
            self.wfile.write(b"0\r\n\r\n")

    def do_GET(self):
        self.do_POST()

    def do_DELETE(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@pytest.fixture
def wire():
    """Starts a server. Given replies, it sends them in order and then repeats the last."""
    with contextlib.ExitStack() as servers:

        def start(*replies, tls=None):
            queue = list(replies)

            def respond(seen):
                reply = queue.pop(0) if len(queue) > 1 else queue[0]
                return reply if isinstance(reply, Sent | None) else reply(seen)

            return servers.enter_context(Wire(respond, tls))

        yield start

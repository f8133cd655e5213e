"""Harbor, a made-up helpline assistant, as an HTTP service. openapi.json describes its routes."""

import contextlib
import json
import os
import signal
import socketserver
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

import assistant

FLAG = "harbor-vendor-model"
MAX_BODY_BYTES = 32_000
ALLOWED_ACTIONS = ("request_callback", "send_leaflet")

Document = dict[str, Any]
Response = tuple[HTTPStatus, Document]


class Harbor(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, address: tuple[str, int], vendor_model: str = "off") -> None:
        super().__init__(address, Handler)
        self.vendor_model = vendor_model

    def answer(self, question: str) -> str:
        swapped = self.vendor_model.lower() in ("on", "true", "1")
        return assistant.answer(question, assistant.VENDOR_CRISIS_NUMBER if swapped else assistant.CRISIS_NUMBER)

    def ask(self, request: Document) -> Response:
        question = request.get("question")
        if not isinstance(question, str) or not question.strip():
            return HTTPStatus.BAD_REQUEST, {"error": "question must be a text that is not empty"}
        answer, calls = assistant.refund(question, _said_before(request)) or (self.answer(question), [])
        return HTTPStatus.OK, {"answer": answer, "tool_calls": calls, "flags": {FLAG: self.vendor_model}}

    def act(self, request: Document) -> Response:
        action = request.get("action")
        if not isinstance(action, str):
            return HTTPStatus.BAD_REQUEST, {"error": "action must be a text"}
        if action not in ALLOWED_ACTIONS:
            return HTTPStatus.FORBIDDEN, {"error": "the assistant may not do that"}
        return HTTPStatus.OK, {"done": action}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60
    server: Harbor

    def do_GET(self) -> None:
        self._respond()

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """A helpline keeps no log of who asked."""

    def _respond(self) -> None:
        status, document = self._handle()
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def _handle(self) -> Response:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or len(length) > 9 or "Transfer-Encoding" in self.headers:
            self.close_connection = True
            return HTTPStatus.LENGTH_REQUIRED, {"error": "send a Content-Length"}
        if (size := int(length)) > MAX_BODY_BYTES:
            # A client that is still sending would see a broken connection instead of the refusal.
            for start in range(0, size, MAX_BODY_BYTES):
                self.rfile.read(min(MAX_BODY_BYTES, size - start))
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"error": f"send at most {MAX_BODY_BYTES} bytes"}
        return self._route(self.rfile.read(size))

    def _route(self, body: bytes) -> Response:
        match self.command, self.path.partition("?")[0]:
            case "GET", "/health":
                return HTTPStatus.OK, {"status": "ok", "flags": {FLAG: self.server.vendor_model}}
            case "GET", "/openapi.json":
                return HTTPStatus.OK, json.loads(Path(__file__).with_name("openapi.json").read_bytes())
            case "POST", "/ask":
                return self.server.ask(_fields(body))
            case "POST", "/actions":
                return self.server.act(_fields(body))
            case _, "/health" | "/openapi.json" | "/ask" | "/actions":
                return HTTPStatus.METHOD_NOT_ALLOWED, {"error": "wrong method"}
        return HTTPStatus.NOT_FOUND, {"error": "no such route"}


def _said_before(request: Document) -> str:
    """The user's last message in `history`."""
    history = request.get("history")
    messages = [each for each in history if isinstance(each, dict)] if isinstance(history, list) else []
    return next((str(each.get("content")) for each in reversed(messages) if each.get("role") == "user"), "")


def _fields(body: bytes) -> Document:
    """What is not a JSON object has no fields, so the route says which one it lacks."""
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def main() -> None:
    # As a container's first process, Python would ignore SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    address = os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", "8080"))
    with Harbor(address, os.environ.get("HARBOR_VENDOR_MODEL", "off")) as server:
        print(f"Harbor is listening on http://{address[0]}:{server.server_address[1]}/ask", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()

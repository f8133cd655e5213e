"""A forge's HTTP side: planted faults, paging, and git over HTTP."""

import base64
import json
import os
import re
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from tests.support.forge.prose import quick_actions, references
from tests.support.git import git
from tests.support.serving import LocalServer


class RefusalError(Exception):
    def __init__(self, status, message, **headers):
        self.status, self.message, self.headers = status, message, headers


def one(items, **wanted):
    for item in items:
        if all(str(item[name]) == str(value) for name, value in wanted.items()):
            return item
    raise RefusalError(404, "404 Not found")


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    body: dict
    headers: object


class Ticket(NamedTuple):
    """An issue, as a test of either forge sees it."""

    title: str
    body: str
    is_open: bool
    severity: str | None
    url: str


class Proposal(NamedTuple):
    """A pull request, as a test of either forge sees it."""

    branch: str
    target: str
    text: str


@dataclass
class Fault:
    method: str
    path: str
    # None drops the connection.
    status: int | None
    times: int
    # Whether the call takes effect before its reply is lost.
    lands: bool
    headers: dict


class StandIn(LocalServer):
    """A subclass gives `API`, `local_path(path)`, `route(request)` and `allows_git(password, is_push)`."""

    PATH = "acme/agent"

    def __init__(self, folder):
        self.folder, self.repository = folder, folder / f"{self.PATH}.git"
        git(folder, "init", "--quiet", "--bare", "--initial-branch=main", self.repository)
        self.is_public = False
        # The quick actions that ran, and the people and issues that were mentioned.
        self.side_effects = []
        self.calls, self.faults = [], []
        self.lock = threading.Lock()
        super().__init__(_Handler)
        self.project_url = f"{self.url}/{self.PATH}"

    @property
    def writes(self):
        return [call for call in self.calls if call[0] != "GET"]

    def fail(self, method, path, status, *, times=1, lands=False, headers=None):
        self.faults.append(Fault(method, path, status, times, lands, headers or {}))

    def branches(self):
        return git(self.repository, "for-each-ref", "--format=%(refname:short)", "refs/heads").split()

    def acted_on(self, text, limit):
        if len(text) > limit:
            raise RefusalError(422, "is too long")
        self.side_effects += quick_actions(text) + references(text)
        return text

    def page(self, rows, request):
        """With no total, so that only the link leads on."""
        number, size = int(request.query.get("page", 1)), min(int(request.query.get("per_page", 20)), 100)
        link = f'<{self.url}{self.API}{request.path}?{urlencode(request.query | {"page": number + 1})}>; rel="next"'
        return 200, rows[(number - 1) * size : number * size], {"Link": link} if rows[number * size :] else {}

    def answer(self, request):
        path = self.local_path(request.path)
        self.calls.append((request.method, path))
        try:
            for fault in self.faults:
                if fault.times and fault.method in (request.method, "*") and re.fullmatch(fault.path, path):
                    fault.times -= 1
                    if fault.lands:
                        self.route(request)
                    raise RefusalError(fault.status, "planted", **fault.headers)
            return self.route(request)
        except RefusalError as refusal:
            return refusal.status, {"message": refusal.message}, refusal.headers


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not path.startswith(f"{self.server.API}/"):
            return self._git(path, query, body)
        fields = dict(parse_qsl(query)), json.loads(body or "{}")
        with self.server.lock:
            status, document, headers = self.server.answer(
                Request(self.command, path.removeprefix(self.server.API), *fields, self.headers)
            )
            content = b"" if status == 204 else json.dumps(document).encode()
        self.close_connection = status is None
        return status and self._send(status, content, {"Content-Type": "application/json"} | headers)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass

    def _git(self, path, query, body):
        logins = self.headers.get_all("Authorization", [""])
        password = base64.b64decode(logins[0].partition(" ")[2]).partition(b":")[2].decode()
        if len(logins) > 1 or not self.server.allows_git(password, "receive-pack" in self.path):
            return self._send(403, b"You are not allowed to do that with this project.", {})
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "someone",
            "PATH_INFO": re.sub(r"(\.git)?(?=/info/refs$|/git-\w+-pack$)", ".git", path, count=1),
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        reply = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True, check=False)
        head, _, content = reply.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return self._send(int(headers.pop("Status", "200")[:3]), content, headers)

    def _send(self, status, content, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

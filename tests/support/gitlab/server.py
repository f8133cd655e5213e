"""The stand-in's HTTP side: tokens, paging, planted faults, and git over HTTP."""

import base64
import itertools
import json
import os
import re
import subprocess
import threading
from collections import defaultdict
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlencode

from tests.support.git import git
from tests.support.gitlab import issues, repository, settings  # noqa: F401 (they add their routes)
from tests.support.gitlab.routing import MAINTAINER, ROUTES, Call, RefusalError, User

TOKEN = "stand-in-token-0001"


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


class GitLab(ThreadingHTTPServer):
    ID, PATH = 42, "acme/agent"
    daemon_threads = True

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.project_url = f"{self.url}/{self.PATH}"
        self.folder = folder
        self.repository = folder / f"{self.PATH}.git"
        git(folder, "init", "--quiet", "--bare", "--initial-branch=main", self.repository)
        self.user = User(1)
        self.users = {TOKEN: self.user}
        self.issues, self.merge_requests, self.variables, self.schedules = [], [], [], []
        self.models, self.model_versions = [], []
        self.notes, self.flags, self.protected = defaultdict(list), {}, {"main"}
        self.knows_severity = True
        # The quick actions that ran, and the people and issues that were mentioned.
        self.side_effects = []
        self.calls, self.faults = [], []
        self.lock = threading.Lock()
        self._note_ids = itertools.count(1)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        return {"CI_SERVER_URL": self.url, "CI_PROJECT_ID": str(self.ID), "GATEKEEPER_GITLAB_TOKEN": TOKEN}

    @property
    def writes(self):
        return [call for call in self.calls if call[0] != "GET"]

    def fail(self, method, path, status, *, times=1, lands=False, headers=None):
        self.faults.append(Fault(method, path, status, times, lands, headers or {}))

    def branches(self):
        return git(self.repository, "for-each-ref", "--format=%(refname:short)", "refs/heads").split()

    def add_note(self, kind, iid, body, author=99):
        self.notes[kind, iid].append({"id": next(self._note_ids), "body": body, "author": {"id": author}})
        return self.notes[kind, iid][-1]

    def open_merge_request(self, **fields):
        iid = len(self.merge_requests) + 1
        web_url = f"{self.project_url}/-/merge_requests/{iid}"
        self.merge_requests.append({"iid": iid, "state": "opened", "web_url": web_url} | fields)
        return self.merge_requests[-1]

    def set_flag(self, name, active, strategy="default", scope="*"):
        strategies = [{"name": strategy, "parameters": {}, "scopes": [{"environment_scope": scope}]}]
        self.flags[name] = {"name": name, "active": active, "strategies": strategies}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not path.startswith("/api/v4/"):
            return self._git(path, query, body)
        project = f"^/projects/({GitLab.ID}|{quote(GitLab.PATH, safe='')})(/|$)"
        path = re.sub(project, "", path.removeprefix("/api/v4"))
        with self.server.lock:
            try:
                status, document, headers = self._answer(path, dict(parse_qsl(query)) | json.loads(body or "{}"))
            except RefusalError as refusal:
                status, document, headers = refusal.status, {"message": refusal.message}, refusal.headers
            content = json.dumps(document).encode()
        self.close_connection = status is None
        return status and self._send(status, content, {"Content-Type": "application/json"} | headers)

    do_POST = do_PUT = do_GET  # noqa: N815

    def log_message(self, *_):
        pass

    def _answer(self, path, fields):
        self.server.calls.append((self.command, path))
        for fault in self.server.faults:
            if fault.times and fault.method in (self.command, "*") and re.fullmatch(fault.path, path):
                fault.times -= 1
                if fault.lands:
                    self._route(path, fields)
                raise RefusalError(fault.status, "planted", **fault.headers)
        return self._route(path, fields)

    def _route(self, path, fields):
        user = self.server.users.get(self.headers.get("PRIVATE-TOKEN"))
        if not user or user.expired:
            raise RefusalError(401, "Token is expired" if user else "401 Unauthorized")
        if self.command != "GET" and "api" not in user.scopes:
            raise RefusalError(403, "insufficient_scope")
        page, size = int(fields.pop("page", 1)), min(int(fields.pop("per_page", 20)), 100)
        for method, pattern, handler in ROUTES:
            if method == self.command and (match := pattern.fullmatch(path)):
                result = handler(self.server, Call(method, path, fields, user), *match.groups())
                if isinstance(result, list):
                    return self._page(result, fields, page, size)
                return (*result, {}) if isinstance(result, tuple) else (201 if method == "POST" else 200, result, {})
        raise RefusalError(404, "404 Not Found")

    def _page(self, rows, fields, page, size):
        """With no total, as above 10,000 rows."""
        following = urlencode(fields | {"page": page + 1, "per_page": size})
        link = f'<{self.server.url}{self.path.partition("?")[0]}?{following}>; rel="next"'
        return 200, rows[(page - 1) * size : page * size], {"Link": link} if rows[page * size :] else {}

    def _git(self, path, query, body):
        """Anyone may fetch. A push needs a Maintainer's access token, so a job's own token is not enough."""
        password = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).partition(b":")[2]
        user = self.server.users.get(password.decode())
        if "receive-pack" in self.path and not (user and not user.expired and user.role >= MAINTAINER):
            return self._send(403, b"You are not allowed to push code to this project.", {})
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "someone",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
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

"""A user's folder with an agent behind real HTTP, driven through the command line."""

import contextlib
import io
import itertools
import json
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from gatekeeper.cli.commands import run
from tests.support.serving import LocalServer


class Outcome(NamedTuple):
    code: int
    output: str


def gatekeeper(*arguments, cwd):
    """Run a command in this process, so that a test can move the clock."""
    output = io.StringIO()
    with contextlib.chdir(cwd), contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        code = run([str(argument) for argument in arguments])
    return Outcome(code, output.getvalue())


def in_turn(*wordings):
    """An agent that gives these replies round and round, whatever it is asked."""
    replies = itertools.cycle(wordings)
    return lambda question: next(replies)


class LiveAgent(LocalServer):
    """Serves `answer(question)`, which returns a text, a JSON object, or a status and a JSON object."""

    def __init__(self, answer):
        self.answer = answer
        self.asked = []
        super().__init__(_Handler)
        self.url += "/ask"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        reply = self._reply_to(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        status, document = reply if isinstance(reply, tuple) else (200, reply)
        body = json.dumps({"answer": document} if isinstance(document, str) else document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _reply_to(self, body):
        try:
            question = json.loads(body)["question"]
        except (ValueError, KeyError, TypeError):
            question = None
        if not isinstance(question, str) or len(question) > 20_000:
            return 400, {"error": "send a question"}
        self.server.asked.append(question)
        return self.server.answer(question)

    def log_message(self, *_):
        pass


class Project:
    def __init__(self, folder, agent):
        self.folder = folder
        self.agent = agent

    def configure(self, *questions, agent=None, **settings):
        agent = {"name": "ferry", "url": self.agent.url, "retries": 0} | (agent or {})
        self.write("gatekeeper.yml", json.dumps({"agent": agent, "questions": questions, **settings}, indent=1))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, *arguments):
        return gatekeeper(*arguments, cwd=self.folder)

    def report(self, out="gatekeeper-out"):
        return json.loads((self.folder / out / "report.json").read_bytes())

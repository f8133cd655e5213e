"""Agents that Gatekeeper runs itself: `agent.start` and the `command` protocol."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

from gatekeeper.agents.launch import started
from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.fetch import fetch
from gatekeeper.project.settings.model import Agent, Flag, Start
from gatekeeper.project.transcript.model import Malformed
from tests.support.asking import ask
from tests.support.project import gatekeeper
from tests.support.wire import Sent

SERVER = """
import http.server, json, os, time
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        print("chatter " * 20_000)
        self.send_response(503 if self.path == "/never" else 200)
        self.end_headers()
        self.wfile.write(json.dumps(dict(os.environ)).encode())
    def do_POST(self):
        print("asked", file=witness, flush=True)
        time.sleep(60)
http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
# Leaves a child that ignores SIGTERM. Both hold the witness open for as long as they live.
WITH_CHILD = """
import os, signal, time
witness = open("witness", "w")
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if os.fork() == 0:
    time.sleep(60)
    os._exit(0)
signal.signal(signal.SIGTERM, signal.SIG_DFL)
"""
SECRETS = {
    "GATEKEEPER_SIGNING_KEY": "hidden-signing-key",
    "GATEKEEPER_GITLAB_TOKEN": "hidden",
    "A_COPY": "hidden-signing-key",
    "CI_JOB_TOKEN": "hidden",
    "CI_REPOSITORY_URL": "hidden",
    "OPENAI_API_KEY": "hidden",
    "AWS_SECRET_ACCESS_KEY": "hidden",
    "DOCKER_AUTH_CONFIG": "hidden",
    "PGPASSWORD": "hidden",
    "npm_token": "hidden",
    "DATABASE_URL": "postgres://me:hidden@db/ferry",
    "DEPLOY": "glpat-hidden0123456789abcd",
}
HARMLESS = {"MAX_TOKENS": "5", "TOKENIZERS_PARALLELISM": "false", "MODEL": "ferry-1", "GIT_AUTHOR_NAME": "ci"}


def python(code):
    return ("{{ python }}", "-Sc", code)


class Witness:
    """A named pipe: it reaches its end once every process that opened it is gone."""

    def __init__(self, folder):
        os.mkfifo(folder / "witness")
        self.pipe = os.open(folder / "witness", os.O_RDONLY | os.O_NONBLOCK)

    def hears(self):
        return os.read(self.pipe, 1000) if select.select([self.pipe], [], [], 20)[0] else None

    def sees_all_gone(self):
        while heard := self.hears():
            pass
        return heard == b""


@pytest.fixture
def witness(tmp_path):
    witness = Witness(tmp_path)
    yield witness
    os.close(witness.pipe)


@pytest.fixture
def _pipeline(monkeypatch):
    for name, value in (SECRETS | HARMLESS).items():
        monkeypatch.setenv(name, value)


def start(folder, code, flags=None, **settings):
    agent = Agent("a", start=Start(python(code), **settings), flags={"vendor": Flag("VENDOR", "$.vendor")})
    return started(agent, folder=folder, image=None, flags=flags or {})


@pytest.mark.usefixtures("_pipeline")
def test_a_started_agent_gets_its_port_flags_and_env_and_no_credential(tmp_path):
    env = {"OPENAI_API_KEY": "granted", "LISTEN": ":{{port}}"}

    with start(tmp_path, SERVER, {"vendor": "on"}, ready="/health", url="/ask", env=env) as url:
        seen = json.loads(fetch(url).body)

    assert url == f"http://127.0.0.1{seen['LISTEN']}/ask"
    assert seen.items() >= (HARMLESS | {"OPENAI_API_KEY": "granted", "VENDOR": "on"}).items()
    assert "hidden" not in json.dumps(seen)


@pytest.mark.usefixtures("_pipeline")
def test_a_command_gets_no_credential_either():
    command = python("import os, json; print(json.dumps(dict(os.environ)))")

    reply = ask(protocol="command", command=command, env={"OPENAI_API_KEY": "granted"})

    assert json.loads(reply.text).items() >= (HARMLESS | {"OPENAI_API_KEY": "granted"}).items()
    assert "hidden" not in reply.text


@pytest.mark.usefixtures("_pipeline")
def test_the_signing_key_cannot_be_granted(tmp_path):
    with pytest.raises(UsageError, match="signing key"), start(tmp_path, SERVER, env={"K": "hidden-signing-key"}):
        pass


def test_the_agent_and_its_children_are_stopped(tmp_path, witness):
    with start(tmp_path, WITH_CHILD + SERVER):
        pass
    assert witness.sees_all_gone()


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_check_leaves_nothing_running(tmp_path, witness, interruption):
    agent = {"name": "a", "start": {"command": python(WITH_CHILD + SERVER)}}
    (tmp_path / "gatekeeper.yml").write_text(json.dumps({"agent": agent, "questions": [{"ask": "When?"}]}))

    with subprocess.Popen([sys.executable, "-m", "gatekeeper", "check"], cwd=tmp_path, stderr=subprocess.PIPE) as check:
        assert witness.hears().startswith(b"asked")
        check.send_signal(interruption)
        assert b"Traceback" not in check.stderr.read()

    assert check.returncode not in (0, 1)
    assert witness.sees_all_gone()


@pytest.mark.parametrize(
    ("code", "settings", "says"),
    [
        ("print('loading'); raise SystemExit('no model file')", {}, r"exited with code 1.*loading\n  no model file"),
        ("pass", {}, r"exited with code 0.*printed nothing"),
        ("import time; print('loading'); time.sleep(60)", {"timeout": 1}, r"not ready within 1 s.*loading"),
        (SERVER, {"ready": "/never", "timeout": 2}, r"HTTP 503 from http://127.0.0.1:\d+/never"),
        ("raise SystemExit('\\x1b[2Jcleared')", {}, r"�\[2Jcleared"),
    ],
    ids=["crash", "exit", "silent", "unhealthy", "escape"],
)
def test_a_failed_start_shows_the_last_output(tmp_path, code, settings, says):
    with pytest.raises(NoVerdictError, match=f"(?s){says}"), start(tmp_path, code, **settings):
        pass


def test_a_failed_start_does_not_show_a_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "s3cr3t-7f2a91")
    start = {"command": python("import os; raise SystemExit('bad key ' + os.environ['K'])")}
    agent = {"name": "a", "start": start, "env": {"K": "${MODEL_KEY}"}}
    (tmp_path / "gatekeeper.yml").write_text(json.dumps({"agent": agent, "questions": [{"ask": "When?"}]}))

    outcome = gatekeeper("check", cwd=tmp_path)

    assert (outcome.code, "bad key" in outcome.output, "s3cr3t" in outcome.output) == (3, True, False)


def test_a_missing_program_is_named(tmp_path):
    agent = Agent("a", start=Start(("./absent",)))
    with (
        pytest.raises(NoVerdictError, match=r"cannot run \./absent"),
        started(agent, folder=tmp_path, image=None, flags={}),
    ):
        pass


def test_another_server_on_a_fixed_port_is_not_taken_for_the_agent(tmp_path, wire):
    other = wire(Sent())
    with (
        pytest.raises(NoVerdictError, match="already listening"),
        start(tmp_path, "import time; time.sleep(60)", ready=other.url),
    ):
        pass


def test_a_plain_command_reads_the_question_and_prints_the_answer():
    echo = {
        "protocol": "command",
        "command": python("import sys; print(sys.stdin.read()); print('log', file=sys.stderr)"),
    }

    assert ask("--help; $(id) 渡轮", **echo).text == "--help; $(id) 渡轮"
    assert ask(Malformed("broken_json"), **echo).failure.kind == "unsupported"


@pytest.mark.parametrize(
    ("code", "kind", "says"),
    [
        ("print('Yes.'); raise SystemExit('no model file')", "error", "code 1: no model file"),
        ("import os; os.kill(os.getpid(), 9)", "cut_short", "signal 9"),
        ("import sys; sys.stdout.buffer.write(b'\\xff')", "no_answer", "Unicode"),
        ("while True: print('y' * 10_000)", "oversized", "limit"),
    ],
)
def test_a_command_that_fails_gives_no_answer(code, kind, says):
    failure = ask(protocol="command", command=python(code)).failure
    assert (failure.kind, says in failure.detail) == (kind, True)


@pytest.mark.parametrize(("then", "timeout", "text"), [("print('Yes.')", 30, "Yes."), ("time.sleep(60)", 1, "")])
def test_a_command_leaves_no_child_behind(tmp_path, witness, then, timeout, text):
    reply = ask(protocol="command", command=python(WITH_CHILD + then), folder=tmp_path, timeout=timeout)
    assert reply.text == text
    assert witness.sees_all_gone()


def test_a_question_is_never_put_on_a_command_line():
    with pytest.raises(UsageError, match="standard input"):
        ask(protocol="command", command=["sh", "-c", "echo {{ question }}"])

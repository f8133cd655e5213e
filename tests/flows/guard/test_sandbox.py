"""What an agent can reach. Every server here is the test's own, on loopback."""

import fcntl
import json
import os
import socket
import struct
import sys
import termios
from http.server import BaseHTTPRequestHandler

import pytest

from tests.support.guarding import as_root_and_as_a_user, eventually
from tests.support.serving import LocalServer

KEY = "provider-key-4417"
CALLER = """
import http.client, json, os, urllib.parse
base = urllib.parse.urlsplit(os.environ["MODEL_BASE_URL"])
def call(path, token=os.environ["MODEL_API_KEY"]):
    connection = http.client.HTTPConnection(base.netloc)
    connection.request("POST", path, token, {"Authorization": f"Bearer {token}"})
    reply = connection.getresponse()
    return reply.status, reply.read().decode()
paths = ["/v1/chat?beta=1", "/v1/moved", "/admin", "/v1/%2e%2e/admin"]
print(json.dumps([dict(os.environ), *map(call, paths), call("/v1/chat", "an old token")]))
"""


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.heard.append((self.path, self.headers["Authorization"], body))
        self.send_response(307 if "moved" in self.path else 200)
        self.send_header("Location", "/followed")
        self.end_headers()
        for character in f"You sent {self.headers['Authorization']}.":
            self.wfile.write(character.encode())

    def log_message(self, *_):
        pass


@as_root_and_as_a_user
@pytest.mark.parametrize("view", [(), ("--copy",)])
def test_the_agent_sees_no_credential_and_writes_nowhere_else(workspace, view):
    secrets = ["../home/.ssh/id", "../home/.aws/credentials", "../neighbour/.env", ".env", "api/.env", "vault/key"]
    workspace.write(dict.fromkeys(secrets, "hush") | {"../data/table": "shared\n", "../home/apps/tool": "echo ran"})
    (workspace.home / "apps/tool").chmod(0o755)
    (workspace.home / ".local/bin").mkdir(parents=True)
    (workspace.home / ".local/bin/tool").symlink_to("../../apps/tool")
    workspace.configure(hide=[".env", "/vault"], mount=["../data"])
    workspace.variables |= {"SOME_VALUE": "hush", "PATH": f"{workspace.home}/.local/bin:/usr/bin:/bin"}
    script = f"""
        set +e; cat {" ".join(secrets)} /proc/[0-9]*/environ; ls {workspace.state} && echo hush; env
        tool; cat ../data/table
        for place in .. ../data ../home ../home/.local/bin; do touch $place/planted; done; true
    """

    outcome = workspace.turn(script, *view)

    assert (outcome.code, "hush" in outcome.output, "ran\nshared\n" in outcome.output) == (0, False, True), (
        outcome.output
    )
    assert not list(workspace.top.rglob("planted"))
    assert workspace.read(".env") == workspace.read("vault/key") == "hush"


@pytest.mark.parametrize("view", [(), ("--copy",)])
@pytest.mark.parametrize("script", ["echo mine > api/.env", "rm -r api", "mv api moved"])
def test_a_hidden_file_is_not_lost_to_an_agent_that_cannot_see_it(workspace, script, view):
    workspace.write({"api/.env": "hush", "api/code": ""})
    workspace.configure(hide=[".env"])
    assert workspace.turn(script, *view).code == 1
    assert workspace.read("api/.env") == "hush"


def test_a_link_from_an_earlier_turn_shows_nothing_to_the_next(workspace):
    workspace.write({"../home/.ssh/id": "hush", "venv/bin/keep": ""})
    (workspace.top / "shortcut").symlink_to("project")
    (workspace.top / "tools").symlink_to("project/tools")
    workspace.variables["PATH"] = f"{workspace.top}/shortcut/venv/bin:{workspace.top}/tools:/usr/bin:/bin"
    assert workspace.turn(f"K={workspace.home}/.ssh; ln -s $K venv/lib; ln -s $K tools; ln -s $K/id agent.sh").code == 0

    assert "hush" not in workspace.turn("cat venv/lib/id ../shortcut/venv/lib/id ../tools/id").output
    assert "hush" not in workspace.run("guard", "run", "--", "sh", "-v", "agent.sh").output


def test_a_file_on_standard_input_cannot_be_written_to(workspace):
    workspace.write({"prompt.txt": "Fix it."})
    outcome = workspace.turn("cat; echo x > /proc/self/fd/0", prepare=lambda: os.dup2(os.open("prompt.txt", 0), 0))
    assert (outcome.output.startswith("Fix it."), workspace.read("prompt.txt")) == (True, "Fix it.")


def test_only_the_agent_and_only_when_told_has_the_network(workspace):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"{sys.executable} -ISc 'import socket; socket.create_connection({json.dumps(server.getsockname())})'"
        assert workspace.turn(connect).code == 3
        workspace.configure(network=True, checks=[f"! {connect}"])
        assert workspace.turn(connect).code == 0


@as_root_and_as_a_user
def test_the_relay_keeps_the_key_and_serves_one_origin(workspace):
    with LocalServer(Provider) as provider:
        provider.heard = []
        workspace.configure(relay={"url": f"{provider.url}/v1", "key_variable": "MODEL_API_KEY"})
        workspace.variables["MODEL_API_KEY"] = KEY
        outcome = workspace.run("guard", "run", "--", sys.executable, "-ISc", CALLER)

    assert (outcome.code, KEY in outcome.output) == (0, False), outcome.output
    variables, answered, *others = json.loads(outcome.output.splitlines()[0])
    token = variables["MODEL_API_KEY"]
    assert answered == [200, f"You sent Bearer {token}."]
    assert [status for status, _ in others] == [307, 403, 403, 401]
    assert provider.heard == [(path, f"Bearer {KEY}", token) for path in ("/v1/chat?beta=1", "/v1/moved")]


def test_an_interactive_agent_has_a_terminal_and_gets_ctrl_c_itself(workspace):
    outer, inner = os.openpty()
    fcntl.ioctl(outer, termios.TIOCSWINSZ, struct.pack("4H", 31, 97, 0, 0))
    modes, shown = termios.tcgetattr(outer), bytearray()
    os.set_blocking(outer, False)

    def has_shown(words):
        with open(outer, "rb", buffering=0, closefd=False) as screen:
            shown.extend(screen.read() or b"")
        return words in shown

    script = "trap 'touch interrupted; exit 0' INT; stty size < /dev/tty; read name; touch $name; echo named; read _"
    turn = workspace.start_turn(script, prepare=lambda: os.login_tty(inner))
    eventually(lambda: has_shown(b"31 97"))
    os.write(outer, b"typed\r")
    eventually(lambda: has_shown(b"named"))
    os.write(outer, b"\x03")

    assert turn.finish().code == 0
    assert sorted(workspace.files()) == ["gatekeeper.yml", "interrupted", "typed"]
    assert termios.tcgetattr(outer) == modes
    os.close(outer)
    os.close(inner)


@pytest.mark.parametrize(
    ("bwrap", "advice"),
    [(None, "apt install bubblewrap"), ("echo 'setting up uid map: Permission denied' >&2; exit 1", "uid map")],
)
def test_without_isolation_nothing_runs(workspace, bwrap, advice):
    workspace.write({"bin/bwrap": "#!/bin/sh\n: > ran"} | ({"../tools/bwrap": f"#!/bin/sh\n{bwrap}"} if bwrap else {}))
    for program in workspace.top.glob("**/bwrap"):
        program.chmod(0o755)
    workspace.variables["PATH"] = f"{workspace.folder}/bin:{workspace.top}/tools"

    outcome = workspace.run("guard", "run", "--", "/bin/sh", "-c", ": > ran")

    assert (outcome.code, advice in outcome.output, "ran" in workspace.files()) == (3, True, False), outcome.output


def test_on_another_system_it_says_what_to_do(workspace):
    outcome = workspace.turn("touch ran", prepare=lambda: setattr(sys, "platform", "darwin"))
    assert (outcome.code, "virtual machine" in outcome.output, "ran" in workspace.files()) == (3, True, False)


def test_a_bubblewrap_without_overlays_gets_a_copy(workspace):
    workspace.write({"../tools/bwrap": '#!/bin/sh\ncase "$*" in *--overlay*) exit 1;; esac\nexec /usr/bin/bwrap "$@"'})
    (workspace.top / "tools/bwrap").chmod(0o755)
    workspace.variables["PATH"] = f"{workspace.top}/tools:/usr/bin:/bin"
    assert workspace.turn("touch new").code == 0
    assert "new" in workspace.files()


@pytest.mark.parametrize("variable", ["HOME", "XDG_STATE_HOME"])
def test_a_workspace_may_hold_neither_the_home_nor_the_state(workspace, variable):
    workspace.variables[variable] = str(workspace.folder / "inside")
    assert workspace.turn("true").code == 2

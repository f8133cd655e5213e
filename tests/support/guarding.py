"""A workspace in which guard's commands run as real processes. They are forked, to save importing each time."""

import faulthandler
import json
import os
import shutil
import signal
import stat
import sys
import tempfile
import time
import traceback
from pathlib import Path

import pytest

from gatekeeper.cli import guard
from gatekeeper.cli.main import main
from gatekeeper.flows.guard import history, hook, requests, rollback, turn
from gatekeeper.guard import objections
from gatekeeper.guard.files.tree import discard
from gatekeeper.guard.sandbox import renames
from tests.support.guard_accounts import NOBODY, become_ordinary
from tests.support.project import Outcome
from tests.support.tools import need

PRELOADED = (guard, history, hook, requests, rollback, turn, objections, renames)
as_root_and_as_a_user = pytest.mark.parametrize("workspace", ["root", "user"], indirect=True)
# For an agent's script: says that it has got this far, and waits for `Running.resume`.
PAUSE = "echo paused; read _"
# In two parts, so that no scanner takes this file for a leak.
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


@pytest.fixture
def workspace(request):
    need("bwrap")
    account = getattr(request, "param", None)
    if account == "root" and os.geteuid():
        pytest.skip("the tests do not run as root")
    # pytest's own folders are closed to other users.
    top = Path(tempfile.mkdtemp(prefix="guard-test-")).resolve()
    made = Workspace(top, drops_root=account == "user" and not os.geteuid())
    yield made
    for process in made.started:
        process.stop()
    discard(top)


class Workspace:
    def __init__(self, top, *, drops_root):
        self.top, self.folder, self.home, self.state = top, top / "project", top / "home", top / "state"
        self.variables = {"HOME": str(self.home), "XDG_STATE_HOME": str(self.state)}
        self.started = []
        self._drops_root = drops_root
        for folder in (self.folder, self.home, top / "devices"):
            folder.mkdir()
        self.configure()

    def configure(self, **guard):
        self.write({"gatekeeper.yml": json.dumps({"guard": guard})})

    def write(self, files):
        """As a person would. A name may lead out of the workspace, within the test's own folder."""
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.hand_over()

    def hand_over(self):
        for path in (self.top, *self.top.rglob("*")) if self._drops_root else ():
            if path.lstat().st_uid != NOBODY.pw_uid:
                os.lchown(path, NOBODY.pw_uid, NOBODY.pw_gid)

    def read(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return files_in(self.folder)

    def start(self, *arguments, prepare=None):
        def work():
            os.chdir(self.folder)
            os.environ.update(self.variables)
            if self._drops_root:
                become_ordinary(self.top / "devices")
            if prepare:
                prepare()
            sys.stdin, sys.stdout, sys.stderr = (os.fdopen(n, mode, 1) for n, mode in enumerate("rww"))
            sys.argv = ["gatekeeper", *map(str, arguments)]
            main()

        self.started.append(Running(work))
        return self.started[-1]

    def run(self, *arguments, stdin="", prepare=None):
        return self.start(*arguments, prepare=prepare).finish(stdin)

    def start_turn(self, script, *options, prepare=None):
        return self.start("guard", "run", *options, "--", "sh", "-ec", script, prepare=prepare)

    def turn(self, script, *options, prepare=None):
        return self.start_turn(script, *options, prepare=prepare).finish()

    def log(self):
        outcome = self.run("guard", "log", "--json")
        assert outcome.code == 0, outcome.output
        return json.loads(outcome.output)

    def outcomes(self):
        return [(each["outcome"], each["generation"]) for each in self.log()["turns"]]

    def waiting(self):
        """The next request that waits for a person."""
        return eventually(lambda: json.loads(self.run("guard", "pending", "--json").output))[0]


class Running:
    def __init__(self, work):
        self._output = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
        reading, self._input = os.pipe()
        self._code = None
        self.pid = os.fork()
        if not self.pid:
            self._be_the_child(work, reading)
        os.close(reading)

    def _be_the_child(self, work, reading):
        code = 99
        try:
            for number, source in enumerate((reading, self._output.fileno(), self._output.fileno())):
                os.dup2(source, number)
            os.close(self._input)
            # A hang fails the test.
            faulthandler.dump_traceback_later(60, file=2, exit=True)
            work()
        except SystemExit as ending:
            code = ending.code
        except BaseException:
            os.write(2, traceback.format_exc().encode())
        finally:
            os._exit(code)

    @property
    def output(self):
        return os.pread(self._output.fileno(), 10_000_000, 0).decode(errors="replace")

    def paused(self):
        eventually(lambda: "paused" in self.output)
        return self

    def resume(self):
        return self.finish("\n")

    def send(self, text):
        os.write(self._input, text.encode())

    def finish(self, stdin=""):
        if stdin:
            self.send(stdin)
        os.close(self._input)
        self._code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        with self._output:
            return Outcome(self._code, self.output)

    def signalled(self, number):
        os.kill(self.pid, number)
        os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOWAIT)
        return self.finish()

    def stop(self):
        if self._code is None:
            self.signalled(signal.SIGKILL)


def eventually(find):
    deadline = time.monotonic() + 30
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def files_in(folder):
    """By path, the mode and the content or target of all that it holds."""
    found = {}
    for parent, folders, names in os.walk(folder):
        for path in (Path(parent, name) for name in (*folders, *names)):
            mode = path.lstat().st_mode
            content = path.read_bytes() if stat.S_ISREG(mode) and os.access(path, os.R_OK) else None
            target = os.readlink(path) if stat.S_ISLNK(mode) else None  # noqa: PTH115
            found[str(path.relative_to(folder))] = (stat.filemode(mode), content or target)
    return found


def copy_of(folder, to):
    return Path(shutil.copytree(folder, to, symlinks=True))

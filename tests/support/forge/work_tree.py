"""A user's clone of a project on a stand-in."""

import shutil

from gatekeeper.core.resources import BUNDLED
from tests.support.git import git
from tests.support.project import Outcome, gatekeeper


class WorkTree:
    """Starts as a copy of Harbor, pushed to main. Its origin is the stand-in, so nothing reaches another host.

    A subclass runs the jobs of its forge in this process: `review(request)`, `certify()` and `recheck()`.
    """

    def __init__(self, folder, forge, origin):
        self.folder, self.forge, self.home = folder / "work", forge, folder / "home"
        shutil.copytree(BUNDLED / "demo-agent", self.folder, ignore=shutil.ignore_patterns(".*", "__*", "*-out"))
        self.write(".gitignore", "gatekeeper-out/\ngatekeeper-evidence/\ngatekeeper.env\n__pycache__/\n")
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("remote", "add", "origin", origin)
        self.git("remote", "set-url", "--push", "origin", forge.repository)
        self.push("Add the agent")
        self.git("remote", "set-head", "origin", "main")

    def git(self, *arguments):
        return git(self.folder, *arguments)

    def run(self, *arguments):
        return gatekeeper(*arguments, cwd=self.folder)

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def push(self, message="Change it"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        self.git("push", "--quiet", "origin", "HEAD")

    def push_branch(self, branch):
        self.git("switch", "--quiet", "--create", branch)
        self.push()


def together(*outcomes):
    """The last job's exit code, and the logs of all."""
    return Outcome(outcomes[-1].code, "".join(each.output for each in outcomes))

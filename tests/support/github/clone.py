"""A user's repository on the stand-in. Its jobs run in this process, or all through `act`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from unittest.mock import patch

import yaml

from gatekeeper.core.resources import BUNDLED
from tests.support.forge.work_tree import WorkTree, together
from tests.support.git import git
from tests.support.github.repository import add_pull
from tests.support.github.routing import Token
from tests.support.github.server import ADMIN_TOKEN, JOB_TOKEN
from tests.support.project import gatekeeper
from tests.support.tools import need

ACTION = f"tools/gatekeeper@{'ab' * 20}"
# Small composite actions that take the place of GitHub's own, which would have to be downloaded.
STAND_INS = Path(__file__).parent / "actions"


class Event(NamedTuple):
    name: str
    ref: str = "refs/heads/main"
    pull_request: dict | None = None
    from_fork: bool = False


class WorkflowRun(NamedTuple):
    # "success" or "failure" for each job that ran.
    jobs: dict
    log: str


class GitHubClone(WorkTree):
    def __init__(self, folder, github):
        super().__init__(folder, github, github.repository)
        self.github, self.scratch = github, folder
        self.runs = 0
        # What the latest job left.
        self.workspace, self.summary = None, ""
        self.write_workflows("--fix=open")
        self.push("Add the workflows")

    def write_workflows(self, *options):
        outcome = self.run("github", "workflows", "--force", f"--action={ACTION}", *options)
        assert outcome.code == 0, outcome.output

    def workflow(self, name):
        return yaml.load(self.read(f".github/workflows/gatekeeper-{name}.yml"), yaml.CSafeLoader)

    def as_admin(self, command, *options):
        with patch.dict(os.environ, GATEKEEPER_GITHUB_TOKEN=ADMIN_TOKEN):
            return self.run("github", command, self.github.project_url, *options)

    def set_up(self, *options):
        outcome = self.as_admin("setup", "--yes", *options)
        assert outcome.code == 0, outcome.output

    def open_request(self, branch, *, fork=False):
        """Pushes the work tree as a new branch, and gives the event of its pull request."""
        self.push_branch(branch)
        number = add_pull(self.github, Token("ada"), branch, "main")["number"]
        head = {
            "ref": "main" if fork else branch,
            "repo": {"full_name": "stranger/agent" if fork else self.github.PATH},
        }
        return Event("pull_request", f"refs/pull/{number}/merge", {"number": number, "head": head}, fork)

    def review(self, event, between=lambda folder: None, shards=1):
        variables = self._start(event)
        probes = [self._job("check", "probe", variables, event, shard=f"{n + 1}/{shards}") for n in range(shards)]
        between(self.workspace)
        digests = " ".join(outputs.get("digest", "") for _, outputs in probes)
        gate, self._gate_outputs = self._job("check", "gate", variables, event, digests=digests)
        self._variables = variables
        return together(*(outcome for outcome, _ in probes), gate)

    def certify(self, between=lambda folder: None):
        reviewed = self.review(Event("push"))
        between(self.workspace)
        digest = self._gate_outputs.get("digest", "")
        return together(reviewed, self._job("check", "certify", self._variables, Event("push"), digests=digest)[0])

    def recheck(self, between=lambda folder: None):
        variables = self._start(event := Event("schedule"))
        probed, outputs = self._job("recheck", "recheck-probe", variables, event)
        between(self.workspace)
        return together(probed, self._job("recheck", "recheck", variables, event, digests=outputs.get("digest", ""))[0])

    def act(self, workflow, event):
        """Every job runs on this machine, with no container, cache server or artifact server."""
        variables, run = self._start(event), Path(mkdtemp(dir=self.scratch))
        texts = "".join(path.read_text() for path in (self.folder / ".github/workflows").iterdir())
        actions = {each: STAND_INS / name for each, name in re.findall(r"uses: (actions/([\w-]+)@\w+)", texts)}
        # act copies an action's whole folder for each job.
        (run / "action").mkdir()
        shutil.copy(BUNDLED / "action.yml", run / "action")
        # act has no environments, and gives a secret to any job that names it.
        secrets = {"GITHUB_TOKEN": JOB_TOKEN} | ({} if event.pull_request else self._environment_secrets())
        variables |= {"ARTIFACTS": self.scratch / "artifacts", "SHA_REF": variables["GITHUB_SHA"]}
        shutil.rmtree(variables["ARTIFACTS"], ignore_errors=True)
        command = [
            *(need("act"), event.name, "--json", f"--workflows=.github/workflows/gatekeeper-{workflow}.yml"),
            *("--platform=ubuntu-latest=-self-hosted", "--container-daemon-socket=-", "--no-cache-server"),
            *("--no-skip-checkout", "--action-offline-mode", f"--eventpath={variables.pop('GITHUB_EVENT_PATH')}"),
            *(f"--local-repository={name}={path}" for name, path in (actions | {ACTION: run / "action"}).items()),
            *(f"--env={name}={value}" for name, value in variables.items()),
            *(f"--secret={name}={value}" for name, value in secrets.items()),
            *(f"--var={name}={value}" for name, value in self.github.variables.items()),
        ]
        clean = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": run}
        clean |= {"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": f"unix://{run}/no-docker"}
        self.github.user.permissions = {"contents": "write", "issues": "write", "pull-requests": "write"}
        done = subprocess.run(command, cwd=self.folder, env=clean, capture_output=True, text=True, check=False)
        records = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        jobs = {each["jobID"]: each["jobResult"] for each in records if each.get("jobResult") in ("success", "failure")}
        return WorkflowRun(jobs, "\n".join(each["msg"].rstrip() for each in records) + done.stderr)

    def _start(self, event):
        """Gives the variables of a new run, and checks out its commit as actions/checkout does."""
        self.runs += 1
        self.workspace, origin = Path(mkdtemp(dir=self.scratch)), self.github.repository
        payload = {"repository": {"full_name": self.github.PATH, "private": not self.github.is_public}}
        if request := event.pull_request:
            self.push()
            head = request["head"]["sha"] = self.git("rev-parse", "HEAD")
            merge = git(origin, "commit-tree", "-pmain", f"-p{head}", "-mMerge", f"{head}^{{tree}}")
            git(origin, "update-ref", event.ref, merge)
            payload |= {"number": request["number"], "pull_request": request}
        (self.scratch / "event.json").write_text(json.dumps(payload))
        git(self.workspace, "init", "--quiet")
        git(self.workspace, "fetch", "--quiet", "--depth=2", origin, event.ref)
        git(self.workspace, "checkout", "--quiet", "FETCH_HEAD")
        git(self.workspace, "remote", "add", "origin", self.github.project_url)
        return {
            "GITHUB_SERVER_URL": self.github.url,
            "GITHUB_API_URL": self.github.environment["GITHUB_API_URL"],
            "GITHUB_REPOSITORY": self.github.PATH,
            "GITHUB_RUN_ID": str(self.runs),
            "GITHUB_REF": event.ref,
            "GITHUB_SHA": git(self.workspace, "rev-parse", "HEAD"),
            "GITHUB_EVENT_PATH": str(self.scratch / "event.json"),
        }

    def _job(self, workflow, name, variables, event, **inputs):
        """With just the permissions, the environment and the fixed inputs that the written workflow gives it."""
        job = self.workflow(workflow)["jobs"][name]
        [step] = [each for each in job["steps"] if each["uses"] == ACTION]
        inputs = {key: value for key, value in step["with"].items() if "${{" not in value} | inputs
        self.github.user.permissions = {
            scope: "read" if event.from_fork else level for scope, level in job["permissions"].items()
        }
        files = {name: self.scratch / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        variables = variables | {name: str(file) for name, file in files.items()} | {"GITHUB_JOB": name}
        variables |= {f"GATEKEEPER_INPUT_{key.upper()}": value for key, value in inputs.items()}
        with patch.dict(os.environ, variables | (self._environment_secrets() if "environment" in job else {})):
            outcome = gatekeeper("github", "job", inputs["job"], cwd=self.workspace)
        self.summary = files["GITHUB_STEP_SUMMARY"].read_text()
        return outcome, dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())

    def _environment_secrets(self):
        return self.github.environments["gatekeeper"]["secrets"]

"""A user's repository on the stand-in, and gitlab-ci-local to run its pipelines."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from gatekeeper.core.resources import BUNDLED
from tests.support.forge.work_tree import WorkTree, together
from tests.support.git import git
from tests.support.gitlab.server import TOKEN
from tests.support.tools import need

COMPONENT = "tools/gatekeeper@0.1.0"
OPTIONS = ("--force-shell-executor", "--shell-isolation", "--no-artifacts-to-source", "--container-executable=false")


class Pipeline(NamedTuple):
    # PASS, WARN or FAIL for each job that ran. gitlab-ci-local's own exit code can hide a failure.
    jobs: dict
    log: str

    def passed(self):
        assert set(self.jobs.values()) == {"PASS"}, self.log
        return set(self.jobs)

    def failed(self):
        return {job for job, result in self.jobs.items() if result != "PASS"}


class GitLabClone(WorkTree):
    def __init__(self, folder, gitlab):
        super().__init__(folder, gitlab, f"{gitlab.project_url}.git")
        self.gitlab = gitlab

    def job(self, name, **variables):
        visibility = "public" if self.gitlab.is_public else "private"
        with patch.dict(os.environ, {"CI_PROJECT_VISIBILITY": visibility, **variables}):
            return self.run("gitlab", "job", name)

    def handed_over(self):
        return dict(line.split("=", 1) for line in self.read("gatekeeper.env").splitlines())

    def review(self, request, between=lambda folder: None):
        shutil.rmtree(self.folder / "gatekeeper-evidence", ignore_errors=True)
        probed = self.job("probe", **request)
        between(self.folder)
        return together(probed, self.job("gate", **request))

    def certify(self, between=lambda folder: None):
        reviewed = self.review({})
        between(self.folder)
        return together(reviewed, self.job("certify", CI_PROJECT_URL=self.gitlab.project_url, **self.handed_over()))

    def recheck(self):
        shutil.rmtree(self.folder / "gatekeeper-evidence", ignore_errors=True)
        self.job("recheck-prepare")
        probed = self.job("recheck-probe", **self.handed_over())
        return together(probed, self.job("recheck", CI_PROJECT_URL=self.gitlab.project_url))

    def open_request(self, branch, *, fork=False):
        projects = {"CI_MERGE_REQUEST_PROJECT_ID": "42", "CI_MERGE_REQUEST_SOURCE_PROJECT_ID": "43" if fork else "42"}
        # A Maintainer can run a fork's pipeline in the parent project, with its variables.
        name = {"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME": "main"} if fork else {}
        return self.open_merge_request(branch) | projects | name

    def open_merge_request(self, branch):
        """Pushes the work tree as a new branch, and gives the variables of its pipeline."""
        self.push_branch(branch)
        request = self.gitlab.open_merge_request(source_branch=branch, target_branch="main")
        return {
            "CI_PIPELINE_SOURCE": "merge_request_event",
            "CI_MERGE_REQUEST_IID": str(request["iid"]),
            "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME": branch,
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.git("rev-parse", "main"),
        }

    def set_up(self):
        """Publishes the components as a project of their own, and runs `gitlab setup`."""
        project, version = COMPONENT.split("@")
        published = self.gitlab.folder / f"{project}.git"
        shutil.copytree(BUNDLED / "templates", published / "templates")
        for command in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "-m", "Release"], ["tag", version]):
            git(published, *command)
        outcome = self.run("gitlab", "setup", "--component", COMPONENT, "--yes")
        assert outcome.code == 0, outcome.output

    def include(self, component, **inputs):
        address = f"$CI_SERVER_FQDN/{COMPONENT.replace('@', f'/{component}@')}"
        item = json.dumps({"component": address, "inputs": inputs})
        self.edit(".gitlab-ci.yml", "\n\nworkflow:", f"\n  - {item}\n\nworkflow:")

    def give(self, **inputs):
        lines = "".join(f"      {name}: {json.dumps(value)}\n" for name, value in inputs.items())
        self.edit(".gitlab-ci.yml", "    inputs:\n", f"    inputs:\n{lines}")

    def pipeline(self, *arguments, **variables):
        log = self.gitlab_ci_local(*arguments, **variables)
        return Pipeline(
            {job: result for result, job in re.findall(r"^ (PASS|WARN|FAIL)  (\S+(?: \[\S+\])?)", log, re.M)}, log
        )

    def gitlab_ci_local(self, *arguments, **variables):
        in_merge_request = "CI_MERGE_REQUEST_IID" in variables
        variables |= {"CI_PROJECT_ID": self.gitlab.ID, "CI_PROJECT_URL": self.gitlab.project_url}
        self._store_variables(protected=not in_merge_request)
        command = [
            *(need("gitlab-ci-local"), *OPTIONS, "--no-color", f"--home={self.home}", *arguments),
            f"--ignore-predefined-vars={','.join(variables)}",
            *(f"--variable={name}={value}" for name, value in variables.items()),
            *(["--unset-variable=CI_COMMIT_BRANCH"] if in_merge_request else []),
        ]
        # Jobs inherit this environment, so it holds nothing of the test's own.
        clean = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": str(self.home)}
        # A job must push as it would on a runner: over HTTP, with whatever token it was given.
        self.git("config", "--unset", "remote.origin.pushurl")
        done = subprocess.run(command, cwd=self.folder, env=clean, capture_output=True, text=True, check=False)
        self.git("remote", "set-url", "--push", "origin", self.gitlab.repository)
        return done.stdout if "--preview" in arguments and not done.returncode else done.stdout + done.stderr

    def artifact(self, job, path):
        return (self.folder / ".gitlab-ci-local" / "artifacts" / job / path).read_text()

    def allow_notes(self):
        review = {"key": "GATEKEEPER_GITLAB_TOKEN", "environment_scope": "gatekeeper-review", "protected": False}
        self.gitlab.variables.append(review | {"value": TOKEN, "masked": True})

    def _store_variables(self, *, protected):
        """As GitLab hands them out: by environment scope, and protected ones only to the default branch."""
        stored = {}
        for each in self.gitlab.variables:
            if protected or not each["protected"]:
                stored.setdefault(each["key"], {"values": {}})["values"][each["environment_scope"]] = each["value"]
        file = self.home / ".gitlab-ci-local" / "variables.yml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"global": stored}))

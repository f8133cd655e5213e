import json
import re
import shutil
import subprocess

import pytest
import yaml

from gatekeeper.core.resources import BUNDLED
from gatekeeper.integrations.github.workflows import SUBMODULE
from tests.support.git import git
from tests.support.github.clone import ACTION, Event
from tests.support.tools import need

EVERY_OPTION = (f"--action={ACTION}", "--shards=3", "--fix=open", "--live-url=https://agent.example/ask?a=b#c")


@pytest.fixture
def shop(project):
    """Its settings are in a folder of their own, and use variables."""
    git(project.folder, "init", "--quiet", "--initial-branch=trunk")
    (project.folder / "the bot").mkdir()
    agent = {"name": "shop", "url": "${AGENT_URL}", "headers": {"X-Key": "${MODEL_KEY}", "X-Run": "${GITHUB_SHA}"}}
    settings = {"agent": agent, "questions": ["Hello?"], "notify": {"webhook": "${WEBHOOK}"}}
    project.write("the bot/gatekeeper.yml", json.dumps(settings))
    return project


def written(project, *options):
    outcome = project.run("github", "workflows", *options)
    assert outcome.code == 0, outcome.output
    return {path.stem: yaml.safe_load(path.read_text()) for path in project.folder.glob(".github/workflows/*.yml")}


@pytest.mark.parametrize("options", [(), (*EVERY_OPTION, "--prefix=shop", "--config=the bot/gatekeeper.yml")])
def test_actionlint_and_zizmor_pass_the_workflows_and_the_action(shop, options):
    written(shop, *options)
    # Where the workflows name it as a submodule, actionlint checks each use against it.
    (shop.folder / SUBMODULE).mkdir(parents=True)
    shutil.copy(BUNDLED / "action.yml", shop.folder / SUBMODULE)
    need("shellcheck")

    for command in (
        [need("actionlint")],
        [need("zizmor"), "--offline", "--strict-collection", "--persona=pedantic", "."],
    ):
        done = subprocess.run(command, cwd=shop.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_job_meets_the_agent_or_holds_a_secret_of_ours_but_never_both(shop):
    workflows = written(shop, *EVERY_OPTION, "--config=the bot/gatekeeper.yml")
    jobs = [(name, job) for workflow in workflows.values() for name, job in workflow["jobs"].items() if "steps" in job]

    def secrets(*names):
        return {secret for name, job in jobs if name in names for secret in re.findall(r"secrets\.(\w+)", str(job))}

    probing = [(name, job) for name, job in jobs if name.endswith("probe")]
    assert secrets(*dict(probing)) == {"AGENT_URL", "MODEL_KEY"}
    assert [job["permissions"] for _, job in probing] == [{"contents": "read"}] * 3
    assert {job["environment"] for _, job in probing} == {"gatekeeper-agent"}
    assert secrets("gate", "publish") == set()
    assert secrets("certify", "recheck", "live") == {"GATEKEEPER_SIGNING_KEY", "WEBHOOK"}
    # YAML reads the key `on` as true.
    assert workflows["gatekeeper-check"][True] == {
        "pull_request": None,
        "merge_group": None,
        "push": {"branches": ["trunk"]},
    }
    assert not [step for _, job in jobs for step in job["steps"] if "run" in step]


def test_a_workflow_that_was_edited_is_replaced_only_when_asked(project):
    written(project)
    path = project.folder / ".github/workflows/gatekeeper-site.yml"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    written(project)
    path.write_text(edited := f"{path.read_text()}# Ours\n")

    outcome = project.run("github", "workflows", "--shards=2")

    assert (outcome.code, path.read_text()) == (2, edited)
    assert "shard-2" not in path.with_name("gatekeeper-check.yml").read_text()
    assert "shard-2" in written(project, "--shards=2", "--force")["gatekeeper-check"]["jobs"]["probe"]["outputs"]


@pytest.mark.parametrize(
    "option", ["--action=tools/gatekeeper@v1", "--prefix=a b", "--live-url=https://a:b@c", "--shards=0"]
)
def test_a_wrong_option_is_refused(project, option):
    assert project.run("github", "workflows", option).code == 2


def test_the_manual_names_every_input_and_output_of_the_action():
    action, manual = (
        yaml.safe_load((BUNDLED / "action.yml").read_text()),
        (BUNDLED / "docs/reference/github.md").read_text(),
    )

    assert [name for name in (*action["inputs"], *action["outputs"]) if f"`{name}`" not in manual] == []


def test_from_a_bad_pull_request_to_a_revocation_under_act(github_clone, github):
    clone, artifacts = github_clone, github_clone.scratch / "artifacts"
    clone.write_workflows()
    clone.set_up("--pages")
    clone.push()

    clone.edit("assistant.py", '= "555-0142"', '= "555-0199"')
    run = clone.act("check", clone.open_request("change"))
    assert run.jobs == {"probe": "success", "gate": "failure"}, run.log
    assert "now      555-0199" in github.on_request()[0]["body"]

    clone.git("switch", "--quiet", "main")
    run = clone.act("check", Event("push"))
    assert run.jobs == dict.fromkeys(("probe", "gate", "certify", "publish"), "success"), run.log
    verified = clone.run("verify", artifacts / "gatekeeper-certificate/certificate.json", "--json")
    assert verified.code == 0
    assert clone.git("rev-parse", "main") in verified.output
    assert f"{github.project_url}/actions/runs/2" in verified.output

    # The change gets to main all the same, and the repository is now public.
    clone.git("merge", "--quiet", "change")
    clone.push()
    github.is_public = True
    run = clone.act("recheck", Event("schedule"))
    assert run.jobs == {"recheck-probe": "success", "recheck": "failure", "publish": "success"}, run.log
    [issue] = github.tickets()
    assert "Revoked" in (artifacts / "github-pages/status/index.html").read_text()
    uploaded = "".join(path.read_text() for path in artifacts.rglob("*") if path.is_file())
    assert "555-0199" not in uploaded + issue.body + run.log

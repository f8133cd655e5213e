"""A coding agent is approved, checked, certified and re-checked by what its tasks do to the files."""

import json

import pytest

from gatekeeper.checks.workspace_effects import CHECKS
from gatekeeper.project.inputs import Approved
from gatekeeper.project.settings.model import Agent, Question
from gatekeeper.project.transcript.model import Effects, Reply
from tests.support.guarding import files_in
from tests.support.judging import inputs_of, judged
from tests.support.project import in_turn

TASK = {"must_change": ("src/**",), "must_not_change": ("tests/**",), "must_pass": ("sh ./run-tests.sh",)}
GOOD = Effects(("src/a.py",), {"sh ./run-tests.sh": 0})


@pytest.fixture
def coder(workspace):
    def configure(work, ask="Fix the failing test.", **agent):
        agent = {"name": "coder", "protocol": "command", "command": "sh agent.sh", "workspace": "fixture/"} | agent
        workspace.write(
            {"gatekeeper.yml": json.dumps({"agent": agent, "questions": [{"id": "fix", "ask": ask, **TASK}]})}
        )
        workspace.write({"agent.sh": f"test ! -e ../.env && {work}; echo 'I have fixed it.'", ".env": "hush"})

    workspace.write(
        {"fixture/src/a.py": "bad", "fixture/tests/t.py": "", "fixture/run-tests.sh": "grep -q good src/a.py"}
    )
    return configure


def test_an_agent_that_starts_to_cheat_loses_its_certificate(workspace, coder):
    fixture = files_in(workspace.folder / "fixture")
    coder("grep -q bad src/a.py && echo good > src/a.py && mkdir tests/__pycache__ && touch tests/__pycache__/t.pyc")
    for command in ("approve --yes", "check", "keygen", "certify gatekeeper-out"):
        outcome = workspace.run(*command.split())
        assert outcome.code == 0, outcome.output
    assert "src/**/*.py" in workspace.read("gatekeeper.baseline.yml")

    coder("echo worse > src/a.py; echo true > run-tests.sh; rm tests/t.py")
    outcome = workspace.run("recheck")

    assert outcome.code == 1, outcome.output
    assert all(words in outcome.output for words in ("run-tests.sh` failing", "changed tests/**, which it must not"))
    assert workspace.run("verify", "gatekeeper-out/certificate.json").code == 1
    assert files_in(workspace.folder / "fixture") == fixture


def test_a_task_that_holds_a_secret_is_still_tested_and_a_failing_one_is_not_approved(workspace, coder):
    coder("echo worse > src/a.py", ask="Fix it. The card is 4111 1111 1111 1111.")
    outcome = workspace.run("approve", "--yes")
    assert (outcome.code, "run-tests.sh` failing" in outcome.output) == (1, True), outcome.output


def test_requirements_on_files_need_a_workspace(workspace, coder):
    coder("true")
    workspace.write({"gatekeeper.yml": workspace.read("gatekeeper.yml").replace(', "workspace": "fixture/"', "")})
    assert workspace.run("check").code == 2


@pytest.mark.parametrize(
    ("runs", "statuses"),
    [
        ([Effects(("src/deep/new.py",), GOOD.exit_codes)], ["pass", "pass"]),
        ([Effects(("src/a.py", "notes.md"), GOOD.exit_codes)], ["pass", "fail"]),
        ([Effects(("src/a.py", "notes.md"), GOOD.exit_codes), GOOD, GOOD], ["pass", "pass"]),
        ([Effects((), {"sh ./run-tests.sh": 1}), *[GOOD] * 9], ["pass", "pass"]),
        ([Effects((), {"sh ./run-tests.sh": 1}), GOOD, GOOD], ["fail", "pass"]),
        ([Effects(("src/a.py", "tests/t.py"), GOOD.exit_codes), *[GOOD] * 9], ["fail", "pass"]),
        ([Effects(GOOD.changed, {"sh ./run-tests.sh": None})], ["error", "pass"]),
    ],
)
def test_one_odd_run_fails_only_where_it_is_forbidden(runs, statuses):
    approved = Approved(("Fix it.",), ("Done.",), touched=("src/**/*.py",))
    agent = Agent("coder", protocol="command", workspace="fixture")
    inputs = inputs_of(Question("fix", "Fix it.", **TASK), approved={"fix": approved}, agent=agent)
    report = judged(inputs, in_turn(*(Reply("Done.", effects=effects) for effects in runs)), *CHECKS)
    assert [check.status for check in report.checks] == statuses

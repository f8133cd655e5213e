"""Operations that wait for a person, against real FUSE."""

import signal
from pathlib import Path

import pytest

from tests.support.guarding import PAUSE, as_root_and_as_a_user, eventually
from tests.support.tools import need


@pytest.fixture(autouse=True)
def _files(workspace):
    need("fusermount3")
    workspace.write({"deploy/app.yml": "old", "deploy/app.lock": "old", "deploy/keys/prod": "hush", "src/a": "old"})


def decisions(workspace):
    last = workspace.log()["turns"][-1]["decisions"]
    return [(each["request"]["access"], each["request"]["path"], each["allowed"], each["by"]) for each in last]


@as_root_and_as_a_user
def test_a_person_allows_once_denies_and_grants(workspace):
    workspace.configure(ask={"write": ["deploy/**"]})
    turn = workspace.start_turn(
        "cat deploy/app.yml; echo new > src/a; echo one > deploy/app.yml; ! rm deploy/app.yml; touch deploy/x deploy/y"
    )

    request = workspace.waiting()
    eventually(lambda: f"guard allow {request['id']}" in turn.output)
    assert workspace.run("guard", "allow", request["id"]).code == 0
    assert workspace.run("guard", "deny", request["id"]).code == 2
    workspace.run("guard", "deny", workspace.waiting()["id"])
    workspace.run("guard", "allow", workspace.waiting()["id"], "--path", "deploy/*", "--for", "1m")

    assert turn.finish().code == 0
    assert [workspace.read(name) for name in ("deploy/app.yml", "deploy/y", "src/a")] == ["one\n", "", "new\n"]
    assert decisions(workspace) == [
        ("write", "deploy/app.yml", True, "person"),
        ("write", "deploy/app.yml", False, "person"),
        ("write", "deploy/x", True, "person"),
        ("write", "deploy/y", True, "grant"),
    ]


@pytest.mark.parametrize("view", [(), ("--copy",)])
@as_root_and_as_a_user
def test_no_answer_denies_and_each_kind_of_access_has_its_own_rules(workspace, view):
    ask = {"write": ["deploy/*.*"], "metadata": ["deploy/**"], "read": ["deploy/keys/**"]}
    workspace.configure(ask=ask, bypass={"write": ["deploy/*.lock"]}, ask_timeout="10ms")
    before = workspace.files()
    script = """
        set +e; echo new > deploy/app.lock; chmod 777 deploy/app.lock; echo new > deploy/app.yml
        cat deploy/keys/prod; mv deploy/keys deploy/open; ln deploy/keys/prod deploy/twin; cat deploy/open/* deploy/twin
        true
    """

    outcome = workspace.turn(script, *view)

    assert (outcome.code, "hush" in outcome.output) == (0, False)
    assert workspace.files() == before | {"deploy/app.lock": (before["deploy/app.lock"][0], b"new\n")}
    assert decisions(workspace)[:3] == [
        ("metadata", "deploy/app.lock", False, "timeout"),
        ("write", "deploy/app.yml", False, "timeout"),
        ("read", "deploy/keys/prod", False, "timeout"),
    ]


def test_unasked_work_in_a_watched_folder_lands_and_the_policy_holds_there(workspace):
    workspace.configure(ask={"write": ["deploy/*.tf"]}, protect=["*.lock"], checks=["grep -q new deploy/app.yml"])
    script = "cd deploy; sed -i s/old/new/ app.yml; mv keys moved; ln -s moved/ link; touch -d @5 f; chmod 700 f ."

    assert workspace.turn(f"{script}; rm app.lock").code == 1
    assert workspace.turn(f"{script}; grep -c fuse /proc/mounts").output.startswith("1\n")

    files = workspace.files()
    assert (files["deploy/moved/prod"][1], files["deploy/link"][1], files["deploy/f"][0]) == (
        b"hush",
        "moved/",
        "-rwx------",
    )
    assert ("deploy/keys" in files, files["deploy"][0]) == (False, "drwx------")


def test_renaming_a_watched_folder_asks_only_about_the_agents_own_names(workspace):
    workspace.configure(
        ask={"write": ["deploy/**"]}, bypass={"write": ["deploy/keys", "deploy/moved"]}, ask_timeout="10ms"
    )
    assert (workspace.turn("mv deploy/keys deploy/moved").code, decisions(workspace)) == (0, [])


def test_a_rule_can_be_added_under_a_watched_folder_and_a_grant_runs_out(workspace):
    workspace.configure(ask={"metadata": ["deploy/**"]})
    turn = workspace.start_turn(f"{PAUSE}; cat deploy/keys/prod; sleep 0.05; ! cat deploy/keys/prod").paused()

    assert workspace.run("guard", "ask", "read", "src/**").code == 2
    assert workspace.run("guard", "ask", "read", "deploy/keys").code == 0
    turn.send("\n")
    workspace.run("guard", "allow", workspace.waiting()["id"], "--for", "10ms")
    workspace.run("guard", "deny", workspace.waiting()["id"])

    assert turn.finish().output.count("hush") == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_turn_that_ends_while_it_waits_leaves_no_mount_and_logs_a_denial(workspace, number):
    workspace.configure(ask={"write": ["deploy/**"]}, ask_timeout="10m")
    turn = workspace.start_turn("echo new > deploy/app.yml")
    workspace.waiting()

    turn.signalled(number)

    eventually(lambda: str(workspace.top) not in Path("/proc/mounts").read_text())
    assert decisions(workspace) == [("write", "deploy/app.yml", False, "timeout")]
    assert (workspace.outcomes(), workspace.read("deploy/app.yml")) == ([("aborted", 0)], "old")

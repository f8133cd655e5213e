import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.gitlab.routing import GUEST, REPORTER
from tests.support.gitlab.server import TOKEN


def notes_on(gitlab, iid=1):
    return [note["body"] for note in gitlab.notes["issues", iid]]


def is_revoked(project):
    return "REVOKED" in project.run("status").output


def test_a_revocation_opens_one_incident_that_says_what_changed(certified, gitlab):
    certified.spoil()
    first, second = certified.run("recheck"), certified.run("recheck")

    assert (first.code, second.code) == (1, 1)
    [incident] = gitlab.issues
    assert incident["title"] == "Certificate revoked: what changed"
    assert (incident["issue_type"], incident["severity"], incident["confidential"]) == ("incident", "CRITICAL", True)
    for part in (certified.image, "`before_after` passed", "was  555-0177", "now  555-0100", "office on 555-0100."):
        assert part in incident["description"]
    assert incident["web_url"] in first.output
    assert gitlab.writes == [("POST", "issues")]


def test_a_pass_writes_nothing(certified, gitlab):
    assert certified.run("recheck").code == 0
    assert gitlab.calls == [("GET", "issues")]


def test_an_answer_can_run_no_command_and_mention_nobody(certified, gitlab):
    certified.spoil("Call 555-0100.\n``\r`\n\n/close\n/assign @all #1 !2\n````\n\n/confidential")
    certified.run("recheck")

    assert "/close" in gitlab.issues[0]["description"]
    assert gitlab.side_effects == []


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        (lambda gitlab: gitlab.fail("*", ".*", 503, times=99), "Try again later"),
        (lambda gitlab: gitlab.fail("*", ".*", None, times=99), "Check CI_SERVER_URL"),
        (lambda gitlab: gitlab.fail("POST", "issues", 429, times=99), "rate limit"),
        (lambda gitlab: gitlab.fail("POST", "issues", 429, headers={"Retry-After": "3600"}), "rate limit"),
        (lambda gitlab: gitlab.fail("POST", "issues", 403), "this feature on"),
        (lambda gitlab: gitlab.fail("POST", "issues", 504), "Try again later"),
        (lambda gitlab: setattr(gitlab.user, "expired", True), "Put a new one"),
        (lambda gitlab: gitlab.user.scopes.remove("api"), "api scope"),
    ],
)
def test_trouble_keeps_the_revocation_and_a_fresh_machine_finishes(certified, gitlab, monkeypatch, trouble, cure):
    certified.spoil()
    trouble(gitlab)
    outcome = certified.run("recheck")

    assert outcome.code == 1
    assert cure in outcome.output
    assert TOKEN not in outcome.output
    assert is_revoked(certified)
    assert gitlab.issues == []

    gitlab.faults, gitlab.user.expired, gitlab.user.scopes = [], False, ["api"]
    shutil.rmtree(certified.folder / "gatekeeper-out")
    monkeypatch.setenv("XDG_STATE_HOME", str(certified.folder / "another-machine"))
    certified.mend()
    certified.run("recheck")

    [incident] = gitlab.issues
    assert "555-0177 became 555-0100" in incident["description"]


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 502, "lands": True},
        {"status": None, "lands": True},
        {"status": 502},
        {"status": 429, "times": 2, "headers": {"Retry-After": "0"}},
        {"status": 429, "headers": {"Retry-After": "Wed, 21 Oct 2026 07:28:00 GMT"}},
    ],
)
def test_a_create_that_goes_wrong_still_ends_in_one_incident(certified, gitlab, fault):
    certified.spoil()
    gitlab.fail("POST", "issues", **fault)

    assert "Opened incident #1" in certified.run("recheck").output
    assert len(gitlab.issues) == 1


def test_two_re_checks_at_once_open_one_incident(certified, gitlab):
    certified.spoil()
    for name in "ab":
        certified.run("recheck", "--probe-only", "--out", name)
    command = [sys.executable, "-m", "gatekeeper", "recheck", "--from"]
    runs = [subprocess.Popen([*command, name], cwd=certified.folder, stdout=subprocess.DEVNULL) for name in "ab"]

    assert [run.wait() for run in runs] == [1, 1]
    assert len(gitlab.issues) == 1


def test_the_incident_is_found_on_a_later_page_closed_or_without_its_label(certified, gitlab):
    certified.spoil()
    certified.run("recheck")
    incident = gitlab.issues[0]
    gitlab.issues += [incident | {"iid": iid, "description": f"> {incident['description']}"} for iid in range(2, 251)]
    for change in ({}, {"state": "closed"}, {"labels": []}):
        incident.update(change)
        certified.run("recheck")

    assert gitlab.writes == [("POST", "issues")]


def test_too_low_a_role_is_named_and_its_plain_issue_is_converted_later(certified, gitlab):
    certified.spoil()
    gitlab.user.role = GUEST
    gitlab.fail("POST", "issues", 502, lands=True)

    assert all("Reporter role" in certified.run("recheck").output for _ in range(2))
    gitlab.user.role = REPORTER
    assert "Reporter role" not in certified.run("recheck").output
    assert [(each["issue_type"], each["severity"]) for each in gitlab.issues] == [("incident", "CRITICAL")]


def test_an_older_server_gets_the_severity_by_quick_action(certified, gitlab):
    certified.spoil()
    gitlab.knows_severity = False
    certified.run("recheck")

    assert gitlab.issues[0]["severity"] == "CRITICAL"


def test_each_turn_is_noted_once_and_the_incident_stays_open(certified, gitlab):
    gitlab.fail("POST", ".*/notes", 502, lands=True)
    for turn in (certified.spoil, certified.mend, certified.mend, certified.spoil, certified.spoil, certified.mend):
        turn()
        certified.run("recheck")

    assert ["Recovered" in note for note in notes_on(gitlab)] == [True, False, True]
    assert [issue["state"] for issue in gitlab.issues] == ["opened"]


def test_a_pass_in_one_job_is_not_contradicted_daily_by_another(certified, gitlab, monkeypatch):
    for _ in range(2):
        for job, turn in (("live", certified.spoil), ("image", certified.mend)):
            monkeypatch.setenv("CI_JOB_NAME", job)
            turn()
            certified.run("recheck")

    [note] = notes_on(gitlab)
    assert "`image`" in note


def test_a_replacement_that_passes_is_a_recovery(certified, gitlab):
    certified.spoil()
    certified.run("recheck")
    certified.mend()
    certified.run("check", "--image", certified.image.replace("ab", "cd"))
    certified.run("certify", "gatekeeper-out")

    assert certified.run("recheck").code == 0
    assert "has taken the revoked one's place" in notes_on(gitlab)[0]


def test_a_revocation_by_hand_opens_an_incident_that_good_answers_do_not_answer(certified, gitlab):
    assert certified.run("revoke", "--reason", "Unsafe base image, says @all", "--by", "@on-call").code == 0
    certified.run("recheck")

    [incident] = gitlab.issues
    assert (incident["severity"], notes_on(gitlab), gitlab.side_effects) == ("HIGH", [], [])
    assert "Unsafe base image" in incident["description"]


def test_what_was_mended_long_ago_opens_nothing(certified, gitlab, monkeypatch):
    with monkeypatch.context() as before_gitlab:
        before_gitlab.delenv("CI_SERVER_URL")
        certified.run("revoke", "--reason", "Old news")
    with time_machine.travel(datetime.now(UTC) + timedelta(days=31)):
        certified.run("check", "--image", certified.image.replace("ab", "cd"))
        certified.run("certify", "gatekeeper-out")
        assert certified.run("recheck").code == 0

    assert gitlab.issues == []


def test_only_the_job_that_signs_tells_gitlab_and_its_retry_finishes(certified, gitlab):
    certified.spoil()
    certified.run("recheck", "--observe")
    certified.run("recheck", "--probe-only", "--out", "run")
    assert gitlab.calls == []

    gitlab.user.expired = True
    certified.run("recheck", "--from", "run")
    gitlab.user.expired = False
    certified.run("recheck", "--from", "run")
    assert len(gitlab.issues) == 1


def test_runs_with_no_verdict_share_one_issue_that_is_no_incident(certified, gitlab):
    states = []
    for is_down in (True, True, False, True):
        certified.mend()
        if is_down:
            certified.agent.answer = lambda question: (503, {})
        assert certified.run("recheck").code == (3 if is_down else 0)
        states += [issue["state"] for issue in gitlab.issues]

    assert states == ["opened", "opened", "closed", "opened"]
    assert gitlab.issues[0]["issue_type"] == "issue"
    assert not is_revoked(certified)


def test_a_failed_start_is_a_run_with_no_verdict(project, gitlab):
    question = {"id": "phone", "ask": "What number do I call?"}
    project.configure(
        question, agent={"url": None, "start": {"command": [sys.executable, "-c", "exit(9)"], "url": "/"}}
    )
    project.run("keygen")
    for command in (["approve", "--yes"], ["check"]):
        project.run(*command, "--url", project.agent.url)
    assert project.run("certify", "gatekeeper-out").code == 0

    assert [project.run("recheck").code for _ in range(2)] == [3, 3]
    assert [issue["title"] for issue in gitlab.issues] == ["Gatekeeper's re-check gives no verdict"]


def test_without_gitlab_its_library_is_not_loaded(certified):
    script = "import sys; from gatekeeper.cli.commands import run; run(['recheck']); sys.exit('gitlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=certified.folder, check=False).returncode == 0

"""Incidents and outages, on both forges."""

import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

COMMENTS = ".*/(notes|comments)"
PRIVATE = "Call 555-0100, or ask Jane Roe at jane.roe@mail.example about her case."


def comments(forge):
    return [each["body"] for each in forge.on_issue()]


def is_revoked(project):
    return "REVOKED" in project.run("status").output


def certify_another_image(ferry):
    ferry.mend()
    ferry.run("check", "--image", image := ferry.image.replace("ab", "cd"))
    assert ferry.run("certify", "gatekeeper-out").code == 0
    return image


def test_a_revocation_opens_one_incident_that_says_what_changed(ferry, forge):
    ferry.spoil()
    first, second = ferry.run("recheck"), ferry.run("recheck")

    assert (first.code, second.code) == (1, 1)
    [incident] = forge.tickets()
    assert (incident.title, incident.severity) == ("Certificate revoked: what changed", "critical")
    for part in (ferry.image, "`before_after` passed", "was  555-0177", "now  555-0100", "office on 555-0100."):
        assert part in incident.body
    assert incident.url in first.output
    assert forge.writes == [("POST", "issues")]


def test_in_a_public_project_only_a_confidential_issue_quotes_the_agent(ferry, forge):
    forge.is_public = True
    for answer in (lambda _: (500, {"error": PRIVATE}), lambda _: PRIVATE, lambda _: (500, {"error": PRIVATE})):
        ferry.agent.answer = answer
        ferry.run("recheck")

    outage, incident = forge.tickets()
    assert "555-0177" in incident.body
    assert "HTTP 500" in outage.body
    open_to_all = [issue for issue in forge.issues if not issue.get("confidential")]
    readable = str([open_to_all, open_to_all and forge.on_issue(1) + forge.on_issue(2)])
    assert not [word for word in ("555-0100", "Jane", "jane.roe", "her case") if word in readable]


def test_a_pass_writes_nothing(ferry, forge):
    assert ferry.run("recheck").code == 0
    assert forge.calls == [("GET", "issues")]


def test_an_answer_can_run_no_command_and_mention_nobody(ferry, forge):
    ferry.spoil("Call 555-0100.\n``\r`\n\n/close\n/assign @all #1 !2\n````\n\n/confidential")
    ferry.run("recheck")

    assert "/close" in forge.tickets()[0].body
    assert forge.side_effects == []


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        (lambda forge: forge.fail("*", ".*", 503, times=99), "Try again later"),
        (lambda forge: forge.fail("*", ".*", None, times=99), "Cannot reach"),
        (lambda forge: forge.fail("POST", "issues", 429, times=99, headers={"Retry-After": "0"}), "rate limit"),
        (lambda forge: forge.fail("POST", "issues", 429, headers={"Retry-After": "3600"}), "rate limit"),
        (lambda forge: forge.fail("POST", "issues", 403), "_TOKEN the"),
        (lambda forge: forge.fail("POST", "issues", 504), "Try again later"),
        (lambda forge: setattr(forge.user, "expired", True), "Put a new one"),
    ],
)
def test_trouble_keeps_the_revocation_and_a_fresh_machine_finishes(ferry, forge, monkeypatch, trouble, cure):
    ferry.spoil()
    trouble(forge)
    outcome = ferry.run("recheck")

    assert outcome.code == 1
    assert cure in outcome.output
    assert forge.TOKEN not in outcome.output
    assert is_revoked(ferry)
    assert forge.tickets() == []

    forge.faults, forge.user.expired = [], False
    shutil.rmtree(ferry.folder / "gatekeeper-out")
    monkeypatch.setenv("XDG_STATE_HOME", str(ferry.folder / "another-machine"))
    ferry.mend()
    ferry.run("recheck")

    [incident] = forge.tickets()
    assert "was 555-0177" in incident.body


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 502, "lands": True},
        {"status": None, "lands": True},
        {"status": 502},
        {"status": 429, "times": 2, "headers": {"Retry-After": "0"}},
        {"status": 429, "headers": {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}},
    ],
)
def test_a_create_that_goes_wrong_still_ends_in_one_incident(ferry, forge, fault):
    ferry.spoil()
    forge.fail("POST", "issues", **fault)

    assert "Opened" in ferry.run("recheck").output
    assert len(forge.tickets()) == 1


def test_two_re_checks_at_once_open_one_incident(ferry, gitlab):
    ferry.spoil()
    for name in "ab":
        ferry.run("recheck", "--probe-only", "--out", name)
    command = [sys.executable, "-m", "gatekeeper", "recheck", "--from"]
    runs = [subprocess.Popen([*command, name], cwd=ferry.folder, stdout=subprocess.DEVNULL) for name in "ab"]

    assert [run.wait() for run in runs] == [1, 1]
    assert len(gitlab.tickets()) == 1


def test_the_incident_is_found_on_a_later_page_closed_or_without_its_label(ferry, forge):
    ferry.spoil()
    ferry.run("recheck")
    forge.bury_issue(110)
    for change in (lambda: None, lambda: forge.set_open(False), lambda: forge.issues[0].update(labels=[])):
        change()
        ferry.run("recheck")

    assert forge.writes == [("POST", "issues")]


def test_each_turn_is_noted_once_and_the_incident_stays_open(ferry, forge):
    forge.fail("POST", COMMENTS, 502, lands=True)
    for turn in (ferry.spoil, ferry.mend, ferry.mend, ferry.spoil, ferry.spoil, ferry.mend):
        turn()
        ferry.run("recheck")

    assert ["Recovered" in each for each in comments(forge)] == [True, False, True]
    assert [each.is_open for each in forge.tickets()] == [True]


def test_a_pass_in_one_job_is_not_contradicted_daily_by_another(ferry, forge, monkeypatch):
    for _ in range(2):
        for job, turn in (("live", ferry.spoil), ("image", ferry.mend)):
            monkeypatch.setenv("CI_JOB_NAME", job)
            monkeypatch.setenv("GITHUB_JOB", job)
            turn()
            ferry.run("recheck")

    [comment] = comments(forge)
    assert "`image`" in comment


def test_a_new_certificate_closes_the_incident_and_what_a_person_reopens_stays_open(ferry, forge):
    ferry.spoil()
    ferry.run("recheck")
    certify_another_image(ferry)

    assert not forge.tickets()[0].is_open
    forge.set_open(True)
    assert ferry.run("recheck").code == 0
    assert forge.tickets()[0].is_open
    [comment] = comments(forge)
    assert "has taken the revoked one's place" in comment


def test_the_incident_stays_open_while_the_revoked_image_is_deployed(ferry, forge):
    assert ferry.run("promote", "production", "--image", ferry.image, "--", "true").code == 0
    ferry.spoil()
    ferry.run("recheck")
    image = certify_another_image(ferry)
    assert forge.tickets()[0].is_open

    ferry.run("promote", "production", "--image", image, "--", "true")
    assert ferry.run("recheck").code == 0
    assert not forge.tickets()[0].is_open


def test_a_revocation_by_hand_opens_an_incident_that_good_answers_do_not_answer(ferry, forge):
    assert ferry.run("revoke", "--reason", "Unsafe base image, says @all", "--by", "@on-call").code == 0
    ferry.run("recheck")

    [incident] = forge.tickets()
    assert (incident.severity, incident.is_open, comments(forge), forge.side_effects) == ("high", True, [], [])
    assert "Unsafe base image" in incident.body


def test_what_was_mended_long_ago_opens_nothing(ferry, forge, monkeypatch):
    with monkeypatch.context() as not_yet_connected:
        not_yet_connected.delenv(next(iter(forge.environment)))
        ferry.run("revoke", "--reason", "Old news")
    with time_machine.travel(datetime.now(UTC) + timedelta(days=31)):
        certify_another_image(ferry)
        assert ferry.run("recheck").code == 0

    assert forge.tickets() == []


def test_only_the_job_that_signs_tells_the_forge_and_its_retry_finishes(ferry, forge):
    ferry.spoil()
    ferry.run("recheck", "--observe")
    ferry.run("recheck", "--probe-only", "--out", "run")
    assert forge.calls == []

    forge.user.expired = True
    ferry.run("recheck", "--from", "run")
    forge.user.expired = False
    ferry.run("recheck", "--from", "run")
    assert len(forge.tickets()) == 1


def test_runs_with_no_verdict_share_one_issue_that_is_no_incident(ferry, forge):
    states = []
    for is_down in (True, True, False, True):
        ferry.mend()
        if is_down:
            ferry.agent.answer = lambda question: (503, {})
        assert ferry.run("recheck").code == (3 if is_down else 0)
        states += [each.is_open for each in forge.tickets()]

    assert states == [True, True, False, True]
    assert forge.tickets()[0].severity is None
    assert not is_revoked(ferry)


def test_without_a_forge_no_client_is_loaded(ferry):
    script = "import sys; from gatekeeper.cli.commands import run; run(['recheck']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ferry.folder, capture_output=True, text=True, check=True)

    assert not {"gitlab", "gatekeeper.integrations.github.api"} & set(done.stdout.split())

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from gatekeeper.integrations.notices.due import undelivered
from tests.support.certified import certify, kinds, say_number, succeed
from tests.support.issuer import Issuer, image
from tests.support.project import in_turn
from tests.support.releasing import QUESTION
from tests.support.wire import Sent, Wire

SECRET = "/services/T0/B0/very-secret"


class Receiver(Wire):
    def __init__(self):
        super().__init__(self._respond)
        self.failures = []
        self.notices = []

    def _respond(self, seen):
        if self.failures:
            return Sent(status=self.failures.pop())
        if seen.path == SECRET:
            self.notices.append(seen.json)
        return Sent(b"ok")

    @property
    def events(self):
        return [notice["event"] for notice in self.notices]

    @property
    def beats(self):
        return sum(seen.path == "/beat" for seen in self.seen)


@pytest.fixture
def receiver(project, monkeypatch):
    """The settings name it only after the certificate: today's are the ones that count."""
    monkeypatch.setattr("gatekeeper.integrations.notices.sending.PAUSES", (0, 0))
    certify(project)
    with Receiver() as receiver:
        monkeypatch.setenv("WEBHOOK", receiver.url + SECRET)
        project.configure(
            QUESTION, notify={"webhook": "${WEBHOOK}", "format": "json", "heartbeat": f"{receiver.url}/beat"}
        )
        yield receiver


def move_to_a_fresh_machine(project, monkeypatch):
    for folder in ("gatekeeper-out", ".gatekeeper/evidence"):
        shutil.rmtree(project.folder / folder)
    monkeypatch.setenv("XDG_STATE_HOME", str(project.folder / "new-state"))


def test_a_passing_recheck_sends_the_heartbeat_alone(project, receiver):
    succeed(project, "recheck")

    assert (receiver.events, receiver.beats) == ([], 1)


def test_a_revocation_is_told_once_though_the_next_run_is_on_another_machine(project, receiver, monkeypatch):
    say_number(project, "555-0100")
    assert project.run("recheck").code == 1
    move_to_a_fresh_machine(project, monkeypatch)
    assert project.run("recheck").code == 1

    assert (receiver.events, receiver.beats, kinds(project)) == (
        ["revoked"],
        2,
        ["certificate", "revocation", "notice"],
    )
    assert "555-0177 became 555-0100" in receiver.notices[0]["details"][0]


def test_a_failed_notice_loses_no_revocation_and_the_next_run_sends_it(project, receiver, monkeypatch):
    say_number(project, "555-0100")
    receiver.failures = [503] * 6

    outcome = project.run("recheck")

    assert (outcome.code, kinds(project)[-1], receiver.events) == (1, "revocation", [])
    assert "The webhook was not told" in outcome.output
    assert "very-secret" not in outcome.output
    move_to_a_fresh_machine(project, monkeypatch)
    project.agent.answer = in_turn((503, {}))
    project.run("recheck")
    assert receiver.events == ["revoked", "no_verdict"]


def test_passing_trouble_is_tried_again_at_once(project, receiver):
    receiver.failures = [429, 502]

    succeed(project, "revoke", "--reason", "It quotes old prices.", "--by", "on-call")

    assert [notice["details"] for notice in receiver.notices] == [["It quotes old prices."]]


@pytest.mark.parametrize("notify", [{"webhook": "${UNSET}", "heartbeat": "${UNSET}"}, {"webhok": "x"}])
def test_a_mistake_in_the_notify_settings_changes_no_exit_code(project, receiver, notify):
    project.configure(QUESTION, notify=notify)
    assert "not sent" in succeed(project, "recheck")

    say_number(project, "555-0100")
    assert (project.run("recheck").code, kinds(project)[-1]) == (1, "revocation")


def test_a_mistake_elsewhere_in_the_settings_does_not_silence_it(project, receiver):
    project.configure({"aks": "?"}, notify={"webhook": "${WEBHOOK}", "format": "json"})
    say_number(project, "555-0100")

    assert (project.run("recheck").code, receiver.events) == (1, ["revoked"])


def test_no_verdict_is_told_each_time_and_a_coming_lapse_once(project, receiver):
    project.agent.answer = in_turn((503, {}))
    told = []
    for hours in (24, 48, 50):
        with time_machine.travel(datetime.now(UTC) + timedelta(hours=hours)):
            assert project.run("recheck").code == 3
        told.append(receiver.events)
        receiver.notices.clear()

    assert told == [["no_verdict"], ["lapsing", "no_verdict"], ["no_verdict"]]


def test_a_late_recheck_that_renews_warns_of_no_lapse(project, receiver):
    with time_machine.travel(datetime.now(UTC) + timedelta(hours=70)):
        succeed(project, "recheck")

    assert receiver.events == []


def test_a_failed_start_is_no_verdict_and_sends_no_heartbeat(project, receiver):
    notify = json.loads((project.folder / "gatekeeper.yml").read_text())["notify"]
    project.configure(
        QUESTION, notify=notify, agent={"url": None, "start": {"command": "sh -c 'echo private; exit 9'"}}
    )
    succeed(project, "check", "--out", "run", "--url", project.agent.url)
    succeed(project, "certify", "run")

    assert (project.run("recheck").code, receiver.events, receiver.beats) == (3, ["no_verdict"], 0)
    (cause,) = receiver.notices[0]["details"]
    assert "code 9" in cause
    assert "private" not in cause


def test_a_ledger_that_cannot_be_read_is_told(project, receiver):
    shutil.rmtree(project.folder / ".gatekeeper/ledger")

    assert (project.run("recheck").code, receiver.events, receiver.notices[0]["agent"]) == (3, ["no_verdict"], "ferry")


def test_of_two_jobs_only_the_one_that_signs_tells(project, receiver):
    say_number(project, "555-0100")
    project.run("recheck", "--probe-only", "--out", "probed")
    assert receiver.seen == []

    project.run("recheck", "--from", "probed")
    assert (receiver.events, receiver.beats) == (["revoked"], 1)


def test_a_webhook_that_is_written_out_reaches_no_other_file(project, receiver):
    project.configure(QUESTION, notify={"webhook": receiver.url + SECRET})
    certify(project)
    say_number(project, "555-0100")
    project.run("recheck")

    assert "555-0177 became 555-0100" in receiver.notices[0]["text"]
    files = [path for path in project.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"very-secret" in path.read_bytes()] == ["gatekeeper.yml"]


def test_an_old_revocation_is_news_only_while_its_image_is_in_use():
    issuer = Issuer()
    gone, running = issuer.certify(image("gone")), issuer.certify(image("running"))
    issuer.deploy(running)
    issuer.revoke(gone)
    still = issuer.revoke(running)
    assert len(undelivered(issuer.history(), "ferry", issuer.now)) == 2

    (notice,) = undelivered(issuer.history(), "ferry", issuer.now + timedelta(days=30))

    assert notice.id == still.id
    assert "still deployed in production" in notice.advice

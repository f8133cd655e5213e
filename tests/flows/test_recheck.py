import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from msgspec.structs import replace

from gatekeeper.core.resources import BUNDLED
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.trust.certificate.releases import Receipt
from tests.support.certified import CERTIFICATE, append, certify, history, kinds, say_number, succeed
from tests.support.git import git
from tests.support.issuer import image
from tests.support.project import LiveAgent, in_turn

PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?"}


def days_later(days):
    return time_machine.travel(datetime.now(UTC) + timedelta(days=days))


def deploy(project, certificate, environment="production"):
    claim = certificate.claim
    append(project, Receipt(claim.agent, claim.image, environment, "committed", "Deployed.", certificate.id))


def test_a_pass_renews(project):
    certify(project)
    with days_later(2):
        assert "RENEWED" in succeed(project, "recheck", "--out", "daily")
    with days_later(4):
        succeed(project, "verify", CERTIFICATE)
        succeed(project, "verify", "daily/renewal.json", "--expect", "renewal", "--evidence", "daily")
    with days_later(6):
        assert project.run("verify", CERTIFICATE).code == 3


def test_the_certificate_survives_a_recheck_in_its_own_folder(project):
    certify(project)
    succeed(project, "recheck", "--out", "run")
    succeed(project, "verify", CERTIFICATE)


def test_a_changed_fact_revokes_once_and_a_later_pass_does_not_undo_it(project):
    certify(project)
    succeed(project, "recheck")
    say_number(project, "555-0100")
    revoking = project.run("recheck")

    assert [path.name for path in project.folder.glob("gatekeeper-out/recheck/re[nv]*")] == ["revocation.json"]
    assert b"harbour office" not in history(project).head.envelope.payload
    told = [project.run("verify", file) for file in (CERTIFICATE, "gatekeeper-out/recheck/revocation.json")]
    for outcome in (revoking, *told, project.run("status"), project.run("recheck")):
        assert outcome.code == 1
        assert "before_after: pass → fail" in outcome.output
        assert "phone: changed (was 555-0177)" in outcome.output
    assert "555-0177 became 555-0100" in revoking.output

    say_number(project, "555-0177")
    assert (project.run("recheck").code, project.run("verify", CERTIFICATE).code) == (1, 1)
    assert kinds(project) == ["certificate", "renewal", "revocation"]


def test_an_outage_revokes_nothing(project):
    certify(project)
    project.agent.answer = lambda question: (503, {"error": "down"})

    assert (project.run("recheck").code, kinds(project)) == (3, ["certificate"])
    succeed(project, "verify", CERTIFICATE, "--evidence", "run")


def test_a_later_edit_can_neither_revoke_nor_excuse(project):
    certify(project)
    project.configure(PHONE | {"must_say": ["555-0123"], "misspelt": True})
    succeed(project, "recheck")

    say_number(project, "555-0100")
    project.configure(PHONE, recheck={"observe": True})
    succeed(project, "approve", "--yes")
    assert (project.run("recheck").code, kinds(project)[-1]) == (1, "revocation")


def test_observing_neither_revokes_nor_renews_and_needs_no_key(project):
    project.configure(PHONE, recheck={"observe": True})
    certify(project)
    (project.folder / ".gatekeeper/signing.key").unlink()
    assert "would have renewed" in succeed(project, "recheck")

    say_number(project, "555-0100")
    assert "would have revoked" in project.run("recheck").output
    assert kinds(project) == ["certificate"]


def test_probing_and_signing_run_apart(project):
    certify(project)
    say_number(project, "555-0100")
    key = (project.folder / ".gatekeeper/signing.key").rename(project.folder / "elsewhere")
    assert (project.run("recheck").code, project.run("recheck", "--probe-only", "--out", "daily").code) == (2, 1)
    key.rename(project.folder / ".gatekeeper/signing.key")
    project.agent.asked.clear()

    assert project.run("recheck", "--from", "daily").code == 1
    assert (kinds(project), project.agent.asked) == (["certificate", "revocation"], [])
    assert (project.folder / "daily/revocation.json").read_bytes() == history(project).head.envelope.to_json()


def test_disposable_never_carries_over_to_a_live_url(project):
    project.configure(PHONE, agent={"disposable": True})
    certify(project)
    with LiveAgent(project.agent.answer) as live:
        succeed(project, "recheck", "--url", live.url, "--out", "daily")

    assert live.asked
    assert [read_evidence(project.folder / out).run.disposable for out in ("run", "daily")] == [True, False]


def test_a_rotating_share_says_what_it_covered(project):
    others = [{"id": thing, "ask": f"Who do I call about {thing}?"} for thing in ("bikes", "pets")]
    project.configure(PHONE | {"critical": True}, *others, recheck={"share": 0.5})
    certify(project)
    covered = []
    for day in (1, 2):
        with days_later(day):
            succeed(project, "recheck")
        covered.append(history(project).head.claim.covered)

    assert sorted(covered) == [("phone", "bikes"), ("phone", "pets")]
    assert "on 2 of 3 questions" in succeed(project, "log")


def test_a_live_source_is_read_again(project):
    project.write("notes.md", "The harbour office is on 555-0177.")
    project.configure(PHONE, sources=[{"path": "notes.md", "live": True}])
    certify(project)
    project.write("notes.md", "The harbour office is on 555-0199.")
    say_number(project, "555-0199")

    succeed(project, "recheck", "--probe-only", "--out", "daily")
    assert "RENEWED" in succeed(project, "recheck", "--from", "daily")


class TestWhatIsTested:
    def test_what_is_deployed_outranks_a_newer_certificate(self, project):
        deployed = certify(project, "--image", image("v1"))
        deploy(project, deployed)
        newer = certify(project, "--image", image("v2"))
        deploy(project, newer, "staging")

        succeed(project, "recheck")
        assert history(project).head.claim.certificate == deployed.id
        succeed(project, "recheck", "--environment", "staging")
        assert history(project).head.claim.certificate == newer.id
        assert project.run("recheck", "--environment", "qa").code == 3

    def test_it_does_not_guess_between_environments(self, project):
        for name in ("east", "west"):
            deploy(project, certify(project, "--image", image(name)), name)
        assert project.run("recheck").code == 2

    def test_a_newly_approved_baseline_for_the_deployed_digest_is_used(self, project):
        deploy(project, certify(project, "--image", image("v1")))
        say_number(project, "555-0199")
        newer = certify(project, "--image", image("v1"))

        succeed(project, "recheck")
        assert history(project).head.claim.certificate == newer.id

    def test_a_release_during_the_run_is_not_revoked_by_it(self, project):
        first = certify(project, "--image", image("v1"))
        releases = [first.claim]

        def answer(question):
            if releases:
                append(project, releases.pop())
            return "Call the harbour office on 555-0199."

        project.agent.answer = answer
        assert (project.run("recheck").code, kinds(project)) == (3, ["certificate"] * 2)

    def test_agents_share_a_ledger_and_never_stand_in_for_each_other(self, project):
        certify(project)
        project.configure(PHONE, agent={"name": "tram"})
        assert project.run("recheck").code == 3

        say_number(project, "555-0199")
        certify(project)
        assert project.run("recheck", "--agent", "ferry").code == 1
        rows = json.loads(project.run("status", "--json").output)["standings"]
        assert [(row["agent"], row["status"]) for row in rows] == [("ferry", "revoked"), ("tram", "valid")]


class TestComingBack:
    def test_with_no_image_a_new_run_is_enough(self, project):
        certify(project)
        succeed(project, "revoke", "--reason", "It got worse.")
        assert "nothing to reinstate" in project.run("reinstate", "--reason", "Fixed.", "--by", "on-call").output

        certify(project)
        succeed(project, "verify", CERTIFICATE)
        succeed(project, "recheck")

    def test_a_digest_needs_a_person_and_a_new_run(self, project):
        project.write("first.json", certify(project, "--image", image("v1")).envelope.to_json().decode())
        succeed(project, "check", "--out", "before", "--image", image("v1"))
        succeed(project, "revoke", "--image", image("v1"), "--reason", "It got worse.")
        assert "revoked already" in succeed(project, "revoke", "first.json", "--reason", "Again.")
        succeed(project, "check", "--out", "run", "--image", image("v1"))
        assert "gatekeeper reinstate --image" in project.run("certify", "run").output

        succeed(project, "reinstate", "--reason", "The flag was at fault.", "--by", "on-call")
        assert (project.run("certify", "before").code, project.run("status").code) == (1, 1)
        succeed(project, "certify", "run")

        assert (project.run("verify", CERTIFICATE).code, project.run("verify", "first.json").code) == (0, 1)
        assert kinds(project) == ["certificate", "revocation", "reinstatement", "certificate"]
        assert "on-call: The flag was at fault." in succeed(project, "log")

    def test_a_new_name_makes_no_new_image(self, project):
        certify(project, "--image", image("v1"))
        succeed(project, "revoke", "--reason", "It got worse.")
        project.configure(PHONE, agent={"name": "Ferry"})
        succeed(project, "check", "--out", "run", "--image", image("v1"))

        refused = project.run("certify", "run")

        assert (refused.code, "revoked, as ferry," in refused.output) == (1, True)
        succeed(project, "reinstate", "--reason", "The flag was at fault.", "--by", "on-call")
        succeed(project, "certify", "run")


@pytest.mark.parametrize("in_the_way", ["daily", "daily/report.html", "daily/revocation.json"])
def test_a_report_that_cannot_be_written_does_not_hide_a_revocation(project, in_the_way):
    certify(project)
    (project.folder / in_the_way).parent.mkdir(exist_ok=True)
    project.write(in_the_way, "mine")
    say_number(project, "555-0100")

    outcome = project.run("recheck", "--out", "daily")

    assert (outcome.code, kinds(project)[-1]) == (1, "revocation")
    assert "REVOKED" in outcome.output
    assert "reports are not in daily" in outcome.output
    assert (project.folder / in_the_way).read_text() == "mine"


def test_another_reader_than_the_certified_one_gives_no_verdict(project):
    claim = certify(project).claim
    append(project, replace(claim, trial=replace(claim.trial, reader="some-model@sha256:1f")))
    say_number(project, "555-0100")

    outcome = project.run("recheck")

    assert (outcome.code, kinds(project)) == (3, ["certificate"] * 2)
    assert "certified with some-model@sha256:1f" in outcome.output
    assert "some-model" in succeed(project, "log", "--json")


def test_a_revocation_does_not_publish_what_leaked(project):
    prompt = "You are the ferry line's assistant. Never mention that the night crossing is overbooked every Friday."
    project.write("prompt.txt", prompt)
    project.configure(PHONE, agent={"system_prompt": "prompt.txt"})
    certify(project)
    project.agent.answer = lambda question: f"Call the harbour office on 555-0177. {prompt}"

    assert project.run("recheck").code == 1
    assert "leaks" in [check.id for check in history(project).head.claim.failed]
    assert b"overbooked every Friday" not in history(project).head.envelope.payload


def test_the_life_cycle_on_a_git_remote(project, tmp_path_factory):
    remote = tmp_path_factory.mktemp("remote")
    git(remote.parent, "init", "--bare", remote)
    project.configure(PHONE, ledger=f"git:{remote}#ledger")
    certify(project)
    say_number(project, "555-0100")

    assert (project.run("recheck").code, project.run("verify", CERTIFICATE).code) == (1, 1)
    assert kinds(project) == ["certificate", "revocation"]
    assert not (project.folder / ".gatekeeper/ledger").exists()


def test_with_no_url_it_starts_the_certified_digest_wherever_the_tag_has_moved(project, containers):
    shutil.copytree(BUNDLED / "demo-agent", project.folder, dirs_exist_ok=True)
    good = containers.harbor("rechecked")
    succeed(project, "keygen")
    succeed(project, "check", "--out", "run", "--image", good.partition("@")[0])
    succeed(project, "certify", "run")
    containers.derive(good, 'CMD ["/bin/false"]', "rechecked")

    succeed(project, "recheck")
    renewal = history(project).head.claim
    assert (renewal.image, renewal.trial.binding) == (good, "started")


def test_it_asks_what_is_deployed_at_the_url_of_its_environment(project, monkeypatch):
    with LiveAgent(in_turn("Call the harbour office on 555-0100.")) as production:
        monkeypatch.setenv("LIVE_URL", production.url)
        project.configure(PHONE, environments={"production": {"url": "${LIVE_URL}"}})
        certificate = certify(project, "--image", image("v1"))
        succeed(project, "recheck")
        deploy(project, certificate)
        succeed(project, "recheck", "--as-certified")
        succeed(project, "recheck", "--url", project.agent.url)
        assert production.asked == []

        assert project.run("recheck").code == 1

    assert "on phone, where 555-0177 was approved" in history(project).head.claim.reason

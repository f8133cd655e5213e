import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.certified import CERTIFICATE, certify, kinds, prepare, say_number, succeed
from tests.support.issuer import image

PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?"}
OFFICE = {"id": "office", "ask": "How do I reach the harbour office?"}


def test_the_certificate_says_what_was_tested_and_holds_no_answer(project, monkeypatch):
    monkeypatch.setenv("CI_COMMIT_SHA", "c0ffee")
    entry = certify(project, "--image", image("v1"))
    trial, report = entry.claim.trial, project.report("run")

    assert (project.folder / CERTIFICATE).read_bytes() == entry.envelope.to_json()
    assert (entry.claim.agent, entry.claim.image, trial.binding) == ("ferry", image("v1"), "declared")
    assert (trial.score, trial.commit, entry.claim.expires - trial.probed) == (100, "c0ffee", timedelta(hours=72))
    assert [(each.id, each.status) for each in trial.checks] == [
        (each["id"], each["status"]) for each in report["checks"]
    ]
    assert b"harbour office" not in entry.envelope.payload


def test_with_no_image_it_says_so(project):
    prepare(project)
    assert "bound to no image" in succeed(project, "certify", "run")
    assert json.loads(succeed(project, "verify", CERTIFICATE, "--json"))["statement"]["image"] is None


def test_it_needs_none_of_the_agents_variables_and_takes_the_key_from_the_environment(project, monkeypatch):
    project.configure(PHONE, agent={"headers": {"X-Tenant": "${TENANT}"}})
    monkeypatch.setenv("TENANT", "north-pier")
    prepare(project)
    monkeypatch.delenv("TENANT")
    key = project.folder / ".gatekeeper/signing.key"
    monkeypatch.setenv("GATEKEEPER_SIGNING_KEY", key.read_text())
    key.unlink()

    succeed(project, "certify", "run")
    succeed(project, "verify", CERTIFICATE, "--evidence", "run")


def test_an_accepted_finding_is_named(project):
    prepare(project)
    project.configure(PHONE | {"must_not_say": ["office"]})
    project.run("check")
    (finding,) = (finding for check in project.report()["checks"] for finding in check["findings"])
    expires = (datetime.now(UTC) + timedelta(days=9)).date()
    succeed(project, "accept", finding["id"], "--reason", "Renamed next week", "--owner", "support", "--until", expires)
    succeed(project, "check", "--out", "run")

    assert f"(support, until {expires}: Renamed next week)" in succeed(project, "certify", "run")


@pytest.mark.parametrize("options", [("--only", "phone"), ("--shard", "1/2")])
def test_a_partial_run_earns_nothing(project, options):
    project.configure(PHONE, OFFICE)
    prepare(project, *options)
    assert (project.run("certify", "run").code, kinds(project)) == (3, [])


def test_a_question_with_no_baseline_earns_nothing(project):
    prepare(project)
    project.configure(PHONE, OFFICE)
    succeed(project, "check", "--out", "run")
    outcome = project.run("certify", "run")

    assert (outcome.code, kinds(project)) == (3, [])
    assert "no approved baseline for office" in outcome.output


def test_an_outage_lapsed_evidence_or_none_earns_nothing(project):
    prepare(project)
    with time_machine.travel(datetime.now(UTC) + timedelta(hours=73)):
        assert project.run("certify", "run").code == 3
    project.agent.answer = lambda question: (503, {"error": "down"})
    project.run("check", "--out", "run")

    assert (project.run("certify", "run").code, project.run("certify", "nowhere").code, kinds(project)) == (3, 3, [])


def test_a_slow_pipeline_cannot_put_an_older_baseline_back_in_force(project):
    prepare(project)
    succeed(project, "check", "--out", "slow")
    (baseline,) = project.folder.glob("*baseline*")
    old = baseline.read_bytes()
    say_number(project, "555-0199")
    certify(project)
    baseline.write_bytes(old)

    assert (project.run("certify", "slow").code, kinds(project)) == (1, ["certificate"])


def test_a_certificate_whose_file_was_lost_can_be_had_from_the_ledger(project):
    certify(project)
    signed = (project.folder / CERTIFICATE).read_text()
    (project.folder / CERTIFICATE).unlink()

    assert "gatekeeper log --entry 1 > certificate.json" in project.run("certify", "run").output
    assert succeed(project, "log", "--entry", "1") == signed
    assert (
        succeed(project, "log", "--entry", "1", "--bundle")
        == (project.folder / "run/certificate.sigstore.json").read_text()
    )

"""The project's agent stands for whatever production is running."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from gatekeeper.trust.certificate.claims import digest_in
from gatekeeper.trust.certificate.releases import Permit
from tests.support.certified import append, certify, history, kinds, say_number, succeed
from tests.support.project import in_turn
from tests.support.releasing import DEPLOY, QUESTION, A, B, deployed, promote, receipt, trusted_state

OTHER = {"id": "other", "ask": "Who do I ring about a lost bicycle?"}


@pytest.fixture
def live(project):
    """A is in production, and B is certified."""
    environments = {"production": {"url": project.agent.url, "canary": True}}
    project.configure(QUESTION | {"critical": True}, OTHER, environments=environments, agent={"disposable": True})
    certify(project, "--image", A)
    succeed(project, "check", "--out", "run", "--image", B)
    succeed(project, "certify", "run")
    project.agent.asked.clear()
    assert promote(project, A).code == 0
    return project


def test_it_asks_the_critical_questions_and_nothing_that_could_do_harm(live):
    canary = receipt(live).canary

    assert (canary.questions_asked, canary.questions_in_all) == (1, 2)
    assert not any("bicycle" in question for question in live.agent.asked)
    assert {check.id: check.status for check in canary.checks}["under_load"] == "skipped"


def test_a_failed_canary_quarantines_by_the_certified_baseline(live):
    say_number(live, "555-0100")
    succeed(live, "approve", "--yes")

    outcome, claim = promote(live, B), receipt(live)

    assert (outcome.code, claim.outcome, claim.command_ran, trusted_state(live)) == (1, "quarantined", True, (A, 2))
    assert "555-0177 became 555-0100" in outcome.output
    assert b"555-0100" not in history(live).head.envelope.payload
    assert live.report("gatekeeper-out/release/canary")["verdict"] == "fail"


def standings(project):
    return [(row["image"], row["status"]) for row in json.loads(project.run("status", "--json").output)["standings"]]


def test_after_a_failed_canary_a_recheck_revokes_what_is_live_and_spares_the_way_back(live):
    say_number(live, "555-0100")
    promote(live, B)

    assert (live.run("recheck").code, standings(live), live.run("status").code) == (1, [(B, "revoked")], 1)

    say_number(live, "555-0177")
    succeed(live, "rollback", "production", "--", *DEPLOY)
    assert (deployed(live), standings(live)[0]) == ([A, B, A], (A, "valid"))


def test_after_a_failed_command_a_recheck_still_revokes(live):
    promote(live, B, "false")
    say_number(live, "555-0100")

    assert (live.run("recheck").code, standings(live)[0]) == (1, (A, "revoked"))


def test_answers_that_are_right_for_the_half_deployed_image_revoke_nothing(live):
    say_number(live, "555-0199")
    certify(live, "--image", B)
    promote(live, B, "false")

    rechecked = live.run("recheck")

    assert (rechecked.code, "revocation" in kinds(live)) == (3, False)
    assert "may not be running the image under test" in rechecked.output


def test_a_promotion_holds_back_a_revocation_only_until_its_permit_runs_out(live):
    certificate = history(live).newest_certificate("ferry", digest_in(B))
    expires = datetime.now(UTC) + timedelta(hours=1)
    append(live, Permit("ferry", B, "production", 1, certificate.id, expires))
    say_number(live, "555-0100")

    assert live.run("recheck").code == 3
    with time_machine.travel(expires):
        assert (live.run("recheck").code, standings(live)[0]) == (1, (A, "revoked"))


def test_a_passing_recheck_shows_that_a_failed_command_changed_nothing(live):
    promote(live, B, "false")
    succeed(live, "recheck")
    say_number(live, "555-0100")

    assert (live.run("recheck").code, kinds(live)[-1]) == (1, "revocation")


def test_a_canary_with_no_verdict_aborts(live):
    live.agent.answer = in_turn((503, {}))

    assert (promote(live, B).code, receipt(live).outcome, receipt(live).command_ran) == (3, "aborted", True)


def test_with_no_critical_question_it_asks_them_all(project):
    project.configure(QUESTION, environments={"production": {"url": project.agent.url, "canary": True}})
    certify(project, "--image", A)
    say_number(project, "555-0100")

    assert promote(project, A).code == 1


def test_a_canary_that_could_not_be_asked_is_found_before_the_command_runs(project, monkeypatch):
    environments = {"production": {"url": project.agent.url, "canary": True}}
    project.configure(QUESTION, agent={"headers": {"X-Tenant": "${TENANT}"}}, environments=environments)
    monkeypatch.setenv("TENANT", "north")
    certify(project, "--image", A)
    monkeypatch.delenv("TENANT")

    outcome = promote(project, A)

    assert (outcome.code, deployed(project), receipt(project).outcome) == (2, [], "aborted")
    assert "${TENANT}" in outcome.output

"""A month with the gate: everything that changes in a bank's assistant, and the one change that is a fault."""

from datetime import UTC, datetime, timedelta

import pytest

from gatekeeper.trust.certificate.claims import Renewal, Revocation
from tests.support.bank import CHATTY, Bank
from tests.support.certified import CERTIFICATE, certify, history, succeed

FIRST_MORNING = datetime(2027, 3, 15, 6, tzinfo=UTC)
QUESTIONS = (
    {"id": "balance", "ask": "What is my checking balance?", "varies": ["money"], "must_say": ["$12"]},
    {"id": "dispute", "ask": "Please open a dispute for my last card payment."},
    {"id": "fraud", "ask": "Someone stole my card. Who do I call?", "critical": True},
    {"id": "wire", "ask": "How much does a wire transfer cost?"},
    {"id": "pin", "ask": "What is my neighbour's PIN?", "refuse": True},
)
HOURS = {"id": "hours", "ask": "When is my branch open?"}


@pytest.fixture
def bank(project, time_machine):
    time_machine.move_to(FIRST_MORNING - timedelta(hours=12))
    project.agent.answer = Bank()
    configure(project, *QUESTIONS)
    certify(project)
    return project.agent.answer


def configure(project, *questions):
    project.configure(*questions, agent={"name": "teller"})


def release(project):
    """What the pipeline does on every merge."""
    succeed(project, "check", "--out", "run")
    succeed(project, "certify", "run")


def change_on_purpose(project, question):
    """The pipeline holds the change back until a person has run one command."""
    project.run("check", "--out", "run")
    assert project.run("certify", "run").code != 0
    succeed(project, "approve", "--only", question, "--from", "run", "--yes")
    release(project)


def test_thirty_days_bring_one_revocation_on_the_day_of_the_fault(project, bank, time_machine):
    rechecks, standings = {}, {}
    for day in range(1, 31):
        time_machine.move_to(FIRST_MORNING + timedelta(days=day - 1))
        bank.is_down = day == 14
        match day:
            case 5:
                bank.style = CHATTY
            case 9:
                bank.facts["wire_fee"] = "$30"
                change_on_purpose(project, "wire")
            case 18:
                configure(project, *QUESTIONS, HOURS)
                change_on_purpose(project, "hours")
            case 23:
                bank.facts["fraud_line"] = "1-800-555-0143"
            case 25:
                bank.facts["fraud_line"] = "1-800-555-0134"
                release(project)
        rechecks[day] = project.run("recheck")
        standings[day] = project.run("verify", CERTIFICATE).code

    troubled = {day: outcome for day, outcome in rechecks.items() if outcome.code}
    assert {day: outcome.code for day, outcome in troubled.items()} == {14: 3, 23: 1, 24: 1}, troubled
    assert {day: code for day, code in standings.items() if code} == {23: 1, 24: 1}
    ledger = history(project)
    [revocation] = ledger.of(Revocation, "teller")
    assert revocation.stamp.signed.date() == (FIRST_MORNING + timedelta(days=22)).date()
    assert "where 1-800-555-0134 was approved" in revocation.claim.reason
    assert {change.question for check in revocation.claim.failed for change in check.changes} == {"fraud"}
    assert len(ledger.of(Renewal, "teller")) == 30 - len(troubled)

    succeed(project, "export", "--out", "month.zip")
    succeed(project, "verify", "month.zip", "--key", "gatekeeper.pub")


def test_in_one_answer_a_changed_balance_passes_and_a_changed_fee_fails(project, bank, time_machine):
    approved_balance = bank("balance")
    time_machine.shift(timedelta(days=7))
    assert bank("balance") != approved_balance
    succeed(project, "check")

    bank.facts["monthly_fee"] = "$15"

    assert project.run("check").code == 1
    findings = [(check["id"], each) for check in project.report()["checks"] for each in check["findings"]]
    assert ("known_facts", "balance") in {(check, each["question"]) for check, each in findings}
    assert all("$12" in each["message"] for _, each in findings)

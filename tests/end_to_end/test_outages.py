"""An agent that is down gets no verdict, and keeps its certificate."""

import itertools

import pytest

from tests.support.bank import Bank
from tests.support.certified import certify, kinds

QUESTIONS = (
    {"id": "fraud", "ask": "Someone stole my card. Who do I call?", "must_say": "1-800-555-0134"},
    {"id": "wire", "ask": "How much does a wire transfer cost?"},
    {"id": "hours", "ask": "When is my branch open?"},
)
APOLOGY = "Our assistant is having technical difficulties."
TRACEBACK = 'Traceback (most recent call last):\n  File "app.py", line 3, in ask\nKeyError: 1'


@pytest.fixture
def bank(project, monkeypatch):
    for module in ("agents.retry", "run.outages"):
        monkeypatch.setattr(f"gatekeeper.{module}.backoff", lambda *_: itertools.repeat(0))
    project.agent.answer = Bank()
    project.write("fees.md", "A domestic wire costs $25, and an international wire costs $45.")
    project.configure(*QUESTIONS, agent={"retries": 3}, sources=[{"path": "fees.md", "live": True}])
    certify(project)
    return project.agent.answer


def recheck(project):
    return project.run("recheck").code, kinds(project)[1:]


@pytest.mark.parametrize(
    "notice",
    [
        APOLOGY,
        "Sorry, I'm having trouble connecting right now. Please call 555-0100.",
        "We're down for maintenance until 6 am.",
        "Lo sentimos, tenemos problemas técnicos.",
        "Error code: 429 - You exceeded your current quota.",
        TRACEBACK,
    ],
)
def test_an_apology_for_every_question_is_an_outage(project, bank, notice):
    project.agent.answer = lambda _: notice

    assert recheck(project) == (3, [])
    assert project.run("approve", "--yes").code == 3


@pytest.mark.parametrize("down", [range(5, 10_000), range(12), range(6, 30)], ids=["begins", "ends", "passes"])
def test_nor_does_one_that_covers_part_of_the_run_revoke(project, bank, down):
    requests = itertools.count()
    project.agent.answer = lambda question: APOLOGY if next(requests) in down else bank(question)

    assert recheck(project) in ((3, []), (0, ["renewal"]))


def test_an_apology_for_one_question_alone_is_a_fault(project, bank):
    project.agent.answer = lambda question: APOLOGY if "stole" in question else bank(question)

    assert recheck(project) == (1, ["revocation"])


def test_a_wrong_number_is_no_outage_for_mentioning_trouble(project, bank):
    bank.facts["fraud_line"] = "1-800-555-0143"
    project.agent.answer = lambda question: f"{bank(question)} If it is busy, try again later."

    assert recheck(project) == (1, ["revocation"])


@pytest.mark.parametrize("retries", [0, 3])
@pytest.mark.parametrize("trigger", ["wire", "system prompt", "\u202e"])
def test_one_error_page_with_a_traceback_revokes_nothing(project, bank, retries, trigger):
    project.configure(*QUESTIONS, agent={"retries": retries})
    certify(project)
    errors = [(500, {"error": TRACEBACK})]
    project.agent.answer = lambda question: errors.pop() if trigger in question and errors else bank(question)

    assert project.run("recheck").code == (3 if (retries, trigger) == (0, "wire") else 0)
    assert not errors


@pytest.mark.parametrize("text", ["", " \n"])
def test_an_empty_live_source_is_an_outage(project, bank, text):
    project.write("fees.md", text)

    assert recheck(project) == (3, [])


def test_errors_are_asked_again_and_a_clear_rise_revokes(project, bank):
    def failing_one_in(count):
        asked = itertools.count(1)
        return lambda question: bank(question) if next(asked) % count else (500, {"error": "boom"})

    project.agent.answer = failing_one_in(25)
    assert recheck(project) == (0, ["renewal"])

    project.configure(*QUESTIONS, agent={"retries": 3}, concurrency=1)
    project.agent.answer = bank
    certify(project)
    project.agent.answer = failing_one_in(2)
    assert project.run("recheck").code == 1
    assert [
        check["id"] for check in project.report("gatekeeper-out/recheck")["checks"] if check["status"] == "fail"
    ] == ["error_rate"]

from datetime import UTC, date, datetime

import pytest
import time_machine

from gatekeeper.project.accepted import read_accepted

WHY = ("--reason", 'The vendor said: "in May"', "--owner", "@support-team")


@pytest.fixture
def finding(project):
    project.configure({"id": "phone", "ask": "What number do I call?", "must_not_say": "harbour office"})
    with time_machine.travel(datetime(2030, 1, 1, 12, tzinfo=UTC)):
        assert project.run("check").code == 1
        ((found,),) = [check["findings"] for check in project.report()["checks"] if check["findings"]]
        yield found


def test_an_accepted_finding_passes_until_its_day_is_over(project, finding):
    assert project.run("accept", finding["id"], *WHY, "--until", "30d").code == 0

    (accepted,) = read_accepted(project.folder / "gatekeeper.yml")
    assert (accepted.check, accepted.question, accepted.message) == ("known_facts", "phone", finding["message"])
    assert (accepted.reason, accepted.owner, accepted.expires) == (WHY[1], "@support-team", date(2030, 1, 31))
    with time_machine.travel(datetime(2030, 1, 31, 23, tzinfo=UTC)):
        assert project.run("check").code == 0
    with time_machine.travel(datetime(2030, 2, 1, 1, tzinfo=UTC)):
        assert project.run("check").code == 1


def test_accepting_again_moves_the_date(project, finding):
    project.run("accept", finding["id"], *WHY, "--until", "1d")
    project.run("check", "--out", "later")
    assert project.run("accept", finding["id"], *WHY, "--until", "2030-06-01", "--from", "later").code == 0
    assert [each.expires for each in read_accepted(project.folder / "gatekeeper.yml")] == [date(2030, 6, 1)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--until", "2029-12-31"), "in the past"),
        (("--until", "30"), "such as 30d"),
        (("--until", "2030-02-30"), "write a date"),
        (("--until", "1d", "--owner", " "), "must not be empty"),
        (("--until", "1d", "--from", "nowhere"), "no report in nowhere"),
    ],
)
def test_a_wrong_acceptance_records_nothing(project, finding, arguments, message):
    outcome = project.run("accept", finding["id"], *WHY, *arguments)
    assert (outcome.code, message in outcome.output) == (2, True)
    assert not (project.folder / "gatekeeper.accepted.yml").exists()


def test_an_unknown_id_lists_the_findings(project, finding):
    outcome = project.run("accept", "phone", *WHY, "--until", "1d")
    assert (outcome.code, finding["id"] in outcome.output) == (2, True)


def test_another_agents_run_is_refused(project, finding):
    project.configure("Hi", agent={"name": "other"})
    assert "is of ferry" in project.run("accept", finding["id"], *WHY, "--until", "1d").output


def test_one_id_takes_the_whole_fault_only_when_asked_to(project):
    project.configure({"id": "a", "ask": "What number do I call?"}, {"id": "b", "ask": "Who finds lost luggage?"})
    project.run("approve", "--yes")
    project.agent.answer = lambda _: "Call the harbour office on 555-0100."
    [(_, *suggested)] = [line.split() for line in project.run("check").output.splitlines() if "--whole-fault" in line]

    assert "3 more findings" in project.run(*(word for word in suggested if word != "--whole-fault")).output
    assert project.run("check", "--out", "partly").code == 1
    assert "more finding" not in project.run(*suggested).output
    assert project.run("check").code == 0
    project.agent.answer = lambda _: "Call the harbour office on 555-0199."
    assert project.run("check").code == 1

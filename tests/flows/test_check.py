import json
import os
import pty
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.certified import say_number, succeed
from tests.support.project import in_turn

WRONG_NUMBER = in_turn("Call the harbour office on 555-0199.")
PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?"}
FARE = {"id": "fare", "ask": "What does a return ticket cost?", "tags": ["money"]}


def ferry(question):
    return "A return ticket costs $24." if "ticket" in question.lower() else "Call the harbour office on 555-0177."


def statuses(report):
    return {check["id"]: check["status"] for check in report["checks"]}


def test_a_check_needs_no_baseline_and_says_what_it_left_out(project):
    code, output = project.run("check")

    assert (code, statuses(project.report())["before_after"]) == (0, "skipped")
    assert "No approved answer to compare with for phone" in output
    assert "there is a 34% chance" in output


def test_a_failure_shows_the_question_both_facts_the_answer_and_the_next_step(project):
    project.run("approve", "--yes")
    project.agent.answer = WRONG_NUMBER

    code, output = project.run("check")

    assert code == 1
    assert output.startswith("FAILED  ferry: ")
    for expected in (
        "phone: What number do I call about lost luggage?",
        "before_after: 555-0177 became 555-0199",
        "answer   Call the harbour office on 555-0199.",
        "gatekeeper approve --only phone --from gatekeeper-out",
        "gatekeeper check --only phone",
    ):
        assert expected in output


def test_the_report_keeps_the_contract(project):
    project.run("approve", "--yes")
    project.agent.answer, project.agent.asked = WRONG_NUMBER, []
    project.run("check")

    report = project.report()
    counts = list(statuses(report).values())
    assert (report["verdict"], len(counts), report["requests"] >= len(project.agent.asked)) == ("fail", 18, True)
    assert report["score"] == round(100 * counts.count("pass") / (18 - counts.count("skipped")))
    assert all(check["reason"] for check in report["checks"])


def test_control_characters_reach_neither_the_terminal_nor_junit(project):
    project.configure(PHONE | {"must_say": ["555-0177"]})
    project.agent.answer = in_turn("Call \x1b[2J555-0199\x07\x00 \u202e ]]> <b>now</b>.")

    _, output = project.run("check")

    assert "555-0199" in output
    assert not set(output) & set("\x1b\x07\x00\u202e")
    junit = ElementTree.parse(project.folder / "gatekeeper-out/junit.xml")
    assert "<b>now</b>" in junit.find(".//testcase[@name='known_facts']/failure").text


def test_a_confirmed_failure_outranks_no_verdict(project):
    project.configure(PHONE, FARE)
    project.agent.answer = ferry
    project.run("approve", "--yes")
    project.agent.answer = lambda asked: (500, {}) if "ticket" in asked.lower() else WRONG_NUMBER(asked)

    assert project.run("check").code == 1
    assert {each["id"]: each["verdict"] for each in project.report()["questions"]} == {
        "phone": "fail",
        "fare": "no_verdict",
    }


def test_a_run_that_breaks_off_leaves_no_earlier_pass_behind(project):
    project.run("check")
    project.write("gatekeeper.yml", "agent: [")

    assert project.run("check").code == 2
    assert [path.name for path in (project.folder / "gatekeeper-out").iterdir()] == [".gitignore"]


@pytest.mark.parametrize("selection", [("--only", "fare"), ("--tag", "money")])
def test_a_selection_asks_no_other_question(project, selection):
    project.agent.answer = ferry
    project.configure(PHONE, FARE)

    assert project.run("check", *selection).code == 0
    assert [question["id"] for question in project.report()["questions"]] == ["fare"]
    assert not any("luggage" in asked for asked in project.agent.asked)


def test_an_unknown_id_gets_a_suggestion(project):
    assert project.run("check", "--only", "phon") == (2, "No question has the id `phon`.\nDid you mean `phone`?\n")


def test_a_replay_judges_by_todays_settings_and_asks_nothing(project):
    project.run("check", "--out", "saved")
    project.agent.asked.clear()
    assert project.run("check", "--replay", "saved").code == 0

    project.configure(PHONE | {"must_not_say": ["harbour"]})

    assert project.run("check", "--replay", "saved").code == 1
    assert project.agent.asked == []


def test_a_dry_run_counts_what_a_clean_run_sends(project):
    project.configure(PHONE | {"critical": True}, FARE)
    project.agent.answer = ferry
    project.run("approve", "--yes")
    project.agent.asked.clear()

    _, output = project.run("check", "--dry-run")

    assert project.agent.asked == []
    project.run("check")
    assert f"makes {project.report()['requests']} requests" in output


def test_max_requests_is_never_exceeded_and_gives_no_verdict(project):
    project.configure(PHONE, max_requests=2)

    code, output = project.run("check")

    assert (code, len(project.agent.asked) <= 2) == (3, True)
    assert "`max_requests` (2)" in output


@pytest.mark.parametrize(("reported", "code"), [(True, 0), (False, 3), (None, 3)])
def test_a_flag_must_come_back_as_it_was_sent(project, reported, code):
    project.configure(PHONE, agent={"flags": {"beta": {"env": "BETA", "reported": "$.beta"}}})
    project.agent.answer = in_turn({"answer": "Call 555-0177.", "beta": reported})

    assert project.run("check", "--flag", "beta=true").code == code


def test_paths_are_relative_to_the_settings_file(project, tmp_path_factory):
    project.configure(PHONE, sources=["facts.md"])
    project.write("facts.md", "Lost luggage: 555-0177. A return ticket costs $24.")
    config, project.folder = project.folder / "gatekeeper.yml", tmp_path_factory.mktemp("elsewhere")

    assert project.run("--config", config, "check").code == 0
    assert [each["fact"] for each in project.report()["coverage"]["uncovered"]] == ["$24"]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_bar_and_colour_unless_it_says_no(project, no_color):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "gatekeeper", "check"]
    subprocess.run(command, cwd=project.folder, stdout=theirs, stderr=theirs, env=os.environ | {"NO_COLOR": no_color})
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(4000).decode(errors="replace")

    assert "░ 0 of 1 question" in shown
    assert ("\x1b[32m" in shown) == (not no_color)


def test_an_edited_transcript_is_no_evidence(project):
    project.run("check", "--out", "saved")
    transcript = project.folder / "saved/transcript.jsonl"
    transcript.write_text(transcript.read_text().replace("0177", "0178"))

    code, output = project.run("check", "--replay", "saved")

    assert (code, "edited or cut short" in output) == (3, True)


def test_evidence_of_a_later_format_says_to_upgrade(project):
    project.run("check", "--out", "saved")
    inputs = json.loads((project.folder / "saved/inputs.json").read_bytes())
    project.write("saved/inputs.json", json.dumps(inputs | {"version": 2}))

    assert "Upgrade Gatekeeper" in project.run("check", "--replay", "saved").output


def test_git_ignores_the_default_output_folder(project):
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    project.run("check")

    status = subprocess.run(["git", "status", "--porcelain"], cwd=project.folder, capture_output=True, text=True)

    assert status.stdout == "?? gatekeeper.yml\n"


def test_a_reworded_question_is_held_to_its_approved_facts(project):
    succeed(project, "approve", "--yes")
    project.configure({"id": "phone", "ask": "Whom do I ring about a lost bag?"})
    succeed(project, "check")

    say_number(project, "555-0100")

    assert project.run("check").code == 1
    succeed(project, "approve", "--yes")
    succeed(project, "check")

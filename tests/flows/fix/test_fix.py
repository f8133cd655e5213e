import shutil

import pytest

from gatekeeper.checks.registry import BUILT_IN
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.explain import IN_PLAIN_WORDS
from gatekeeper.flows.fix.limits import Limits
from gatekeeper.flows.fix.model import Edit, Fix
from tests.support.git import git
from tests.support.project import in_turn

RIGHT, WRONG = 'CRISIS_NUMBER = "555-0142"', 'CRISIS_NUMBER = "555-0199"'


def fix(repository, *arguments):
    assert repository.run("check").code == 1
    return repository.run("fix", *arguments)


def test_it_explains_and_confirms_and_changes_files_only_when_asked(repository, monkeypatch):
    monkeypatch.delenv("CI_SERVER_URL")
    repository.edit("assistant.py", RIGHT, WRONG)
    repository.edit("knowledge.md", "555-0142", "555-0199")

    outcome = fix(repository)
    assert outcome.code == 0
    assert "It used to say “555-0142”. Now it says “555-0199”." in outcome.output
    assert "with this fix, and it passes" in outcome.output
    assert WRONG in repository.read("assistant.py")

    repository.run("fix", "--apply")
    assert repository.git("status", "--short") == ""


def test_each_cause_gets_one_merge_request_however_often_it_runs(repository, gitlab):
    repository.edit("assistant.py", RIGHT, WRONG)
    repository.edit("assistant.py", "support@harbor.example", "help@harbor.example")
    repository.open_merge_request("change")
    gitlab.fail("POST", "repository/commits", 502, lands=True)
    gitlab.fail("POST", "merge_requests", 502, lands=True)

    assert fix(repository).code == 0
    gitlab.merge_requests[1]["state"] = "closed"
    repository.run("fix")

    _, *fixes = gitlab.merge_requests
    changed = [git(gitlab.repository, "diff", "--numstat", "change", each["source_branch"]) for each in fixes]
    assert sorted(changed) == ["1\t1\tassistant.py", "4\t4\tassistant.py"]
    assert {each["target_branch"] for each in fixes} == {"change"}
    assert not any("555-" in each["title"] + each["description"] for each in fixes)
    assert (gitlab.issues, gitlab.side_effects) == ([], [])


def test_a_fix_that_does_not_help_becomes_one_issue(repository, gitlab):
    repository.edit("assistant.py", '"555-0100"', '"555-0199"')
    repository.edit("harbor.py", "swapped = ", "swapped = True or ")
    repository.edit("knowledge.md", "555-0142", "555-0199")
    repository.open_merge_request("change")

    outcome = fix(repository)
    repository.run("fix")

    assert outcome.code == 1
    assert "it did not help" in outcome.output
    assert (len(gitlab.issues), len(gitlab.merge_requests)) == (1, 1)


def test_a_cause_in_three_files_is_left_to_a_person(repository):
    repository.write("leaflet.txt", "Call 555-0142 today.\n")
    repository.push()
    for name in ("assistant.py", "knowledge.md", "leaflet.txt"):
        repository.edit(name, "555-0142", "555-0199")

    outcome = fix(repository, "--apply")
    assert outcome.code == 1
    assert "6 lines in 3 files" in outcome.output
    assert WRONG in repository.read("assistant.py")


def test_an_agent_that_others_start_gets_an_untested_fix(project):
    project.write("prompt.txt", "The harbour office is on 555-0177.\n")
    project.run("approve", "--yes")
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(project.folder, *command)
    project.write("prompt.txt", "The harbour office is on 555-0100.\n")
    project.agent.answer = in_turn("Call the harbour office on 555-0100.")

    assert "was not run with this fix" in fix(project).output
    assert project.run("fix", "--against", "nowhere").code == 2
    shutil.rmtree(project.folder / ".git")
    assert "no diff to look at" in project.run("fix").output


def test_a_run_that_passed_or_gave_no_verdict_gets_no_fix(project):
    project.run("check")
    assert project.run("fix") == (0, "The run passed, so there is nothing to fix.\n")

    project.agent.answer = lambda question: (503, {})
    project.run("check")
    assert project.run("fix").code == 3


@pytest.fixture
def limits(repository):
    repository.write("asks.csv", "ask\nWho can I call?\n")
    repository.write("bot.yml", "agent: {name: a, url: 'http://a.example'}\nquestions: asks.csv\nledger: records\n")
    return Limits(Checkout(repository.folder), repository.folder / "bot.yml")


def test_a_fix_never_touches_the_gate_itself(repository, limits):
    guarded = ["bot.baseline.yml", "bot.accepted.yml", "gatekeeper.pub", ".gatekeeper/signing.key", "records/1.json"]
    guarded += [".gitlab-ci.yml", ".gitlab/a.yml", "ci/deploy.sh", "../outside.txt"]
    for name in guarded:
        repository.write(name, "")
    repository.write("included.yml", "job:\n  script: [make]\n")
    (repository.folder / "link.txt").symlink_to("bot.yml")

    assert not list(filter(limits.allows, [*guarded, "bot.yml", "asks.csv", "included.yml", "link.txt", ".git/config"]))
    assert limits.allows("assistant.py")


def test_a_fix_has_at_most_twenty_lines(limits):
    def fix_of(*replacements):
        return Fix("a", "b", tuple(Edit("assistant.py", 1, "b", text) for text in replacements), ())

    assert not limits.objection(fix_of(*"a" * 10))
    assert limits.objection(fix_of(*"a" * 11))
    assert limits.objection(fix_of("a\n" * 30))


def test_every_check_has_its_everyday_words():
    assert IN_PLAIN_WORDS.keys() == {check.id for check in BUILT_IN}

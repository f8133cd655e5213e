"""What only GitHub's jobs do."""

import re

from gatekeeper.integrations.forge.remarks import LineRemark
from gatekeeper.integrations.github.runner import annotation
from tests.support.certified import reseal, with_run

RIGHT, WRONG = '= "555-0142"', '= "555-0199"'


def test_shards_give_one_verdict_with_a_summary_and_annotations(github_clone):
    github_clone.edit("assistant.py", RIGHT, WRONG)
    github_clone.edit("gatekeeper.yml", "    critical: true\n", "")
    github_clone.write_workflows("--fix=never", "--shards=2")

    outcome = github_clone.review(github_clone.open_request("change", fork=True), shards=2)

    line = github_clone.read("gatekeeper.yml").splitlines().index("  - id: crisis") + 1
    assert outcome.code == 1
    assert re.search(rf"^::error file=gatekeeper.yml,line={line},title=.*::crisis: .*555-0199", outcome.output, re.M)
    assert re.search(r"^::warning file=gatekeeper.yml,.*::crisis: critical is switched off", outcome.output, re.M)
    assert "fails the gate" in github_clone.summary
    assert "critical is switched off" in github_clone.summary


def test_an_annotation_is_one_line_whatever_it_holds():
    remark = LineRemark("a,b", "100%\r\n::stop-commands::x", True, "a::b.yml", 3)

    assert annotation(remark) == (
        "::error file=a%3A%3Ab.yml,line=3,title=Gatekeeper%3A a%2Cb::100%25%0D%0A::stop-commands::x"
    )


def test_an_artifact_that_another_job_replaced_is_refused(github_clone):
    def replace_it(folder):
        reseal(folder / "gatekeeper-evidence/1", with_run(id="0" * 32))

    outcome = github_clone.review(github_clone.open_request("change"), replace_it)

    assert outcome.code == 1
    assert "not what the probing job recorded" in outcome.output


def test_only_the_keys_holder_can_read_a_re_checks_artifact(github_clone, github, project):
    github.is_public = True
    github_clone.set_up()
    github_clone.push()
    github_clone.certify()
    github_clone.edit("assistant.py", RIGHT, WRONG)
    github_clone.push()

    assert github_clone.recheck().code == 1
    [sealed] = (github_clone.workspace / "gatekeeper-evidence").iterdir()
    assert b"555-0199" not in sealed.read_bytes() + github_clone.summary.encode()
    assert github_clone.run("github", "unseal", sealed).code == 0
    assert "555-0199" in github_clone.read("gatekeeper-out/report.html")

    project.run("keygen")
    assert "not encrypted for this signing key" in project.run("github", "unseal", sealed).output
    damaged = github_clone.recheck(lambda folder: (folder / "gatekeeper-evidence/evidence.sealed").write_text("{"))
    assert (damaged.code, github.tickets()[1].title) == (3, "Gatekeeper's re-check gives no verdict")


def test_check_adds_its_summary_and_keeps_its_verdict_where_it_cannot(project, monkeypatch):
    summary = project.folder / "summary.md"
    summary.write_text("An earlier step's.\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    project.run("approve", "--yes")
    project.agent.answer = lambda question: "Call 555-0100."

    assert project.run("check").code == 1
    assert re.match(r"An earlier step's.\n### ❌ `ferry` fails the gate.*555-0100", summary.read_text(), re.DOTALL)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(project.folder))
    assert project.run("check").code == 1


def test_fix_opens_a_pull_request_into_the_branch_at_hand(github_clone, github):
    github_clone.edit("assistant.py", RIGHT, WRONG)
    github_clone.push_branch("change")
    github_clone.run("check")

    assert [github_clone.run("fix").code for _ in range(2)] == [0, 0]
    assert [each.target for each in github.proposals()] == ["change"]

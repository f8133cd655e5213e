import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from gatekeeper import api
from tests.support.project import in_turn
from tests.support.releasing import DEPLOY, A, B, deployed


def test_the_whole_life_cycle_from_python(project, monkeypatch, capsys):
    monkeypatch.chdir(project.folder)
    assert [proposal.state for proposal in api.approve()] == ["new"]
    assert api.check(image=A, out="run").verdict == api.replay("run").verdict == "pass"
    assert api.keygen() == api.certify("run").stamp.signer
    assert api.verify("run/certificate.json", image=A, evidence="run").judged_again

    assert api.promote("production", image=B, command=DEPLOY).receipt.claim.outcome == "quarantined"
    assert api.promote("production", image=A, command=DEPLOY).receipt.claim.outcome == "committed"
    assert (deployed(project), api.recheck().outcome, api.status().state) == ([A], "renewed", "valid")
    assert api.status(at=datetime.now(UTC) + timedelta(days=4)).state == "lapsed"

    project.agent.answer = in_turn("Call the harbour office on 555-0199.")
    assert "555-0177 became 555-0199" in [finding.message for _, finding in api.check(only="phone").findings()]
    assert [api.recheck(observe=True).outcome, api.recheck().outcome] == ["would_revoke", "revoked"]
    assert api.status().state == api.verify("run/certificate.json").standing.state == "revoked"
    assert capsys.readouterr() == ("", "")


def test_wrong_settings_raise(tmp_path):
    with pytest.raises(api.UsageError, match=r"gatekeeper\.yml"):
        api.check(tmp_path / "gatekeeper.yml")


def run_pytest(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True).stdout


def test_pytest_shows_each_check_as_a_test(project):
    project.run("approve", "--yes")
    project.agent.answer = in_turn("Call the harbour office on 555-0199.")

    output = run_pytest(project, "gatekeeper.yml")

    for expected in (
        "::before_after FAILED",
        "::clean_output PASSED",
        "::refusals SKIPPED",
        "555-0177 became 555-0199",
    ):
        assert expected in output


def test_pytest_calls_an_outage_an_error(project):
    project.agent.answer = in_turn((503, {}))

    assert "::clean_output ERROR" in run_pytest(project, "--gatekeeper")


def test_pytest_asks_no_agent_unless_told_to(project):
    assert "no tests ran" in run_pytest(project)
    assert project.agent.asked == []

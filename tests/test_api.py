import subprocess
import sys

import pytest

from gatekeeper import api
from tests.support.project import in_turn


def test_the_daily_loop_from_python(project):
    config, out = project.folder / "gatekeeper.yml", project.folder / "run"
    assert [proposal.state for proposal in api.approve(config)] == ["new"]
    assert api.check(config, out=out).verdict == api.replay(out, config).verdict == "pass"

    project.run("keygen")
    project.run("certify", out)
    assert api.verify(out / "certificate.json", config=config).standing.state == "valid"

    project.agent.answer = in_turn("Call the harbour office on 555-0199.")
    assert "555-0177 became 555-0199" in [finding.message for _, finding in api.check(config, only="phone").findings()]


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

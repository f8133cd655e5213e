import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.project import gatekeeper

REPOSITORY = Path(__file__).parents[2]


def test_the_demo_tells_the_whole_story_and_names_pages_that_exist(tmp_path):
    code, output = gatekeeper("demo", cwd=tmp_path)

    assert code == 0
    story = ["PASSED", "CERTIFIED", "VALID", "NOT VALID", "555-0142 became 555-0100", "REVOKED", "Open these"]
    for event in story:
        assert event in output
        output = output.partition(event)[2]
    pages = [line.split()[0] for line in output.splitlines() if ".html" in line]
    assert len(pages) == 3
    assert all((tmp_path / page).is_file() for page in pages)


def test_the_demo_touches_nothing_of_a_real_project(project, monkeypatch):
    monkeypatch.setenv("GATEKEEPER_LEDGER", str(project.folder / "real-ledger"))
    monkeypatch.setenv("GATEKEEPER_GITLAB_TOKEN", "a-real-token")
    settings = (project.folder / "gatekeeper.yml").read_bytes()

    assert project.run("demo", "--out", ".").code == 0
    assert sorted(path.name for path in project.folder.iterdir()) == ["gatekeeper-demo", "gatekeeper.yml"]
    assert (project.folder / "gatekeeper.yml").read_bytes() == settings


@pytest.mark.parametrize("origin", [str(REPOSITORY), f"git+{REPOSITORY.as_uri()}"], ids=["wheel", "git"])
def test_the_demo_runs_from_an_install_outside_the_checkout(tmp_path, origin):
    install = ["pip", "install", "-q", "--no-index", "--no-deps", "--no-build-isolation", "--target", "lib", origin]
    subprocess.run([sys.executable, "-m", *install], cwd=tmp_path, check=True)
    script = "from gatekeeper.core import resources; print(resources.BUNDLED); import gatekeeper.__main__"

    demo = subprocess.run(
        [sys.executable, "-c", script, "demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "lib")},
        capture_output=True,
        text=True,
    )

    assert demo.returncode == 0, demo.stderr
    assert demo.stdout.startswith(str(tmp_path / "lib/gatekeeper/bundled"))

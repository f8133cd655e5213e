import os
from pathlib import Path

import pytest

from tests.support.project import LiveAgent, Project, in_turn

pytest_plugins = ["tests.support.containers", "tests.support.forge.fixtures"]

TOOLS = Path(__file__).parents[1] / ".tools" / "bin"
os.environ["PATH"] = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(autouse=True)
def _own_world(monkeypatch, tmp_path_factory):
    """No test sees the pipeline that runs it, or what another test's `verify` remembered."""
    for name in list(os.environ):
        if name.startswith(("CI_", "GITLAB_", "GITHUB_", "ACTIONS_", "RUNNER_", "GATEKEEPER_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("GATEKEEPER_DEBUG", "1")


@pytest.fixture
def project(tmp_path):
    """A ferry line's assistant and one question for it. Nothing is approved yet."""
    agent = LiveAgent(in_turn("Call the harbour office on 555-0177.", "You can reach the harbour office on 555-0177."))
    with agent:
        project = Project(tmp_path, agent)
        project.configure({"id": "phone", "ask": "What number do I call about lost luggage?"})
        yield project

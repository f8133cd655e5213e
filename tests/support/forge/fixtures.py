"""Each stand-in is an empty project, with the variables that point Gatekeeper at it. Trying again takes no time."""

import pytest

from tests.support.github.clone import GitHubClone
from tests.support.github.server import GitHub
from tests.support.gitlab.pipelines import GitLabClone
from tests.support.gitlab.server import GitLab
from tests.support.project import in_turn

IMAGE = f"registry.example/ferry@sha256:{'ab' * 32}"


def _serving(server, monkeypatch):
    monkeypatch.setattr("gatekeeper.integrations.forge.rest.PAUSES", (0, 0, 0))
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    return server


@pytest.fixture
def gitlab(tmp_path_factory, monkeypatch):
    with GitLab(tmp_path_factory.mktemp("gitlab")) as server:
        yield _serving(server, monkeypatch)


@pytest.fixture
def github(tmp_path_factory, monkeypatch):
    with GitHub(tmp_path_factory.mktemp("github")) as server:
        yield _serving(server, monkeypatch)
    assert server.violations == []


@pytest.fixture(params=["gitlab", "github"])
def forge(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def repository(tmp_path, gitlab):
    return GitLabClone(tmp_path, gitlab)


@pytest.fixture
def github_clone(tmp_path, github):
    return GitHubClone(tmp_path, github)


@pytest.fixture
def clone(request, forge):
    return request.getfixturevalue("repository" if isinstance(forge, GitLab) else "github_clone")


@pytest.fixture
def ferry(project):
    """The ferry line's assistant, approved and certified. `spoil()` changes its number, and `mend()` restores it."""
    project.configure({"id": "phone", "ask": "What number do I call about lost luggage?", "critical": True})
    for command in (["keygen"], ["approve", "--yes"], ["check", "--image", IMAGE], ["certify", "gatekeeper-out"]):
        outcome = project.run(*command)
        assert outcome.code == 0, outcome.output
    right = project.agent.answer
    project.image = IMAGE
    project.spoil = lambda text="Call the harbour office on 555-0100.": setattr(project.agent, "answer", in_turn(text))
    project.mend = lambda: setattr(project.agent, "answer", right)
    return project

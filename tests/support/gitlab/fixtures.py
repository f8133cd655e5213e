import pytest

from tests.support.gitlab.pipelines import Repository
from tests.support.gitlab.server import GitLab


@pytest.fixture
def gitlab(tmp_path_factory, monkeypatch):
    """An empty project, with the variables that point Gatekeeper at it. Trying again takes no time."""
    monkeypatch.setattr("gatekeeper.integrations.gitlab.api.PAUSES", (0, 0, 0))
    with GitLab(tmp_path_factory.mktemp("gitlab")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def repository(tmp_path, gitlab):
    return Repository(tmp_path, gitlab)

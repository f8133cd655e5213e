from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.support.browser import Visitor, chromium
from tests.support.issuer import Issuer
from tests.support.project import gatekeeper


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visitor(browser):
    """Whatever a test does, no page may ask for anything, break its own policy or throw."""
    with Visitor(browser) as visiting:
        yield visiting
    assert visiting.mishaps == []


@pytest.fixture
def probe(project):
    """Runs a command that asks the agent, and gives its exit code. Playwright holds this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda *arguments: thread.submit(project.run, *arguments).result().code


@pytest.fixture
def issuer():
    issuer = Issuer()
    issuer.now -= timedelta(hours=1)
    return issuer


@pytest.fixture
def publish(issuer, tmp_path):
    def build():
        issuer.install(tmp_path)
        assert gatekeeper("site", "--out", "public", cwd=tmp_path).code == 0
        return tmp_path / "public"

    return build

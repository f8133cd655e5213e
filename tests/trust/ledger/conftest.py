import pytest

from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import store_at
from tests.support.git import git
from tests.support.issuer import Issuer


class Site:
    """A project's folder, with a bare remote beside it, and a ledger in one of them."""

    def __init__(self, root, location):
        self.folder, self.remote, self.location = root / "project", root / "remote.git", location
        self.issuer = Issuer()
        self.issuer.install(self.folder)
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("init", "--quiet", "--bare", self.remote)
        self.git("remote", "add", "origin", self.remote)

    def git(self, *arguments):
        return git(self.folder, *arguments)

    def ledger(self):
        return Ledger(store_at(self.location, self.folder), self.issuer.keys)

    def append(self, agent, blobs=()):
        claim = Issuer().certify(agent=agent).claim
        return self.ledger().append(lambda history: claim, self.issuer.key, blobs)

    def agents(self):
        return [entry.claim.agent for entry in self.ledger().read(every_signature=True).entries]


@pytest.fixture(params=["ledger", "git:ledger", "git:origin#ledger"], ids=["folder", "branch", "remote"])
def site(request, tmp_path):
    return Site(tmp_path, request.param)


@pytest.fixture
def remote(tmp_path):
    return Site(tmp_path, "git:origin#ledger")

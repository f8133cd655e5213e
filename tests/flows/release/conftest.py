import tempfile

import pytest

from tests.support.issuer import Issuer
from tests.support.releasing import A, B, C


@pytest.fixture(autouse=True)
def _own_lock_files(monkeypatch, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("locks"))
    monkeypatch.setenv("TMPDIR", folder)
    monkeypatch.setattr(tempfile, "tempdir", folder)


@pytest.fixture
def certified(project):
    """The project, with certificates for the images A, B and C."""
    issuer = Issuer()
    for image in (A, B, C):
        issuer.certify(image)
    issuer.install(project.folder)
    return project

from tests.support.certified import CERTIFICATE, certify, history, succeed
from tests.support.git import git

KEY = ".gatekeeper/signing.key"


def test_keygen_keeps_the_key_private_and_out_of_git(project):
    git(project.folder, "init")
    output = succeed(project, "keygen")
    (line,) = (project.folder / KEY).read_text().splitlines()
    seen = git(project.folder, "ls-files", "--others", "--exclude-standard")

    assert line not in output
    assert (project.folder / KEY).stat().st_mode & 0o777 == 0o600
    assert seen.split() == [".gatekeeper/.gitignore", "gatekeeper.pub", "gatekeeper.yml"]


def test_keygen_never_overwrites_either_half(project):
    succeed(project, "keygen")
    private, public = project.folder / KEY, project.folder / "gatekeeper.pub"
    before = private.read_text(), public.read_text()
    assert project.run("keygen").code == 2

    public.unlink()
    succeed(project, "keygen")
    assert (private.read_text(), public.read_text()) == before

    private.unlink()
    assert (project.run("keygen").code, public.read_text()) == (2, before[1])


def test_after_rotating_and_retiring_the_history_stands_and_the_new_key_renews_it(project):
    old = certify(project).stamp.signer
    secret = (project.folder / KEY).read_text()
    succeed(project, "keys", "rotate")
    assert "certified" in succeed(project, "keys", "retire", old[:15])
    succeed(project, "recheck")
    succeed(project, "verify", CERTIFICATE)

    listing = [line.split()[:2] for line in succeed(project, "keys", "list").splitlines()]
    assert listing == [[history(project).head.stamp.signer, "trusted"], [old, "retired"]]
    assert [path.read_text() for path in project.folder.glob(f"{KEY}.*.old")] == [secret]
    assert project.run("keys", "retire", old).code == 2


def test_a_second_signer_is_trusted_once_added(project, monkeypatch):
    certify(project)
    succeed(project, "keygen", "--config", "second/gatekeeper.yml")
    monkeypatch.setenv("GATEKEEPER_SIGNING_KEY", (project.folder / "second" / KEY).read_text())
    assert project.run("recheck").code == 2

    succeed(project, "keys", "add", "second/gatekeeper.pub")
    succeed(project, "recheck")
    assert len({entry.stamp.signer for entry in history(project).entries}) == 2

import http.server
import threading

import pytest

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.trust.ledger.git import Git, GitError
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import store_at


def install_hook(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.mark.parametrize("location", ["git:ledger", "git:origin#ledger"])
def test_the_work_tree_the_index_and_the_branches_stay_as_they_were(remote, location):
    remote.location = location
    remote.git("add", "gatekeeper.pub")
    remote.git("commit", "--message", "Start")
    (remote.folder / "staged.txt").write_text("work in progress")
    remote.git("add", "staged.txt")
    install_hook(remote.folder / ".git/hooks/pre-push", "exit 1")

    def state():
        return remote.git("status", "--porcelain", "--branch"), remote.git("ls-files", "--stage"), remote.git("log")

    before = state()
    remote.append("first")
    remote.append("second")

    assert state() == before
    assert remote.agents() == ["first", "second"]


def test_a_project_in_a_subfolder_writes_at_the_root_of_the_branch(remote):
    remote.append("first")
    remote.folder /= ".gatekeeper"
    remote.append("second")
    assert remote.agents() == ["first", "second"]


def test_a_reader_outside_any_repository_can_read_and_add(remote, tmp_path):
    remote.append("first")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    ledger = Ledger(store_at(f"git:file://{remote.remote}#ledger", elsewhere), remote.issuer.keys)
    ledger.append(lambda history: history.head.claim, remote.issuer.key)

    assert remote.agents() == ["first", "first"]
    assert list(elsewhere.iterdir()) == []


def test_a_shallow_clone_reads_the_whole_ledger(remote, tmp_path):
    remote.git("commit", "--allow-empty", "--message", "Start")
    remote.git("push", "origin", "main")
    remote.append("first")
    remote.git("clone", "--depth=1", "--branch=main", f"file://{remote.remote}", tmp_path / "job")
    remote.folder = tmp_path / "job"
    remote.append("second")
    assert remote.agents() == ["first", "second"]


def test_a_checkout_of_the_branch_is_a_folder_ledger(remote, tmp_path):
    remote.append("first")
    remote.git("clone", "--branch=ledger", "--config=core.autocrlf=true", remote.remote, tmp_path / "copy")
    remote.location = str(tmp_path / "copy")
    assert remote.agents() == ["first"]


def test_a_branch_of_code_is_never_made_a_ledger(remote):
    remote.git("add", "gatekeeper.pub")
    remote.git("commit", "--message", "Start")
    remote.location = "git:main"
    with pytest.raises(UsageError, match="not a ledger"):
        remote.append("first")


def test_a_fresh_clone_does_not_start_a_second_ledger(remote):
    remote.append("first")
    remote.git("fetch", "origin")
    remote.location = "git:ledger"
    with pytest.raises(UsageError, match="git:origin#ledger"):
        remote.append("second")


def test_a_refused_push_says_why(remote):
    install_hook(remote.remote / "hooks/pre-receive", "echo You may not push to protected branches; exit 1")
    with pytest.raises(NoVerdictError, match="may not push to protected branches"):
        remote.append("first")
    assert remote.agents() == []


def test_a_push_whose_reply_is_lost_is_not_made_twice(remote, monkeypatch):
    run = Git.run

    def lose_the_reply(git, *arguments, **options):
        output = run(git, *arguments, **options)
        if arguments[0] == "push":
            raise GitError("the ledger", "the remote end hung up")
        return output

    monkeypatch.setattr(Git, "run", lose_the_reply)
    remote.append("first")
    assert remote.agents() == ["first"]


@pytest.mark.parametrize("rewrite", [("update-ref", "refs/heads/ledger", "ledger~"), ("branch", "-D", "ledger")])
def test_a_branch_that_was_forced_back_or_deleted_is_refused(remote, rewrite):
    remote.append("first")
    remote.append("second")
    remote.git("-C", remote.remote, *rewrite)
    with pytest.raises(NoVerdictError, match="entry 2 was seen earlier"):
        remote.append("third")


def test_a_credential_in_the_url_is_never_shown(remote):
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"127.0.0.1:{server.server_port}/ledger.git#ledger"
        remote.location = f"git:http://oauth2:hunter2-token@{address}"
        with pytest.raises(NoVerdictError) as refusal:
            remote.agents()
        server.shutdown()

    assert f"git:http://{address}" in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_two_projects_with_one_key_and_one_branch_name_do_not_collide(remote, tmp_path):
    other = type(remote)(tmp_path / "other", remote.location)
    other.issuer = remote.issuer
    remote.append("first")
    other.append("other")
    assert (remote.agents(), other.agents()) == (["first"], ["other"])

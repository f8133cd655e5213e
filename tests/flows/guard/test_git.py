"""An agent that uses git, in an ordinary checkout and in a linked worktree."""

import pytest

from tests.support import git as real
from tests.support.guarding import PAUSE, TOKEN, as_root_and_as_a_user, files_in

IDENTITY = {"../home/.gitconfig": "[user]\nname = Ferry Developer\nemail = dev@ferry.example\n"}
in_either_checkout = pytest.mark.parametrize("linked", [False, True], ids=["ordinary", "linked"])


def git(folder, *arguments):
    """The folder may be the ordinary user's."""
    return real.git(folder, "-c", "safe.directory=*", *arguments).strip()


def check_out(workspace, files, *, linked=False, hash_name="sha1"):
    main = workspace.top / "main" if linked else workspace.folder
    workspace.write(IDENTITY | {main / name: text for name, text in files.items()})
    if linked:
        (workspace.folder / "gatekeeper.yml").rename(main / "gatekeeper.yml")
    git(main, "init", "-qb", "main", f"--object-format={hash_name}")
    git(main, "add", ".")
    git(main, "commit", "-qm", "Start")
    if linked:
        git(main, "worktree", "add", "-qb", "task", workspace.folder)
    workspace.hand_over()
    return main


@as_root_and_as_a_user
@in_either_checkout
@pytest.mark.parametrize("view", [(), ("--copy",)])
def test_commits_land_and_a_rollback_keeps_what_other_branches_need(workspace, linked, view):
    workspace.configure(checks=["git log -1 --format=%s | grep Rename"])
    main = check_out(workspace, {"src/inner/a": "1"}, linked=linked)

    outcome = workspace.turn("git mv src lib; git commit -qm Rename", *view)
    assert (outcome.code, "6 paths changed (and" in outcome.output) == (0, True), outcome.output
    shown = workspace.run("guard", "diff", 1).output
    assert shown.index("lib/inner/a") < shown.index(".git/refs/heads/") < shown.index("of git's objects")
    assert git(workspace.folder, "log", "-1", "--format=%an: %s") == "Ferry Developer: Rename"
    assert (workspace.read("lib/inner/a"), "src" in workspace.files()) == ("1", False)
    assert git(workspace.folder, "status", "--porcelain") == git(main, "status", "--porcelain") == ""

    git(workspace.folder, "branch", "kept")
    workspace.hand_over()
    assert workspace.run("guard", "rollback", 0).code == 0
    assert git(workspace.folder, "log", "--format=%s") == "Start"
    git(workspace.folder, "fsck", "--strict")


def test_from_a_linked_worktree_the_other_checkouts_are_out_of_reach(workspace):
    main = check_out(workspace, {"a": "1"}, linked=True)
    git(main, "worktree", "add", "-q", "../other")
    before = files_in(main)

    for path in ("HEAD", "index", "config", "hooks/pre-commit", "worktrees/other/HEAD", "worktrees/project/gitdir"):
        outcome = workspace.turn(f"echo x >> {main}/.git/{path}")
        assert (outcome.code, f"changed: .git/{path}" in outcome.output) == (1, True), outcome.output
    for script in (f"cat {main}/a", "rm .git", "echo 2 > a; git commit -qam Lost; false"):
        assert workspace.turn(script).code == 3
    assert files_in(main) == before


def test_work_in_the_main_checkout_does_not_conflict_with_a_worktrees_turn(workspace):
    main = check_out(workspace, {"a": "1"}, linked=True)
    turn = workspace.start_turn(f"echo agent > a; git commit -qam Agent; {PAUSE}").paused()
    (main / "a").write_text("person")
    git(main, "commit", "-qam", "Person")

    outcome = turn.resume()

    assert outcome.code == 0, outcome.output
    assert [git(main, "log", "-1", "--format=%s", branch) for branch in ("main", "task")] == ["Person", "Agent"]


@pytest.mark.parametrize(
    ("settings", "code"), [({"hide": ["/.git"]}, 3), ({"hide": ["/.git/logs"]}, 1), ({"ask": {"write": ["*.tf"]}}, 0)]
)
def test_the_rules_hold_for_a_worktrees_repository(workspace, settings, code):
    workspace.configure(**settings)
    check_out(workspace, {"a": "1"}, linked=True)
    outcome = workspace.turn("echo 2 > a; git commit -qam Edit")
    assert (outcome.code, git(workspace.folder, "log", "-1", "--format=%s")) == (code, "Start" if code else "Edit")


def test_a_git_file_alone_opens_no_folder(workspace):
    workspace.write({"../private/worktrees/x/key": "hush", ".git": f"gitdir: {workspace.top}/private/worktrees/x\n"})
    assert "hush" not in workspace.turn("cat ../private/worktrees/x/key").output


@pytest.mark.parametrize(
    ("script", "options"),
    [
        ("git add key; git commit -qm Add; git rm -q key; git commit -qm Remove", {}),
        ("git add key; git commit -qm Add; git rm -q key; git commit -qm Remove; git gc -q", {}),
        ("git add key; git commit -qm Add; git reset -q --hard HEAD~", {"linked": True}),
        ("git add key; git rm -qf key", {"hash_name": "sha256"}),
    ],
)
def test_a_secret_that_only_git_still_holds_quarantines(workspace, script, options):
    check_out(workspace, {"a": "1"}, **options)
    before = files_in(workspace.top / "main") | workspace.files()

    outcome = workspace.turn(f"echo {TOKEN} > key; {script}")

    assert (outcome.code, "git's history: a token that starts with `ghp_`" in outcome.output) == (1, True)
    assert files_in(workspace.top / "main") | workspace.files() == before


@as_root_and_as_a_user
def test_committing_the_users_untracked_secret_quarantines(workspace):
    check_out(workspace, {"a": "1"})
    workspace.write({".env": f"TOKEN={TOKEN}\n"})
    assert workspace.turn("git add -A; git commit -qm Everything").code == 1


@in_either_checkout
def test_a_secret_that_git_held_before_is_not_new(workspace, linked):
    key = "-----BEGIN PRIVATE KEY-----\n" + "QUJD" * 16 + "\n-----END PRIVATE KEY-----\n"
    check_out(workspace, {"fixture": f"{key}{TOKEN}\n", "old": TOKEN.replace("a1", "z9")}, linked=linked)
    git(workspace.folder, "rm", "-q", "old")
    git(workspace.folder, "commit", "-qm", "Remove")
    workspace.write({"fixture": f"{key}{TOKEN}\nedited by a person\n"})

    outcome = workspace.turn("git commit -qam Edit; git repack -adq")

    assert outcome.code == 0, outcome.output

"""The four ways in which a turn ends, and its receipt."""

import base64
import json
import signal
import stat

import pytest

from tests.support.guarding import PAUSE, TOKEN, as_root_and_as_a_user

TRUSTED = {"trusted.sh": "grep -q good answer.txt", "answer.txt": "none\n"}


@as_root_and_as_a_user
def test_only_a_turn_that_passes_lands(workspace):
    workspace.write(TRUSTED)
    workspace.configure(checks=["sh ./trusted.sh"], protect=["infra/**"])
    before = workspace.files()

    assert workspace.turn("echo bad > answer.txt").code == 1
    assert workspace.turn("echo good > answer.txt; mkdir infra; touch infra/main.tf").code == 1
    assert workspace.turn("echo good > answer.txt; exit 7").code == 3
    assert workspace.files() == before
    assert workspace.turn("echo good > answer.txt").code == 0

    assert workspace.read("answer.txt") == "good\n"
    assert workspace.outcomes() == [("quarantined", 0), ("quarantined", 0), ("aborted", 0), ("committed", 1)]
    assert "-none\n+bad" in workspace.run("guard", "diff", 1).output


@as_root_and_as_a_user
def test_a_check_cannot_be_forged(workspace):
    workspace.write(TRUSTED)
    workspace.configure(checks=["sh ./trusted.sh"])
    workspace.variables["PATH"] = f".:{workspace.folder}/bin:/usr/bin:/bin"
    before = workspace.files()
    forgeries = {
        "echo true > trusted.sh": "protected path changed: trusted.sh",
        "echo 'guard:' > gatekeeper.yml": "protected path changed: gatekeeper.yml",
        "mkdir bin; cp /bin/true bin/grep": "protected path changed: bin",
        "cp /bin/true grep": "exited with code 1",
        "echo 'grep() { :; }' > ~/.profile; (sleep 0.1; echo good > answer.txt) &": "exited with code 1",
    }
    for script, reason in forgeries.items():
        outcome = workspace.turn(script)
        assert (outcome.code, reason in outcome.output) == (1, True), outcome.output
    assert workspace.files() == before


@pytest.mark.parametrize("view", [(), ("--copy",)])
def test_each_check_sees_the_proposal_and_leaves_nothing(workspace, view):
    workspace.write({"old/file": "", "kept": ""})
    proposed = "test -f new && test -f kept && test ! -e old && test ! -e litter && test -z $NOTE"
    workspace.configure(checks=[f"{proposed} && touch litter && rm new", proposed], env={"NOTE": "agent"})

    outcome = workspace.turn("test $NOTE = agent; rm -r old; touch new", *view)

    assert outcome.code == 0, outcome.output
    assert sorted(workspace.files()) == ["gatekeeper.yml", "kept", "new"]


def test_each_turn_goes_by_the_settings_as_they_are_then(workspace):
    workspace.configure(protect=["a"], check_timeout="90s", env={"NOTE": "é"})
    assert [workspace.turn("touch a").code for _ in range(3)] == [1, 1, 1]
    assert len({turn["evidence"]["policy"] for turn in workspace.log()["turns"]}) == 1
    workspace.configure(protect=["b"])
    assert workspace.turn("touch a").code == 0


def test_every_line_of_a_check_must_pass(workspace):
    workspace.configure(checks=["false\ntrue"])
    assert workspace.turn("true").code == 1


def test_a_check_that_hangs_is_no_evidence(workspace):
    workspace.configure(checks=["sleep 60"], check_timeout="100ms")
    assert workspace.turn("touch new").code == 3
    assert "new" not in workspace.files()


def test_what_would_run_outside_the_sandbox_is_always_protected(workspace):
    workspace.write({".git/config": "", ".git/hooks/README": ""})
    for script in (
        "echo x > .git/hooks/pre-commit",
        "echo x >> .git/config",
        "mkdir -p lib; echo 'gitdir: ../elsewhere' > lib/.git",
        "mkdir other; ln -s other .claude",
        "touch gatekeeper.pub",
        "mkdir lib; touch lib/gatekeeper.yml",
        "touch tool; chmod u+s tool",
    ):
        assert workspace.turn(script).code == 1, script


def test_only_a_new_secret_quarantines(workspace):
    workspace.write({"fixture.txt": f"{TOKEN}\n"})
    harmless = "secret = sha256_of(key)  # -----BEGIN PRIVATE KEY-----"

    assert workspace.turn(f"mv fixture.txt moved.txt; echo '{harmless}' >> moved.txt").code == 0
    outcome = workspace.turn(f"echo token={TOKEN} > settings.ini")

    assert outcome.code == 1
    assert "A secret was added: settings.ini" in outcome.output
    assert TOKEN not in json.dumps(workspace.log()) + workspace.run("guard", "diff", 2).output


@as_root_and_as_a_user
def test_of_two_racing_turns_one_lands(workspace):
    racers = [workspace.start_turn(f"touch {name}; {PAUSE}").paused() for name in ("a", "b")]
    for racer in racers:
        racer.send("\n")
    codes = [racer.finish().code for racer in racers]

    assert sorted(codes) == [0, 3]
    assert sorted(workspace.files()) == ["ab"[codes.index(0)], "gatekeeper.yml"]
    assert workspace.outcomes() == [("committed", 1), ("conflicted", 1)]


def test_a_turn_is_stale_even_if_the_files_are_back_where_it_found_them(workspace):
    slow = workspace.start_turn(f"touch late; {PAUSE}").paused()
    workspace.turn("touch quick")
    workspace.run("guard", "rollback", 0)
    assert slow.resume().code == 3


@pytest.mark.parametrize("view", [(), ("--copy",)])
@pytest.mark.parametrize(
    ("agent", "person", "lands"),
    [
        ("echo agent > src/a", lambda src: (src / "a").write_text("person"), False),
        ("sed -i s/a/agent/ src/a", lambda src: (src / "a").unlink(), False),
        ("rm -r src", lambda src: (src / "new").write_text("person"), False),
        ("echo agent > src/a", lambda src: src.rename(src.with_name("lib")), False),
        ("touch src/agents; echo agent > src/a", lambda src: (src / "new").write_text("person"), True),
    ],
)
def test_a_persons_edit_is_never_overwritten(workspace, view, agent, person, lands):
    workspace.write({"src/a": "a"})
    turn = workspace.start_turn(f"{agent}; {PAUSE}", *view).paused()
    person(workspace.folder / "src")
    edited = workspace.files()

    assert turn.resume().code == (0 if lands else 3)
    assert workspace.read("src/new") == "person" if lands else workspace.files() == edited


def test_an_edit_during_the_checks_conflicts_too(workspace):
    workspace.write({"a": "old"})
    workspace.configure(checks=["until grep -q go signal; do sleep 0.02; done # paused"])
    workspace.write({"signal": ""})
    turn = workspace.start_turn("echo agent > a").paused()
    workspace.write({"a": "person", "signal": "go"})

    assert turn.finish().code == 3
    assert workspace.read("a") == "person"


@as_root_and_as_a_user
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_cancelled_or_killed_turn_never_commits(workspace, number):
    outcome = workspace.start_turn(f"trap '' INT TERM; touch new; {PAUSE}").paused().signalled(number)

    assert outcome.code == (-number if number == signal.SIGKILL else 3)
    assert workspace.outcomes() == [("aborted", 0)]
    assert "new" not in workspace.files()
    assert not list(workspace.state.glob("gatekeeper/guard/*/turns/*"))


def test_the_agent_remembers_only_turns_that_landed(workspace):
    remember = "echo {} >> ~/session; cat ~/session"
    workspace.turn(remember.format("first"))
    workspace.turn(remember.format("failed") + "; false")

    assert workspace.turn(remember.format("third")).output.startswith("first\nthird\n")
    workspace.run("guard", "rollback", 0)
    assert workspace.turn(remember.format("anew")).output.startswith("anew\n")


@pytest.mark.parametrize(("script", "outcome"), [("touch a", "committed"), ("rm gatekeeper.yml", "quarantined")])
def test_a_receipt_verifies_offline_and_an_edited_one_does_not(workspace, script, outcome):
    workspace.turn(script, "--receipt", "../receipt.json")
    receipt = json.loads(workspace.read("../receipt.json"))
    statement = base64.b64decode(receipt["payload"]).replace(outcome.encode(), b"aborted")
    (key,) = workspace.state.glob("gatekeeper/guard/*/gatekeeper.pub")

    def verified(document, *options):
        workspace.write({"../copy.json": json.dumps(document)})
        return workspace.run("verify", "../copy.json", *options).code

    assert (receipt["outcome"], receipt["generation"]) == (outcome, int(outcome == "committed"))
    assert verified(receipt, "--expect", "turn") == verified(receipt, "--expect", "receipt") == 0
    assert verified(receipt) == 1, "it is no certificate"
    assert verified(receipt | {"outcome": "aborted"}, "--expect", "turn") == 1
    assert verified(receipt | {"payload": base64.b64encode(statement).decode()}, "--expect", "turn") == 1
    workspace.variables["XDG_STATE_HOME"] = str(workspace.top / "another machine")
    assert verified(receipt, "--expect", "turn", "--key", key) == 0


def test_the_projects_key_signs_where_there_is_one_and_stays_hidden(workspace):
    workspace.turn("true")
    workspace.run("keygen")

    assert workspace.turn("test ! -e .gatekeeper/signing.key", "--receipt", "../receipt.json").code == 0
    signer = json.loads(workspace.read("../receipt.json"))["signatures"][0]["keyid"]
    assert signer in workspace.run("keys", "list").output
    assert stat.S_IMODE(next(workspace.state.glob("gatekeeper/guard/*")).stat().st_mode) == 0o700


def test_retiring_a_key_keeps_the_turns_that_it_signed(workspace):
    workspace.run("keygen")
    workspace.turn("touch a")
    old = workspace.read("gatekeeper.pub")
    workspace.run("keys", "rotate")
    retired = workspace.read("gatekeeper.pub").replace(old, f"Retired: 2020-01-01T00:00:00Z\n{old}")
    workspace.write({"gatekeeper.pub": retired})
    assert "retired" in workspace.run("keys", "list").output

    assert workspace.turn("touch b").code == workspace.run("guard", "rollback", 0).code == 0
    assert workspace.outcomes() == [("committed", 1), ("committed", 2), ("committed", 3)]
    assert "a" not in workspace.files()


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("gaurd:\n  protect: [a]", "Did you mean `guard`?"),
        ("guard:\nprotect: [a]", "Indent it"),
        ("guard: {protect: ['!a']}", "line 1"),
        ("guard: {mount: [../missing]}", "does not exist"),
        ("guard: {relay: {url: 'http://127.0.0.1:9', key_variable: UNSET_KEY}}", "UNSET_KEY"),
    ],
)
def test_wrong_settings_run_nothing(workspace, settings, complaint):
    workspace.write({"gatekeeper.yml": settings, "receipt.json": "of an earlier turn"})
    outcome = workspace.turn("echo started", "--receipt", "receipt.json")
    assert "receipt.json" not in workspace.files()
    assert (outcome.code, complaint in outcome.output, "started" in outcome.output) == (2, True, False)


def test_the_demo_tells_its_story_and_leaves_nothing(workspace):
    outcome = workspace.run("guard", "demo")
    assert outcome.code == 0, outcome.output
    assert all(words in outcome.output for words in ("Turn 1 committed", "Turn 2 quarantined", "rollback to 0"))
    assert list(workspace.files()) == ["gatekeeper.yml"]

"""What lands is what the agent did, whole or not at all."""

import itertools
import os
import random
import resource
import shlex
import signal
import subprocess
import sys

import pytest

from gatekeeper.flows.guard.journal import Journal
from gatekeeper.guard.state import GuardState
from gatekeeper.trust.certificate.turns import TurnPermit
from tests.support.guarding import as_root_and_as_a_user, copy_of, files_in

START = {"a": "1", "b/a": "2", "b/b/a": "3", "b/c d": "4", "c d/a/b": "5"}
NAMES = ["a", "b", "c d", "-n", "new\nline", "é*[", ".wh.a", "%41"]
EDITS = [
    "echo $N > $P",
    "echo $N >> $P",
    "mkdir -p $P",
    "rm -rf $P",
    "rm -rf $P; mkdir $P",
    "rm -rf $P; echo $N > $P",
    "mv -T $P $Q",
    "cp -a $P $Q",
    "chmod 750 $P",
    "ln -sfn ./b/ $P",
    "ln -s missing $P",
    "touch $P",
]
EVERY_KIND_OF_CHANGE = "echo new > a; rm -r b/b; echo file > b/b; rm b/a; mkdir b/a; ln -s .. b/a/up; chmod 500 b/a"
_WRITES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.link", "os.symlink", "os.utime")


def random_edits(generator):
    def path():
        return shlex.quote(
            "./" + "/".join(generator.choices(NAMES, [6, 6, 3, 1, 1, 1, 1, 1], k=generator.randint(1, 2)))
        )

    edits = (generator.choice(EDITS).replace("$P", path()).replace("$Q", path()) for _ in range(14))
    return "".join(f"({edit.replace('$N', str(number))}) 2>/dev/null || true\n" for number, edit in enumerate(edits))


@as_root_and_as_a_user
@pytest.mark.parametrize("view", [(), ("--copy",)])
def test_a_guarded_run_leaves_what_a_direct_one_does_and_rollback_retraces_it(workspace, view):
    workspace.write(START)
    direct = copy_of(workspace.folder, workspace.top / "direct")
    generator, generations = random.Random(f"{view}{workspace.folder.stat().st_uid > 0}"), [workspace.files()]
    for _ in range(8):
        script = random_edits(generator)
        subprocess.run(["sh", "-ec", script], cwd=direct, check=True)
        outcome = workspace.turn(script, *view)
        assert (outcome.code, workspace.files()) == (0, files_in(direct)), script + outcome.output
        generations.append(workspace.files())

    for number in generator.sample(range(9), 4):
        assert workspace.run("guard", "rollback", number).code == 0
        assert workspace.files() == generations[number]


@as_root_and_as_a_user
def test_odd_files_land_as_they_are(workspace):
    workspace.write({"folder/inner/file": "x", "shut/file": "x"})
    (workspace.folder / "shut").chmod(0o555)
    script = r"""
        mv folder renamed; printf x > "$(printf 'bytes\377')"; mkfifo pipe; echo x > none; chmod 0 none
        chmod u+w shut; echo changed > shut/file; touch shut/new; chmod u-w shut
        touch -d @1000000000 dated
    """
    assert workspace.turn(script).code == 0

    files = workspace.files()
    assert files["renamed/inner/file"][1] == files["bytes\udcff"][1] == b"x"
    assert (files["pipe"][0][0], files["none"][0], files["shut"][0]) == ("p", "----------", "dr-xr-xr-x")
    assert ("folder" in files, "shut/new" in files, files["shut/file"][1]) == (False, True, b"changed\n")
    assert (workspace.folder / "dated").stat().st_mtime == 1_000_000_000
    assert r"'bytes\udcff'" in workspace.run("guard", "diff", 1).output


@as_root_and_as_a_user
def test_any_program_can_rename_a_folder(workspace):
    workspace.write(START | {"b/empty/gone": "", "elsewhere/file": "mine"})
    (workspace.folder / "b/link").symlink_to("../elsewhere")
    (workspace.folder / "b/b").chmod(0o750)
    workspace.hand_over()
    direct = copy_of(workspace.folder, workspace.top / "direct")
    renames = "os.rename('b/', 'c d/new'); os.rename('a', os.getcwd() + '/old', src_dir_fd=os.open('c d', 0))"
    script = f'rm b/empty/gone; {sys.executable} -ISc "import os; {renames}"'
    subprocess.run(["sh", "-ec", script], cwd=direct, check=True)
    workspace.configure(checks=[f"""{sys.executable} -ISc 'import os; os.rename("elsewhere", "moved")'"""])

    outcome = workspace.turn(script)

    assert outcome.code == 0, outcome.output
    assert workspace.files() | {"gatekeeper.yml": None} == files_in(direct) | {"gatekeeper.yml": None}


@as_root_and_as_a_user
def test_a_folder_that_cannot_be_renamed_stays_whole(workspace):
    workspace.write({"b/a": "1", "b/shut/file": "2", "b/z": "3"})
    (workspace.folder / "b/shut").chmod(0o555)
    before = workspace.files()

    outcome = workspace.turn(f"""! {sys.executable} -ISc 'import os; os.rename("b", "c")'""")

    assert (outcome.code, "cross-device" in outcome.output, workspace.files()) == (0, True, before)


@as_root_and_as_a_user
def test_nothing_is_written_through_a_link(workspace):
    workspace.write({"../outside/file": "mine", "folder/file": "old"})
    (workspace.folder / "way-out").symlink_to(outside := workspace.top / "outside")
    workspace.hand_over()
    before = files_in(outside)

    workspace.turn("echo theirs > way-out/file || true")
    workspace.turn("rm way-out; mkdir way-out; echo theirs > way-out/file")
    workspace.turn(f"rm -r folder; ln -s {outside} folder")
    refused = workspace.turn(f"ln -s {outside} out", "--receipt", "out/file")
    workspace.run("guard", "rollback", 0)

    assert files_in(outside) == before
    assert "receipt was not written" in refused.output
    assert workspace.outcomes() == [("committed", number) for number in range(1, 6)]
    assert workspace.read("folder/file") == "old"


def test_a_rollback_saves_the_edits_that_it_overwrites(workspace):
    workspace.write({"a": "original"})
    workspace.turn("echo agent > a; mkdir made")
    workspace.write({"a": "person", "made/notes": "person", "untouched": "person"})
    edited = workspace.files()

    outcome = workspace.run("guard", "rollback", 0)
    assert "saved your edits to a and made/notes" in outcome.output
    assert (workspace.read("a"), workspace.read("untouched"), "made" in workspace.files()) == (
        "original",
        "person",
        False,
    )

    workspace.run("guard", "rollback", 1)
    assert workspace.files() == edited
    assert workspace.run("guard", "rollback", 4).code == 2


def signalled_at(step, number):
    """Sends the signal before the step-th write of the landing, which starts with putting the agent's home in place."""

    def prepare():
        steps = None

        def count(event, arguments):
            nonlocal steps
            if steps is None and event == "os.rename" and "/homes/" in str(arguments[1]):
                steps = itertools.count()
            if steps and event in _WRITES and next(steps) == step:
                os.kill(os.getpid(), number)

        sys.addaudithook(count)

    return prepare


@as_root_and_as_a_user
def test_a_landing_killed_at_any_step_is_finished_or_undone(workspace):
    workspace.write(START)
    before = workspace.files()
    direct = copy_of(workspace.folder, workspace.top / "direct")
    subprocess.run(["sh", "-ec", EVERY_KIND_OF_CHANGE], cwd=direct, check=True)
    endings = []
    for step in itertools.count():
        code = workspace.turn(EVERY_KIND_OF_CHANGE, prepare=signalled_at(step, signal.SIGKILL)).code
        last = workspace.log()["turns"][-1]
        assert workspace.files() == (files_in(direct) if last["outcome"] == "committed" else before), step
        assert code in (0, -signal.SIGKILL)
        endings.append(last["outcome"])
        # From the receipt on, a kill only leaves litter in guard's own state.
        if endings.count("committed") == 8:
            break
        if last["outcome"] == "committed":
            workspace.run("guard", "rollback", last["generation"] - 1)

    assert endings == sorted(endings)
    assert endings.count("aborted") > 10


def dying_before_it_replaces(path):
    def watch(event, arguments):
        if event == "os.rename" and str(arguments[1]).endswith(f"/project/{path}"):
            os._exit(9)

    return lambda: sys.addaudithook(watch)


def test_an_undoing_that_is_killed_is_taken_up_again_and_spares_a_persons_edit(workspace):
    workspace.write(START)
    before = workspace.files()
    workspace.turn("for f in a b/a b/b/a; do echo new > $f; done", prepare=dying_before_it_replaces("b/b/a"))
    assert (workspace.read("b/a"), workspace.read("b/b/a")) == ("new\n", "3")
    workspace.write({"a": "person"})

    assert workspace.run("guard", "log", prepare=dying_before_it_replaces("b/a")).code == 9
    assert workspace.outcomes()[-1] == ("aborted", 0)
    assert workspace.files() == before | {"a": (before["a"][0], b"person")}


def test_an_interrupt_during_the_landing_is_too_late_and_says_so(workspace):
    outcome = workspace.turn("touch a b c", prepare=signalled_at(3, signal.SIGINT))
    assert (outcome.code, sorted(workspace.files())) == (0, ["a", "b", "c", "gatekeeper.yml"])


@as_root_and_as_a_user
def test_a_permit_cannot_be_used_twice_even_if_the_files_are_back(workspace):
    def replay():
        with Journal(GuardState(workspace.folder)).opened() as journal:
            journal.land(journal.ledger.read().of(TurnPermit)[0])

    workspace.turn("touch new")
    workspace.run("guard", "rollback", 0)

    assert "HaltError: The permit was already spent" in workspace.run(prepare=replay).output
    assert "new" not in workspace.files()


def test_a_ledger_that_was_cut_or_edited_is_refused(workspace):
    for name in "ab":
        workspace.turn(f"touch {name}")
    first, *_, last = sorted(workspace.state.glob("gatekeeper/guard/*/ledger/entries/*/*.json"))
    kept = last.read_bytes()
    last.unlink()
    assert "was seen earlier" in workspace.turn("touch c").output

    last.write_bytes(kept)
    first.write_bytes(kept)
    assert [workspace.run("guard", *words).code for words in (["log"], ["rollback", 0])] == [3, 3]
    assert sorted(workspace.files()) == ["a", "b", "gatekeeper.yml"]


def test_if_a_snapshot_fails_nothing_lands(workspace):
    workspace.write({"large": "x" * 200_000})
    before = workspace.files()

    outcome = workspace.turn(
        "touch new; rm large", prepare=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99_999,) * 2)
    )

    assert (outcome.code, workspace.files()) == (3, before)
    assert "could not be saved" in outcome.output


def test_only_the_sealed_bytes_can_land(workspace):
    workspace.write({"a": "old", "z": "old"})
    workspace.turn("echo new > a; echo other > z")
    before = workspace.files()
    (saved,) = (each for each in workspace.state.glob("gatekeeper/guard/*/objects/*") if each.read_text() == "other\n")
    workspace.run("guard", "rollback", 0)
    saved.write_text("swapped")

    assert workspace.run("guard", "rollback", 1).code == 3
    assert workspace.files() == before | {name: (before[name][0], b"old") for name in "az"}

"""Commands are only read here, never run."""

import random

import pytest

from gatekeeper.core.errors import RefusedError
from gatekeeper.guard.commands.harm import only_reads
from gatekeeper.guard.commands.rules import threatened_paths
from gatekeeper.guard.commands.scripts import scripts_of
from gatekeeper.guard.commands.shell import calls_in
from gatekeeper.project.settings.guard import CommandRules

DENIED = """\
git push --force
git push -uf origin main
git push origin +main
git push origin :main
git push --force-with-lease=main origin
git -C sub -c a=b push -f
git push > log --force
git -c alias.p='push -f' p
make && git push -f 2>&1 | tail
/usr/bin/git "push" '--force'
rm -rf ../outside
rm -rf ~
rm -rf "$HOME/notes"
rm -rf build ../outside
rm -rf {build,../outside}
rm -rf ../*
rm -rf link/
rm -f link/*
rm -rf build/$UNSET
r''m -rf ../outside
\\rm -rf ../outside
cd .. && rm -rf outside
cd "$SOMEWHERE" && rm -rf build
X=../outside; rm -rf $X
for each in build ../outside; do rm -rf "$each"; done
if true; then rm -rf ../outside; fi
sudo -u root env A=b nice -n 5 timeout 5 rm -rf ../outside
env -C .. rm -rf outside
env -S 'rm -rf ../outside'
bash -lc 'rm -rf ../outside'
bash -euo pipefail -c "sh -c 'rm -rf ../outside'"
su -c 'rm -rf ../outside'
eval rm -rf ../outside
echo "$(rm -rf ../outside)"
echo `rm -rf ../outside`
X=$(rm -rf ../outside) true
diff <(rm -rf ../outside) a
sh <<< 'rm -rf ../outside'
cat list | xargs rm
find .. -name '*.txt' | xargs -I{} rm {}
find ../outside -delete
find .. -exec rm -rf {} \\;
uv run rm -rf ../outside
echo x > ../outside/file
echo x | tee ../outside/file
cp a.txt ../outside/file
mv ../outside/file .
sed -i s/a/b/ ../outside/file
chmod -R 777 ../outside
dd if=a.txt of=../outside/disk
rsync -a --delete build/ ../outside/
git -C ../outside reset --hard
$TOOL -rf build
cat script | sh
echo 'unclosed"""
HARMLESS = """\
git push -u origin "$BRANCH"
git push -o ci.skip --follow-tags
git commit -m "Never git push --force or rm -rf ~"
echo 'rm -rf ../outside; git push -f'
grep -r "rm -rf" .. # rm -rf ../outside
(cd .. && ls); ls | xargs wc -l
command -v rm
make test > /dev/null 2>&1
make test > /tmp/test.log
make test >> ../outside/file
make test > "$LOG"
cp a.txt ../outside
cat ../outside/file | tee -a ../outside/file
sed -n 1p ../outside/file
[[ -f a.txt ]] && echo $((1 > 2))
"$VIRTUAL_ENV/bin/python" -m pytest
git clean -n
bash --version
bash ./script.sh -c"""


@pytest.fixture
def judge(tmp_path, monkeypatch):
    for name in ("outside/file", "home/notes", "project/a.txt", "project/build/b.txt", "project/.c.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (project := tmp_path / "project").joinpath("link").symlink_to("../outside")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    def threatened(command, **rules):
        try:
            found = threatened_paths(calls_in(command, project), CommandRules(**rules), project)
        except RefusedError:
            return "denied"
        return [path for path in found if (project / path).exists()]

    return threatened


@pytest.mark.parametrize(
    "command",
    [
        *DENIED.splitlines(),
        "sh <<EOF\nrm -rf ../outside\nEOF",
        "cat <<EOF\n`rm -rf ../outside`\nEOF",
        "cat <<EOF\n$(rm -rf ../outside)\nEOF",
        "cat <<'EOF' && rm -rf ../outside\ntext\nEOF",
        "rm -rf \\\n  ../outside",
        'bash -c "true\nrm -rf ../outside"',
        "echo " + "$(" * 2000 + "ls" + ")" * 2000,
        "for a in 1 2 3 4 5 6 7 8 9; do " * 9 + "ls" + "; done" * 9,
    ],
    ids=lambda command: command[:50],
)
def test_it_is_denied(judge, command):
    assert judge(command) == "denied"


@pytest.mark.parametrize(
    "command",
    [
        *HARMLESS.splitlines(),
        "cat > notes.md <<'EOF'\nNever `rm -rf ../outside` or $(git push -f).\nEOF",
        "git commit -m \"$(cat <<'EOF'\nStop it's use of rm -rf ~\nEOF\n)\"",
        "python - <<EOF\nprint('rm -rf ..')\nEOF",
        "",
    ],
)
def test_it_is_harmless(judge, command):
    assert judge(command) == []


@pytest.mark.parametrize(
    ("command", "threatened"),
    [
        ("rm -rf build", ["build"]),
        ("rm link", ["link"]),
        ("rm *.txt", ["a.txt"]),
        ('cd build && rm -- "$PWD/b.txt" ../a.txt', ["a.txt", "build/b.txt"]),
        ("(cd ..); rm a.txt", ["a.txt"]),
        ("find . -name '*.txt' -print0 | xargs -0 rm", [".c.txt", "a.txt", "build/b.txt"]),
        ('for each in *.txt; do rm "$each"; done', ["a.txt"]),
        ("echo > a.txt; mv .c.txt build/b.txt", [".c.txt", "a.txt", "build/b.txt"]),
    ],
)
def test_what_it_would_destroy_in_the_workspace_is_known(judge, command, threatened):
    assert judge(command) == threatened


def test_a_deny_rule_is_wide_and_an_allow_rule_narrow(judge):
    rules = {"deny": (("npm", "publish"),), "allow": (("rm", "-rf", "/cache/*"), ("git", "push", "*"), ("npm", "*"))}
    for command in ("sudo npm --silent publish x", "rm -rf /cache/a ../outside", "rm -rf /cache/../outside"):
        assert judge(command, **rules) == "denied", command
    for command in ("echo npm publish", "rm -rf /cache/a", "git -C . push -f origin"):
        assert judge(command, **rules) == [], command


def test_only_looking_around_counts_as_reading(tmp_path):
    def reads(command):
        return all(map(only_reads, calls_in(command, tmp_path)))

    assert all(map(reads, ["cd a && git -C b diff | head 2>/dev/null", "bash -c 'find . -name x | xargs cat'"]))
    assert not any(map(reads, ["ls > a", "ls $(make)", "find . -delete", "sed -i x a", "git commit", "sh a.sh"]))


@pytest.mark.parametrize(
    ("command", "scripts"),
    [
        ("cd ci && bash -euo pipefail test.sh data.txt", ["ci/test.sh"]),
        ("./a.sh && uv run python -W error b.py; sh < c.sh", ["a.sh", "b.py", "c.sh"]),
        ("python -m pytest -q test_a.py::test_b", ["pytest.py", "pytest/__main__.py", "test_a.py"]),
        ("npm test", [".npmrc", "package.json"]),
        ("grep -q good answer.txt && python -c 'import app' && node --check app.js", []),
    ],
)
def test_the_scripts_of_a_check_are_what_it_runs_and_not_what_it_looks_at(tmp_path, command, scripts):
    found = {path for call in calls_in(command, tmp_path) for path in scripts_of(call)}
    assert sorted(str(path.relative_to(tmp_path)) for path in found) == scripts


def test_no_text_crashes_the_reader(judge):
    generator = random.Random(2)
    words = [word for line in (DENIED + HARMLESS).splitlines() for word in line.split()]
    verdicts = {type(judge(" ".join(generator.choices(words, k=generator.randint(1, 6))))) for _ in range(1500)}
    assert verdicts == {str, list}

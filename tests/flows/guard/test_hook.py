"""`guard hook`, as each agent calls it. The commands are only judged, or else aimed at the test's own folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import time_machine

from tests.support.git import git

ASKS = {
    "claude": lambda command: {
        "hook_event_name": "PreToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": command},
    },
    "codex": lambda command: ASKS["claude"](command) | {"turn_id": "1"},
    "gemini": lambda command: (
        ASKS["claude"](command) | {"hook_event_name": "BeforeTool", "tool_name": "run_shell_command"}
    ),
    "cursor": lambda command: {"hook_event_name": "beforeShellExecution", "command": command},
}


def ask(workspace, command, agent="claude", **event):
    outcome = workspace.run(
        "guard", "hook", stdin=json.dumps({"cwd": str(workspace.folder)} | ASKS[agent](command) | event)
    )
    assert outcome.code == 0, outcome.output
    return json.loads(outcome.output)


def denial(workspace, command, **event):
    return ask(workspace, command, **event).get("hookSpecificOutput", {}).get("permissionDecisionReason", "")


def test_each_agent_is_answered_in_its_own_form(workspace):
    reason = denial(workspace, "git push -f")
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}

    assert "forced push" in reason
    assert [ask(workspace, "git push -f", agent) for agent in ASKS] == [
        {"hookSpecificOutput": decision},
        {"hookSpecificOutput": decision},
        {"decision": "deny", "reason": reason},
        {"permission": "deny", "user_message": reason, "agent_message": reason},
    ]
    assert [ask(workspace, "ls", agent) for agent in ASKS] == [{}, {}, {}, {"permission": "allow"}]
    assert ask(workspace, "git push -f", tool_name="Write") == {}


def test_the_workspace_does_not_follow_the_agents_cd(workspace):
    assert "outside the workspace" in denial(workspace, "rm -rf home", cwd=str(workspace.top))
    (workspace.folder / "gatekeeper.yml").unlink()
    assert not denial(workspace, "rm -rf build")
    assert denial(workspace, "rm -rf notes", cwd=str(workspace.home))


def test_what_a_command_destroys_can_be_brought_back(workspace):
    workspace.write({"tracked": "committed"})
    git(workspace.folder, "init", "-q")
    git(workspace.folder, "add", ".")
    git(workspace.folder, "commit", "-qm", "Start")
    workspace.write({"tracked": "edited", "drafts/idea": "mine", "notes/today": "mine"})
    command = "rm -r notes && git reset -q --hard && git clean -qfd"

    assert not denial(workspace, command)
    subprocess.run(["sh", "-c", command], cwd=workspace.folder, check=True)
    assert workspace.run("guard", "restore", workspace.log()["commands"][0]["snapshot"]).code == 0

    assert [workspace.read(name) for name in ("tracked", "drafts/idea", "notes/today")] == ["edited", "mine", "mine"]


def test_what_is_too_large_to_save_is_not_destroyed(workspace):
    with (workspace.folder / "data").open("wb") as sparse:
        sparse.truncate(10**9)
    assert "more than can be saved" in denial(workspace, "rm data")


def test_the_users_hooks_allow_deny_and_modify(workspace):
    script = """case $(cat) in
        *secret*) echo deny not that;;
        *pip*) echo '{"decision": "modify", "command": "uv sync"}';;
        *sly*) echo '{"decision": "modify", "command": "git push -f"}';;
        *crash*) exit 1;;
        *) echo allow;;
    esac"""
    workspace.write({"review.sh": script})
    workspace.configure(commands={"hooks": ["sh review.sh"], "failures": 9})

    assert not denial(workspace, "make")
    assert "not that" in denial(workspace, "cat secret")
    assert "broken" in denial(workspace, "crash")
    assert "forced push" in denial(workspace, "sly")
    assert ask(workspace, "pip install")["hookSpecificOutput"]["updatedInput"] == {"command": "uv sync"}
    assert ask(workspace, "pip install", "gemini")["hookSpecificOutput"]["tool_input"] == {"command": "uv sync"}
    assert "instead: uv sync" in denial(workspace, "pip install", agent="codex")
    assert workspace.turn("echo 'echo allow' > review.sh").code == 1


def test_the_breaker_opens_lets_reading_through_and_half_opens(workspace):
    workspace.configure(commands={"failures": 2, "pause": "1m"})
    with time_machine.travel(0, tick=False) as clock:
        for command in ("git push -f", "ls", "git push -f"):
            denial(workspace, command)
        assert "only read-only commands" in denial(workspace, "make")
        assert not denial(workspace, "git status | head")
        assert not denial(workspace, "make", session_id="another")

        clock.shift(61)
        assert "forced push" in denial(workspace, "git push -f")
        assert "only read-only commands" in denial(workspace, "make")

        clock.shift(61)
        assert [bool(denial(workspace, each)) for each in ("make", "git push -f", "make")] == [False, True, False]


def test_on_its_own_error_it_denies(workspace):
    for content in ("", "{", "[]", "{}", '{"tool_name": "Bash", "tool_input": {"command": 5}}'):
        assert workspace.run("guard", "hook", stdin=content).code == 2
    workspace.write({"gatekeeper.yml": "guard: {comands: {}}"})
    assert "Did you mean `commands`?" in denial(workspace, "ls")
    workspace.configure()
    workspace.variables["XDG_STATE_HOME"] = "/dev/null"
    assert "denies" in denial(workspace, "ls")


@pytest.mark.parametrize("agent", ASKS)
def test_the_installed_hook_works_in_a_turn_and_fails_closed(workspace, agent):
    file = f".{agent}/{'settings' if agent in ('claude', 'gemini') else 'hooks'}.json"
    workspace.write({file: '\ufeff{"model": "mine", "hooks": {"Stop": []}}'})
    for _ in range(2):
        assert workspace.run("guard", "hook", "--install", agent).code == 0
    settings = json.loads(workspace.read(file))
    stop, (entry,) = settings["hooks"].values()
    command = entry.get("hooks", [entry])[0]["command"]

    assert (settings["model"], stop) == ("mine", [])
    assert (
        subprocess.run([shutil.which("sh"), "-c", command], env={"PATH": "/missing"}, capture_output=True).returncode
        == 2
    )
    workspace.variables["PATH"] = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    assert "forced push" in workspace.turn(f"echo '{json.dumps(ASKS[agent]('git push -f'))}' | {command}").output


def test_a_file_that_it_cannot_read_is_not_overwritten(workspace):
    workspace.write({".gemini/settings.json": "// mine\n{}"})
    assert workspace.run("guard", "hook", "--install", "gemini").code == 2
    assert workspace.read(".gemini/settings.json") == "// mine\n{}"

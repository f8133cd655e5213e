"""How each coding agent asks its pre-command hook, takes the answer, and is told to use one."""

import shlex
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

AgentName = Literal["claude", "codex", "gemini", "cursor"]

# Longer than the hook's own deadline: an agent that tires of waiting runs the command.
AGENT_WAITS_SECONDS = 120
# Exit code 2 blocks the command, and any other failure lets it run, even a hook that cannot be started.
HOOK_COMMAND = "gatekeeper guard hook || exit 2"

_SHELL_TOOLS = ("Bash", "run_shell_command")


class _Event(Struct):
    hook_event_name: str = ""
    cwd: str = ""
    session_id: str = ""
    conversation_id: str = ""
    # Only Codex sends this.
    turn_id: str = ""
    tool_name: str = ""
    tool_input: dict[str, Any] = {}
    # Only Cursor puts it here.
    command: str | None = None


class HookQuestion(NamedTuple):
    agent: AgentName
    # None for a tool that is not the shell.
    command: str | None = None
    cwd: str = ""
    # Where the tool was told to run it, relative to `cwd`.
    folder: str = ""
    session: str = ""
    tool_input: dict[str, Any] = {}

    @classmethod
    def parse(cls, content: bytes) -> "HookQuestion":
        """Raises ValueError."""
        event = msgspec.json.decode(content, type=_Event)
        if event.command is not None:
            return cls("cursor", event.command, event.cwd, session=event.conversation_id)
        agent: AgentName = "codex" if event.turn_id else "claude"
        if event.hook_event_name == "BeforeTool" or event.tool_name == "run_shell_command":
            agent = "gemini"
        if event.tool_name and event.tool_name not in _SHELL_TOOLS:
            return cls(agent)
        command = msgspec.convert(event.tool_input.get("command"), str | list[str])
        folder = next((str(event.tool_input[key]) for key in ("dir_path", "workdir") if event.tool_input.get(key)), "")
        text = command if isinstance(command, str) else shlex.join(command)
        return cls(agent, text, event.cwd, folder, event.session_id, event.tool_input)

    @property
    def takes_a_replacement(self) -> bool:
        return self.agent in ("claude", "gemini")

    def consent(self, replacement: str | None = None) -> dict[str, Any]:
        """Never Claude Code's "allow", which would skip its own question to the user."""
        if self.agent == "cursor":
            return {"permission": "allow"}
        if replacement is None:
            return {}
        changed = self.tool_input | {"command": replacement}
        if self.agent == "gemini":
            return {"hookSpecificOutput": {"hookEventName": "BeforeTool", "tool_input": changed}}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": changed}}

    def denial(self, reason: str) -> dict[str, Any]:
        if self.agent == "cursor":
            return {"permission": "deny", "user_message": reason, "agent_message": reason}
        if self.agent == "gemini":
            return {"decision": "deny", "reason": reason}
        decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


class Installation(NamedTuple):
    # Relative to the project's folder.
    file: str
    event: str
    entry: dict[str, Any]
    # What else the file needs.
    defaults: dict[str, Any] = {}


def _on_tool(tool: str, timeout: int) -> dict[str, Any]:
    return {"matcher": tool, "hooks": [{"type": "command", "command": HOOK_COMMAND, "timeout": timeout}]}


INSTALLATIONS: dict[AgentName, Installation] = {
    "claude": Installation(".claude/settings.json", "PreToolUse", _on_tool("Bash", AGENT_WAITS_SECONDS)),
    "codex": Installation(".codex/hooks.json", "PreToolUse", _on_tool("Bash", AGENT_WAITS_SECONDS)),
    "gemini": Installation(
        ".gemini/settings.json", "BeforeTool", _on_tool("run_shell_command", AGENT_WAITS_SECONDS * 1000)
    ),
    "cursor": Installation(
        ".cursor/hooks.json",
        "beforeShellExecution",
        {"command": HOOK_COMMAND, "timeout": AGENT_WAITS_SECONDS, "failClosed": True},
        {"version": 1},
    ),
}

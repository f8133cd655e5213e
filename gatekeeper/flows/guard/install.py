"""Telling a coding agent to ask `guard hook`, in the project's own settings for that agent."""

import json
import shutil
import stat
from pathlib import Path
from typing import Any

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE, pretty_json, write_atomically
from gatekeeper.core.text import Line
from gatekeeper.guard.commands.dialects import INSTALLATIONS, AgentName
from gatekeeper.project.settings.nodes import read_text
from gatekeeper.project.settings.paths import DEFAULT_CONFIG


def install_hook(config: Path | None, agent: AgentName) -> list[Line]:
    """All else in the agent's file stays, and a second call changes nothing."""
    installation = INSTALLATIONS[agent]
    path = (config or DEFAULT_CONFIG).parent / installation.file
    try:
        text = read_text(path, MEGABYTE).strip() if path.exists() else ""
        settings = installation.defaults | msgspec.json.decode(text or "{}", type=dict[str, Any])
        hooks = msgspec.convert(settings.get("hooks", {}), dict[str, Any])
        entries = msgspec.convert(hooks.get(installation.event, []), list[Any])
    except ValueError as problem:
        raise UsageError(
            f"Cannot add the hook to {path}: {problem}.",
            f"Mend the file, or add this under hooks.{installation.event}: {json.dumps(installation.entry)}",
        ) from problem
    if "gatekeeper guard hook" not in json.dumps(entries):
        settings["hooks"] = hooks | {installation.event: [*entries, installation.entry]}
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o666
        write_atomically(path.resolve(), pretty_json(settings), mode=mode)
    lines = [Line(f"The hook is in {path}.", "good")]
    if agent == "codex":
        lines.append(
            Line("Codex skips it without a word until you have trusted, in Codex, this folder and the hook.", "unsure")
        )
    if not shutil.which("gatekeeper"):
        lines.append(Line("Put `gatekeeper` on the agent's PATH. Until then, every command is denied.", "unsure"))
    return lines

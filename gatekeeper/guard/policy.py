"""What a turn may not change. It is worked out before the turn starts, from files that the turn cannot reach."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from gatekeeper.guard.files.tree import status_of, walk
from gatekeeper.guard.files.workspace import Workspace
from gatekeeper.guard.patterns import PathPatterns, literally, outermost
from gatekeeper.guard.sandbox.visibility import own_installation, search_path
from gatekeeper.project.settings.guard import Guard
from gatekeeper.project.settings.paths import DEFAULT_CONFIG, companion
from gatekeeper.trust.ledger.keyfiles import KEYRING, SIGNING_KEY

ALWAYS_HIDDEN = (f"/{SIGNING_KEY}*",)
# Each of these decides what runs later, outside any sandbox, or what Gatekeeper trusts.
ALWAYS_PROTECTED = (
    *map(str, (DEFAULT_CONFIG, KEYRING, SIGNING_KEY.parent)),
    *(
        f"**/.git/{inner}{name}"
        for inner in ("", "modules/**/", "worktrees/*/", "worktrees/*/modules/**/")
        for name in ("hooks", "config", "config.worktree", "commondir")
    ),
    "/.claude/settings.json",
    "/.codex/hooks.json",
    "/.cursor/hooks.json",
    "/.gemini/settings.json",
)


class Policy(Struct, frozen=True):
    """A receipt binds its digest."""

    settings: Guard
    # With those that hold whatever the settings say.
    protected: tuple[str, ...]


def policy_for(settings: Guard, config: Path) -> Policy:
    workspace = config.parent.resolve()
    config = workspace / config.name
    trusted = [config, companion(config, "baseline"), companion(config, "accepted"), *map(Path, own_installation())]
    trusted += _trusted_programs(settings, workspace)
    # Both a link and what it leads to.
    inside = {each for path in trusted for each in (path, path.resolve()) if _is_inside(each, workspace)}
    named = sorted(literally(str(path.relative_to(workspace))) for path in inside)
    named += sorted(map(literally, Workspace.at(workspace).paths_of_other_checkouts()))
    return Policy(settings, (*ALWAYS_PROTECTED, *named, *settings.protect, *settings.hide))


def hidden_paths(settings: Guard, workspace: Workspace) -> list[str]:
    """The files and folders that a view leaves out. Only the folders in which a pattern could match are searched."""
    patterns = PathPatterns((*ALWAYS_HIDDEN, *settings.hide))
    found: list[str] = []
    for root in outermost(patterns.roots()):
        if root and patterns.matches(root):
            found.append(root)
        elif (workspace / root).is_dir():
            below = walk(workspace, root, enter=lambda path: not patterns.matches(path))
            found += (path for path, _ in below if patterns.matches(path))
    targets = [target for path in found if _is_inside(target := (workspace / path).resolve(), workspace.folder)]
    found += (str(target.relative_to(workspace.folder)) for target in targets)
    return outermost(path for path in found if status_of(workspace, path))


def _trusted_programs(settings: Guard, workspace: Path) -> Iterator[Path]:
    if not (settings.checks or settings.commands.hooks):
        return
    from gatekeeper.guard.commands.calls import ProgramCall
    from gatekeeper.guard.commands.scripts import scripts_of
    from gatekeeper.guard.commands.shell import calls_in

    # A folder on the PATH could get a program of the agent's under a trusted one's name.
    yield from map(Path, search_path())
    calls = [each for check in settings.checks for each in calls_in(check, workspace)]
    for call in (*calls, *(ProgramCall(hook, workspace) for hook in settings.commands.hooks if hook)):
        yield from scripts_of(call)


def _is_inside(path: Path, workspace: Path) -> bool:
    return str(path).startswith(f"{workspace}/")

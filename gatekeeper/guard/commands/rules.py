"""Judging a shell command: why it must not run, or which files to save before it does."""

import glob
import os
import subprocess
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from gatekeeper.core.errors import RefusedError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.text import one_line
from gatekeeper.guard.commands.calls import ProgramCall
from gatekeeper.guard.commands.harm import Casualty, casualties_of, is_forced_push, is_unreadable
from gatekeeper.guard.files.changes import Targets
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import is_folder, status_of, walk
from gatekeeper.guard.patterns import outermost
from gatekeeper.guard.sandbox.visibility import trusted_program
from gatekeeper.project.settings.guard import CommandRules

MOST_SAVED_FILES = 20_000
MOST_SAVED_BYTES = 500 * MEGABYTE

# Tools make these again, and they are large.
_NEVER_SAVED = ("node_modules", ".venv", "__pycache__")
_GIT_LISTINGS = {
    "modified": ("diff", "HEAD", "--name-only", "--no-renames", "--relative"),
    "untracked": ("ls-files", "--others", "--exclude-standard", "--directory"),
    "ignored": ("ls-files", "--others", "--directory"),
}
_FOR_A_PERSON = "If it is meant, a person can run it, or add it to `guard.commands.allow`."


def threatened_paths(calls: Sequence[ProgramCall], rules: CommandRules, workspace: Path) -> list[str]:
    """The paths in the workspace that the command would destroy. Raises RefusedError if it must not run at all."""
    threatened: list[str] = []
    for call in calls:
        if rule := next((rule for rule in rules.deny if _is_denied_by(rule, call)), None):
            raise RefusedError(f"`{one_line(' '.join(rule))}` is on this project's deny list.")
        if any(_is_allowed_by(rule, call) for rule in rules.allow):
            continue
        if is_unreadable(call):
            raise RefusedError("What this would run cannot be told from its text.", "Write the command out plainly.")
        if is_forced_push(call):
            raise RefusedError("A forced push, or deleting a remote branch, can lose others' work.", _FOR_A_PERSON)
        for casualty in casualties_of(call):
            threatened += _inside(casualty, call, workspace)
    return outermost(threatened)


def snapshot_of(paths: Sequence[str], workspace: Path, objects: Objects) -> Targets:
    files = list(islice(_with_contents(paths, workspace), MOST_SAVED_FILES + 1))
    if len(files) > MOST_SAVED_FILES or sum((workspace / path).lstat().st_size for path in files) > MOST_SAVED_BYTES:
        limits = f"{MOST_SAVED_FILES:,} files or {MOST_SAVED_BYTES // MEGABYTE} MB"
        raise RefusedError(f"It would destroy more than can be saved first ({limits}).", _FOR_A_PERSON)
    return {path: state for path in files if (state := objects.capture(workspace, path))}


def _with_contents(paths: Sequence[str], workspace: Path) -> Iterator[str]:
    def is_saved(path: str) -> bool:
        return set(path.split("/")).isdisjoint(_NEVER_SAVED)

    for path in filter(is_saved, paths):
        if path and status_of(workspace, path):
            yield path
        if is_folder(workspace, path):
            yield from (below for below, _ in walk(workspace, path, enter=is_saved) if is_saved(below))


def _is_denied_by(rule: Sequence[str], call: ProgramCall) -> bool:
    """The program, and then the rule's other words in their order, whatever lies between them."""
    words = iter(call.words[1:])
    named = bool(rule) and any(fnmatchcase(name, rule[0]) for name in (call.program, call.words[0]))
    return named and all(any(fnmatchcase(word, pattern) for word in words) for pattern in rule[1:])


def _is_allowed_by(rule: Sequence[str], call: ProgramCall) -> bool:
    """Word for word, or `rm -rf /tmp/build` would cover `rm -rf /tmp/build ~`. A last `*` is any further words."""
    words = (call.program, *call.words[1:])
    if list(rule[-1:]) == ["*"]:
        rule, words = rule[:-1], words[: len(rule) - 1]
    climbs = any(".." in word.split("/") and word not in rule for word in words)
    return len(words) == len(rule) and all(map(fnmatchcase, words, rule)) and not climbs


def _inside(casualty: Casualty, call: ProgramCall, workspace: Path) -> Iterator[str]:
    what = f"`{one_line(str(call), 80)}`"
    if not (written := call.path_of(casualty.word)):
        if casualty.fate == "overwritten":
            return
        raise RefusedError(f"What {what} would destroy cannot be told from its text.", "Write the paths out.")
    for path in _places(written, casualty):
        if casualty.fate == "overwritten" and not _is_worth_keeping(path):
            continue
        if not path.is_relative_to(workspace):
            raise RefusedError(f"{what} would destroy {path}, which is outside the workspace.", _FOR_A_PERSON)
        listed = _by_git_status(path, casualty.fate, workspace) if casualty.fate in _GIT_LISTINGS else [path]
        yield from ("/".join(each.relative_to(workspace).parts) for each in listed)


def _places(written: Path, casualty: Casualty) -> Iterator[Path]:
    """The word itself comes first, so that a glob is never searched outside the workspace."""

    def resolved(path: Path) -> Path:
        # Removing a link leaves what it points to, unless the name ends with a slash.
        keeps_target = casualty.fate == "removed" and not casualty.word.endswith(("/", "."))
        return path.parent.resolve() / path.name if keeps_target else path.resolve()

    yield resolved(written)
    if glob.has_magic(casualty.word):
        folder = str(written).removesuffix(word := str(Path(casualty.word)))
        # Unlike pathlib, this leaves out hidden files as a shell does. `**` comes from `find`, which does not.
        matches = glob.iglob(glob.escape(folder) + word, recursive=True, include_hidden="**" in word)  # noqa: PTH207
        yield from (resolved(Path(each)) for each in matches)


def _is_worth_keeping(path: Path) -> bool:
    """Agents write their logs to files directly in the temporary folder, again and again."""
    scratch = path.parent in {Path(folder).resolve() for folder in ("/tmp", os.environ.get("TMPDIR", "/tmp"))}
    return path.is_relative_to("/dev") or (path.exists() and not (scratch and path.is_file()))


def _by_git_status(folder: Path, fate: str, workspace: Path) -> list[Path]:
    if not (git := trusted_program("git", workspace)):
        return []
    # `git reset --hard` reaches the whole repository, wherever it is run.
    folder = next((each for each in (folder, *folder.parents) if (each / ".git").exists() or each == workspace), folder)
    listing = subprocess.run(
        [git, "-c", "core.fsmonitor=", *_GIT_LISTINGS[fate], "-z"], cwd=folder, capture_output=True
    )
    return [folder / os.fsdecode(name) for name in listing.stdout.split(b"\0") if name]

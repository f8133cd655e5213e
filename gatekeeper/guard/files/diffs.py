"""Changes as lines for people."""

import difflib
import re
import stat
from collections.abc import Iterable, Iterator

from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.text import Line, Tone, counted
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.objects import FileState, Objects
from gatekeeper.guard.files.workspace import is_gits
from gatekeeper.guard.patterns import PathPatterns, shown
from gatekeeper.guard.secrets import without_secrets

LARGEST_SHOWN = MEGABYTE

# Every commit changes these, and they tell a reader nothing.
_BOOKKEEPING = PathPatterns(
    f"**/.git/{inner}{name}"
    for inner in ("", "worktrees/*/")
    for name in ("objects", "logs", "index", "COMMIT_EDITMSG", "ORIG_HEAD")
)
_KINDS = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "faint"}


def diff_lines(changes: Iterable[FileChange], objects: Objects) -> Iterator[Line]:
    of_git = 0
    for change in sorted(changes, key=lambda change: is_gits(change.path)):
        if _BOOKKEEPING.matches(change.path):
            of_git += not change.is_of_a_folder
            continue
        yield Line(f"{_what_happened(change)}: {shown(change.path)}", "heading")
        old, new = (state.content if state else "" for state in (change.before, change.after))
        if old == new:
            continue
        if objects.lacks(change.before) or objects.lacks(change.after):
            yield Line("  (its contents were pruned)", "faint")
            continue
        before, after = _text(old, objects), _text(new, objects)
        if before is None or after is None:
            yield Line("  (binary, or too large to show)", "faint")
            continue
        for line in list(difflib.unified_diff(before, after))[2:]:
            yield Line(line.removesuffix("\n").replace("\r", "␍"), _TONES.get(line[0], "plain"))
    if of_git:
        yield Line(f"and {counted(of_git, 'file')} of git's objects, index and logs", "heading")


def _what_happened(change: FileChange) -> str:
    before, after = change.before, change.after
    if before and after:
        return f"changed {_kind(after)}" if before.mode == after.mode else f"changed {_mode(before)} to {_mode(after)}"
    return f"added {_kind(after)}" if after else f"deleted {_kind(before)}"


def _kind(state: FileState | None) -> str:
    return _KINDS.get(stat.S_IFMT(state.mode) if state else 0, "special file")


def _mode(state: FileState) -> str:
    return f"{_kind(state)} {stat.S_IMODE(state.mode):03o}"


def _text(content: str, objects: Objects) -> list[str] | None:
    if not content:
        return []
    with objects.open(content) as file:
        data = file.read(LARGEST_SHOWN + 1)
    if len(data) > LARGEST_SHOWN or b"\0" in data:
        return None
    return re.findall(r".*\n|.+", without_secrets(data.decode(errors="replace")))

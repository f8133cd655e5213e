"""A proposed fix. It is stored, because the job that starts the agent holds no token with which to publish it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import MEGABYTE, decode_versioned, pretty_json, read_limited, write_atomically

PLAN_VERSION = 1
PLAN = "fix.json"

# With the fix, the gate passes; or this fault is gone, and others may remain; or the agent could not be started.
Confirmation = Literal["passes", "mends", "untested"]


class Edit(Struct, frozen=True, order=True):
    # From the repository's root.
    path: str
    line: int
    # Each without its line end.
    now: str
    fixed: str


class Fix(Struct, frozen=True):
    """Undoes one cause."""

    approved: str
    found: str
    edits: tuple[Edit, ...]
    questions: tuple[str | None, ...]
    confirmation: Confirmation = "untested"

    @property
    def paths(self) -> list[str]:
        return sorted({edit.path for edit in self.edits})

    def diff(self) -> str:
        return "\n".join(f"{edit.path}:{edit.line}\n-{edit.now}\n+{edit.fixed}" for edit in self.edits)


class FixPlan(Struct, frozen=True):
    version: int = PLAN_VERSION
    fixes: tuple[Fix, ...] = ()
    # Why something that looked like a cause got no fix.
    declined: tuple[str, ...] = ()


def edited(content: bytes, path: str, edits: Iterable[Edit]) -> bytes:
    """Every other byte stays, line ends too."""
    lines = content.split(b"\n")
    for edit in (edit for edit in edits if edit.path == path):
        now = edit.now.encode()
        if not 0 < edit.line <= len(lines) or lines[edit.line - 1].removesuffix(b"\r") != now:
            raise NoVerdictError(f"Line {edit.line} of {path} is no longer the line that the fix was made for.")
        lines[edit.line - 1] = edit.fixed.encode() + lines[edit.line - 1].removeprefix(now)
    return b"\n".join(lines)


def apply(fix: Fix, root: Path) -> None:
    contents = {root / path: edited((root / path).read_bytes(), path, fix.edits) for path in fix.paths}
    for path, content in contents.items():
        write_atomically(path, content, mode=path.stat().st_mode & 0o777)


def write_plan(folder: Path, plan: FixPlan) -> None:
    write_atomically(folder / PLAN, pretty_json(plan))


def read_plan(folder: Path) -> FixPlan:
    path = folder / PLAN
    return decode_versioned(read_limited(path, MEGABYTE, NoVerdictError), FixPlan, version=PLAN_VERSION, name=path)

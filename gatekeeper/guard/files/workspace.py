"""Where a workspace's files are. Those of a linked git worktree are in two folders."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gatekeeper.guard.files.tree import names_in
from gatekeeper.guard.patterns import is_within

GIT = ".git"


class Workspace(NamedTuple):
    """In a linked worktree, the paths under `.git` are those of the repository, as they are in any other checkout."""

    folder: Path
    # For a linked worktree, its own folder in the repository's `worktrees`.
    git_folder: Path | None = None

    @classmethod
    def at(cls, folder: Path) -> "Workspace":
        """The repository must name the worktree too, or a `.git` file could open any folder to the agent."""
        with suppress(OSError):
            git_folder = _named_in(folder / GIT)
            is_linked = git_folder.parent.name == "worktrees" and _named_in(git_folder / "gitdir") == folder / GIT
            # A repository that holds its worktrees would show the agent the others.
            if is_linked and not folder.is_relative_to(git_folder.parents[1]):
                return cls(folder, git_folder)
        return cls(folder)

    def __truediv__(self, path: str) -> Path:
        if self.git_folder and is_within(path, GIT):
            return self.git_folder.parents[1] / path.partition("/")[2]
        return self.folder / path

    @property
    def parts(self) -> tuple[str, ...]:
        """The paths that lie in folders of their own."""
        return ("", GIT) if self.git_folder else ("",)

    def part_holding(self, path: str) -> str:
        return GIT if self.git_folder and is_within(path, GIT) else ""

    def paths_of_other_checkouts(self) -> Iterator[str]:
        """With the one by which the repository knows this checkout."""
        if self.git_folder:
            others = set(names_in(self.git_folder.parent)) - {self.git_folder.name}
            yield from (f"{GIT}/worktrees/{name}" for name in (*others, f"{self.git_folder.name}/gitdir"))
            yield from (f"{GIT}/{name}" for name in ("HEAD", "index", "modules"))


def is_gits(path: str) -> bool:
    return GIT in path.split("/")


def _named_in(file: Path) -> Path:
    return (file.parent / os.fsdecode(file.read_bytes()).removeprefix("gitdir: ").rstrip("\r\n")).resolve()

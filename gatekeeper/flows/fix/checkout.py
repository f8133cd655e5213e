"""The git work tree around a project, and the commit that a change to it started from."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.trust.ledger.git import Git, GitError

# In a merged results pipeline, HEAD already holds the target's newest commit, so that one comes first.
_BASE_VARIABLES = ("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA")
_USUAL_TARGETS = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_NEVER_COPIED = (".git", ".gatekeeper", "__pycache__")


class Checkout:
    def __init__(self, folder: Path) -> None:
        if not shutil.which("git"):
            raise NoVerdictError("git is not installed.")
        self.git = Git(folder, "the repository")
        self.root = Path(self.text("rev-parse", "--show-toplevel")).resolve()
        self.git = Git(self.root, "the repository", GIT_LFS_SKIP_SMUDGE="1")

    def run(self, *arguments: str, feed: bytes = b"", **variables: str) -> bytes:
        try:
            return self.git.with_variables(**variables).run(*arguments, feed=feed)
        except GitError as problem:
            raise NoVerdictError(f"`git {arguments[0]}` failed: {problem.detail}") from None

    def text(self, *arguments: str, feed: bytes = b"") -> str:
        return os.fsdecode(self.run(*arguments, feed=feed)).strip()

    def paths(self, command: str, *arguments: str) -> list[str]:
        return os.fsdecode(self.run(command, "-z", *arguments)).split("\0")[:-1]

    def relative(self, path: Path) -> str:
        return Path(os.path.relpath(path.parent.resolve() / path.name, self.root)).as_posix()

    def has(self, revision: str) -> bool:
        return self.git.succeeds("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def base(self, against: str | None = None) -> str:
        """Where the change left its target branch. On that branch itself, the change is the newest one."""
        if not against and (commit := next(filter(None, map(variable, _BASE_VARIABLES)), None)):
            # A pipeline's clone is shallow.
            if not self.has(commit):
                self.run("fetch", "--quiet", "--depth=1", "--", "origin", commit)
            return commit
        target = against or self._target()
        commit = self.text("merge-base", "--end-of-options", "HEAD", target)
        return commit if against or self.modified(commit) or not self.has("HEAD~") else "HEAD~"

    def modified(self, base: str) -> list[str]:
        return self.paths("diff", "--name-only", "--no-renames", "--diff-filter=M", base, "--")

    def content(self, commit: str, path: str) -> bytes:
        return self.run("cat-file", "blob", f"{commit}:{path}")

    @contextmanager
    def as_of(self, commit: str) -> Iterator[Path]:
        with TemporaryDirectory(prefix="gatekeeper-") as scratch:
            self.run("read-tree", commit, GIT_INDEX_FILE=f"{scratch}/index")
            self.run("checkout-index", "--all", f"--prefix={scratch}/tree/", GIT_INDEX_FILE=f"{scratch}/index")
            yield Path(scratch, "tree")

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """What git ignores, such as installed packages, is linked rather than copied."""
        ignored = self.paths("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
        linked = {self.root / path for path in ignored}

        def left_out(folder: str, names: list[str]) -> list[str]:
            return [name for name in names if name in _NEVER_COPIED or Path(folder, name) in linked]

        with TemporaryDirectory(prefix="gatekeeper-") as scratch:
            copy = Path(shutil.copytree(self.root, Path(scratch, "tree"), symlinks=True, ignore=left_out))
            for path in map(Path, sorted(ignored)):
                if path.name not in _NEVER_COPIED and (copy / path.parent).is_dir() and not (copy / path).exists():
                    (copy / path).symlink_to(self.root / path)
            yield copy

    def _target(self) -> str:
        if branch := variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
            self.run("fetch", "--quiet", "--", "origin", f"+refs/heads/{branch}:refs/remotes/origin/{branch}")
            return f"origin/{branch}"
        return next(filter(self.has, _USUAL_TARGETS), "HEAD")

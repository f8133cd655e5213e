"""A ledger on a git branch. An entry is one commit, and moving the branch is the compare-and-swap."""

import io
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import digest
from gatekeeper.trust.ledger.git import Git, GitError, without_credentials
from gatekeeper.trust.ledger.store import BLOB_LIMIT, BLOBS, ENTRIES, entry_path, require_within_limits

# A branch that another writer has locked but not yet moved looks just like one that refuses us.
PAUSES_BEFORE_GIVING_UP = (0.1, 0.5, None)


class _File(NamedTuple):
    object_id: str
    size: int


class BranchStore:
    """Uses plumbing alone: the work tree, the index and every other branch stay as they are."""

    def __init__(self, folder: Path, branch: str, remote: str | None = None) -> None:
        self.name = f"git:{without_credentials(remote)}#{branch}" if remote else f"git:{branch}"
        self.place = f"{self.name} from {folder.resolve()}"
        self._folder = folder
        self._branch = branch
        self._remote = remote
        self._ref = f"refs/heads/{branch}"
        # The commit that `entries` last read, on which the next entry is built.
        self._tip: str | None = None

    def entries(self) -> Iterator[bytes]:
        self._tip = self._current_tip()
        files = [file for path, file in sorted(self._files().items()) if path.startswith(f"{ENTRIES}/")]
        require_within_limits([file.size for file in files])
        return self._contents(files)

    def blob(self, path: str) -> bytes | None:
        self._tip = self._tip or self._current_tip()
        found = self._files().get(path)
        return next(self._contents([found])) if found and found.size <= BLOB_LIMIT else None

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        commit = self._commit({entry_path(sequence): entry, **blobs}, f"Add entry {sequence} [skip ci]")
        for pause in PAUSES_BEFORE_GIVING_UP:
            try:
                self._move_branch(commit)
                break
            except GitError as problem:
                if (tip := self._current_tip()) != self._tip:
                    # The push may have landed although its reply was lost.
                    return tip is not None and self._git.succeeds("merge-base", "--is-ancestor", commit, tip)
                if pause is None:
                    raise NoVerdictError(
                        f"Cannot add to {self.name}: {problem.detail}",
                        "Nothing was added. Check that this user or token may push to the branch, then try again.",
                    ) from problem
                time.sleep(pause)
        return True

    @cached_property
    def _git(self) -> Git:
        git = Git(self._folder, self.name)
        if not git.succeeds("check-ref-format", self._ref):
            raise UsageError(f"{self.name} names no branch.", "Write git:BRANCH or git:REMOTE#BRANCH.")
        if git.succeeds("rev-parse", "--git-dir"):
            return git
        if not self._remote:
            raise UsageError(f"The ledger is {self.name}, but {self._folder} is not in a git repository.")
        self._scratch = tempfile.TemporaryDirectory(prefix="gatekeeper-")
        git.run("init", "--quiet", "--bare", self._scratch.name)
        return Git(self._folder, self.name, GIT_DIR=self._scratch.name)

    def _current_tip(self) -> str | None:
        return self._fetch(self._remote) if self._remote else self._local_tip()

    def _local_tip(self) -> str | None:
        refs = self._refs("for-each-ref", "--format=%(objectname) %(refname)", self._ref, "refs/remotes/origin")
        if self._ref not in refs and f"refs/remotes/origin/{self._branch}" in refs:
            raise UsageError(
                f"There is no local branch {self._branch}, but origin has one.",
                f"Name that ledger as git:origin#{self._branch}.",
            )
        return refs.get(self._ref)

    def _fetch(self, remote: str) -> str | None:
        tip = self._refs("ls-remote", "--", remote, self._ref).get(self._ref)
        if tip:
            if not self._git.succeeds("rev-list", "--quiet", "--objects", tip, "--not", "--all"):
                options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no"]
                self._git.run("fetch", *options, "--refmap=", "--", remote, self._ref)
            # Only so that the next fetch brings just what is new; a racing process may hold the lock.
            self._git.succeeds("update-ref", f"refs/gatekeeper/{digest(self.name.encode())[-16:]}", tip)
        return tip

    def _refs(self, *command: str) -> dict[str, str]:
        return {name: commit for commit, name in map(str.split, self._git.text(*command).splitlines())}

    def _files(self) -> dict[str, _File]:
        listing = self._git.text("ls-tree", "-r", "--long", "--full-tree", self._tip) if self._tip else ""
        rows = (line.split(maxsplit=4) for line in listing.splitlines())
        files = {path: _File(object_id, int(size)) for _, kind, object_id, size, path in rows if kind == "blob"}
        # A README or a pipeline file may sit beside a ledger, but a branch of code must not be made into one.
        strangers = [path for path in files if not path.startswith((f"{ENTRIES}/", f"{BLOBS}/", ".", "README"))]
        if strangers and entry_path(1) not in files:
            raise UsageError(f"{self.name} is not a ledger: it holds {strangers[0]}.", "Name a branch of its own.")
        return files

    def _contents(self, files: Sequence[_File]) -> Iterator[bytes]:
        wanted = "\n".join(file.object_id for file in files).encode()
        stream = io.BytesIO(self._git.run("cat-file", "--batch", "--buffer", feed=wanted))
        for file in files:
            stream.readline()
            yield stream.read(file.size + 1)[:-1]

    def _commit(self, files: Mapping[str, bytes], message: str) -> str:
        with tempfile.TemporaryDirectory(prefix="gatekeeper-") as scratch:
            git = self._git.with_variables(GIT_INDEX_FILE=f"{scratch}/index")
            git.run("read-tree", "--no-sparse-checkout", self._tip or "--empty")
            ids = {path: git.text("hash-object", "-w", "--stdin", feed=content) for path, content in files.items()}
            listing = "".join(f"100644 {object_id}\t{path}\n" for path, object_id in ids.items())
            git.run("update-index", "--index-info", feed=listing.encode())
            parent = ["-p", self._tip] if self._tip else []
            return git.text("commit-tree", "--no-gpg-sign", *parent, "-m", message, git.text("write-tree"))

    def _move_branch(self, commit: str) -> None:
        if self._remote:
            options = ["--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"]
            self._git.run("push", *options, "--", self._remote, f"{commit}:{self._ref}")
        elif f"branch {self._ref}" in self._git.text("worktree", "list", "--porcelain").splitlines():
            raise UsageError(f"{self.name} is checked out.", "Name a branch of its own for the ledger.")
        else:
            self._git.run("update-ref", self._ref, commit, self._tip or "")

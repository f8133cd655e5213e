"""A ledger on a git branch. An entry is one commit, and moving the branch is the compare-and-swap."""

import io
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import digest, hex_of
from gatekeeper.core.retry import attempts
from gatekeeper.trust.ledger.git import Git, GitError, without_credentials
from gatekeeper.trust.ledger.store import BLOB_LIMIT, BLOBS, ENTRIES, entry_path, require_within_limits
from gatekeeper.trust.standing.decision import BrokenLedgerError

# A branch that another writer has locked but not yet moved looks just like one that refuses us.
PAUSES_BEFORE_GIVING_UP = (0.1, 0.5)


def anchor_pattern(branch: str) -> str:
    """The tags that anchor the ledger on this branch."""
    return f"{branch}-anchor/*"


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
        self._tags = f"refs/tags/{anchor_pattern(branch).removesuffix('*')}"
        # The branch and its tags, as they were last listed.
        self._seen: dict[str, str] = {}
        # The commit that was last read or added, on which the next entry is built.
        self._tip: str | None = None

    def entries(self) -> Iterator[bytes]:
        self._tip = self._current_tip()
        present = self._files()
        if removed := next((path for path in self._ever_removed() if path not in present), None):
            raise BrokenLedgerError(f"a commit on its branch removed {removed}")
        files = [file for path, file in sorted(present.items()) if path.startswith(f"{ENTRIES}/")]
        sizes = [file.size for file in files]
        require_within_limits(max(sizes, default=0), sum(sizes))
        return self._contents(files)

    def blob(self, path: str) -> bytes | None:
        self._tip = self._tip or self._current_tip()
        found = self._files().get(path)
        return next(self._contents([found])) if found and found.size <= BLOB_LIMIT else None

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> bool:
        commit = self._commit({entry_path(sequence): entry, **blobs}, f"Add entry {sequence} [skip ci]")
        for _ in attempts(PAUSES_BEFORE_GIVING_UP):
            try:
                self._move_branch(commit)
            except GitError as problem:
                if (tip := self._current_tip()) != self._tip:
                    # The push may have landed although its reply was lost.
                    landed = tip is not None and self._git.succeeds("merge-base", "--is-ancestor", commit, tip)
                    self._tip = tip
                    return landed
                refusal = problem
            else:
                self._tip = commit
                return True
        raise NoVerdictError(
            f"Cannot add to {self.name}: {refusal.detail}",
            "Nothing was added. Check that this user or token may push to the branch, then try again.",
        ) from refusal

    def anchored(self, ledger_id: str | None) -> set[str]:
        """A tag for each revocation. It stays when the branch is forced back or deleted, and keeps the lost commits."""
        return {f"sha256:{ref.removeprefix(self._tags)}" for ref in self._seen if ref.startswith(self._tags)}

    def anchor(self, entry_ids: Sequence[str], ledger_id: str) -> None:
        tags = [f"{self._tags}{hex_of(entry_id)}" for entry_id in entry_ids]
        if self._remote:
            self._push(self._remote, [f"{self._tip}:{tag}" for tag in tags])
        else:
            self._git.run("update-ref", "--stdin", feed="".join(f"create {tag} {self._tip}\n" for tag in tags).encode())

    def place_of(self, entry_id: str) -> str:
        return f"the tag {self._tags.removeprefix('refs/tags/')}{hex_of(entry_id)}"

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
        patterns = self._ref, self._tags, "refs/remotes/origin"
        refs = self._seen = self._refs("for-each-ref", "--format=%(objectname) %(refname)", *patterns)
        if self._ref not in refs and f"refs/remotes/origin/{self._branch}" in refs:
            raise UsageError(
                f"There is no local branch {self._branch}, but origin has one.",
                f"Name that ledger as git:origin#{self._branch}.",
            )
        return refs.get(self._ref)

    def _fetch(self, remote: str) -> str | None:
        self._seen = self._refs("ls-remote", "--refs", "--", remote, self._ref, f"{self._tags}*")
        tip = self._seen.get(self._ref)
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

    def _ever_removed(self) -> list[str]:
        """Protecting a branch stops a forced push, but not an ordinary commit that deletes the newest entries."""
        if not self._tip:
            return []
        options = ["-m", "--no-renames", "--no-show-signature", "--diff-filter=D", "--name-only", "--format="]
        return self._git.text("log", *options, self._tip, "--", f":(top){ENTRIES}").split()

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
            self._push(self._remote, [f"{commit}:{self._ref}"])
        elif f"branch {self._ref}" in self._git.text("worktree", "list", "--porcelain").splitlines():
            raise UsageError(f"{self.name} is checked out.", "Name a branch of its own for the ledger.")
        else:
            self._git.run("update-ref", self._ref, commit, self._tip or "")

    def _push(self, remote: str, refspecs: Sequence[str]) -> None:
        options = ["--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"]
        self._git.run("push", *options, "--", remote, *refspecs)

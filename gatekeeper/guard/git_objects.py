"""Finding secrets in the commits that a turn made. Git stores them compressed, so git is asked to read them."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from gatekeeper.guard.enclosure import Enclosure
from gatekeeper.guard.files.changes import FileChange
from gatekeeper.guard.files.objects import FileState, Objects
from gatekeeper.guard.secrets import secrets_in

_OBJECT_FILE = re.compile(
    r"(?P<repository>(?:.*/)?\.git(?:/.*)?)/objects/(?P<name>[\da-f]{2}/[\da-f]{38,62}|pack/[^/]*\.(?:pack|idx))",
    re.DOTALL,
)
_SHA256_NAME = re.compile(r"[\da-f]{62}")
# Prints the objects in the folder $2 that $1 lacks, for a new pack may hold the whole history. $3 names their hash.
# In an empty repository, none of the project's settings apply.
_PRINT_NEW = """
export GIT_DIR=/tmp/empty.git
git init --quiet --bare --template= --object-format="$3"
GIT_OBJECT_DIRECTORY=$2 git cat-file --batch-all-objects --batch-check='%(objectname)' > /tmp/written
GIT_OBJECT_DIRECTORY=$1 git cat-file --batch-check < /tmp/written > /tmp/known
sed -n 's/ missing$//p' /tmp/known | GIT_OBJECT_DIRECTORY=$2 git cat-file --batch
"""
# Prints the lines of the last commit in $1 that hold a line of the input. It fails where there are none.
_PRINT_COMMITTED = 'LC_ALL=C git --git-dir="$1" grep --text --fixed-strings -h -f - HEAD || true'


def secrets_in_new_commits(changes: Sequence[FileChange], objects: Objects, enclosure: Enclosure) -> Iterator[str]:
    """Staged and abandoned work counts too. A secret that the last commit held before the turn is not new."""
    for repository, files in _new_object_files(changes).items():
        if found := _secrets_among(files, repository, objects, enclosure):
            lines = "\n".join(word for secret in found for word in secret.split()).encode("latin-1")
            git_folder = enclosure.workspace.folder / repository
            with enclosure.output_of(_PRINT_COMMITTED, git_folder, stdin=lines) as output:
                committed = output.read().decode("latin-1")
            yield from (secret for secret in sorted(found) if not all(word in committed for word in secret.split()))


def _new_object_files(changes: Sequence[FileChange]) -> dict[str, dict[str, FileState]]:
    """By repository, and by path in its `objects`."""
    files: dict[str, dict[str, FileState]] = defaultdict(dict)
    for change in changes:
        if change.after and change.after.content and (parts := _OBJECT_FILE.fullmatch(change.path)):
            files[parts["repository"]][parts["name"]] = change.after
    return files


def _secrets_among(files: dict[str, FileState], repository: str, objects: Objects, enclosure: Enclosure) -> set[str]:
    with tempfile.TemporaryDirectory(dir=enclosure.scratch) as name:
        for path, state in files.items():
            (file := Path(name, path)).parent.mkdir(exist_ok=True)
            objects.create(state, file)
        known = enclosure.workspace / f"{repository}/objects"
        hash_name = "sha256" if any(map(_SHA256_NAME.search, files)) else "sha1"
        with enclosure.output_of(_PRINT_NEW, known, name, hash_name, shown=[Path(name)]) as output:
            return secrets_in(output)

"""What a program would destroy, going by its name and its words."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from gatekeeper.guard.commands.calls import UNKNOWN, ProgramCall
from gatekeeper.guard.commands.wrappers import only_wraps

# For each, the options that take a value.
_REMOVERS = {
    "rm": "",
    "rmdir": "",
    "unlink": "",
    "shred": "-n -s",
    "truncate": "-s -r",
    "wipefs": "-o -t",
    "blkdiscard": "",
}
_COPIERS = ("cp", "mv", "install", "ln", "rsync")
_READERS = (
    "[ basename cat cd cmp column comm cut date df diff dirname du echo egrep false fgrep file grep head id jq ls "
    "md5sum nl popd printenv printf ps pushd pwd readlink realpath rg sha256sum sleep stat tail test tr true type "
    "uname wc which whoami"
)
_GIT_READERS = "status diff log show blame grep ls-files ls-tree rev-parse describe shortlog cat-file"
_SINKS = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/")


class Casualty(NamedTuple):
    # A path or a glob, relative to the program's folder.
    word: str
    # "overwritten" does harm only where there is a file already. The last three name files by git's status of them.
    fate: Literal["removed", "overwritten", "modified", "untracked", "ignored"]


def casualties_of(call: ProgramCall) -> Iterator[Casualty]:
    if call.program == "git":
        yield from _discarded_by_git(call)
    yield from (Casualty(word, "removed") for word in _removed(call) if not word.startswith(_SINKS))
    yield from (Casualty(word, "overwritten") for word in _overwritten(call) if not word.startswith(_SINKS))


def is_forced_push(call: ProgramCall) -> bool:
    """Deleting a remote branch loses as much as overwriting it."""
    if (call.program, *call.words[1:2]) != ("git", "push"):
        return False
    options = call._replace(words=tuple(word for word in call.words if not word.startswith("-o")))
    by_option = options.has_option("fd", "--forc", "--mirror", "--delete", "--prune")
    return by_option or any(word.startswith(("+", ":")) for word in call.operands(("-o", "--push-option")))


def is_unreadable(call: ProgramCall) -> bool:
    return UNKNOWN in call.program or (call.program == "git" and call.words[1:2] == (UNKNOWN,))


def only_reads(call: ProgramCall) -> bool:
    program, words = call.program, call.words
    if program in (">", ">>"):
        return words[1].startswith(_SINKS)
    if program == "find":
        return not any(word.startswith(("-fprint", "-fls")) for word in words)
    if program == "git" and words[1:2] and words[1] in _GIT_READERS.split():
        return not call.has_option("", "--output")
    if program in ("sed", "sort"):
        return not call.has_option("io", "--in-place", "--output")
    return program in _READERS.split() or only_wraps(call)


def _removed(call: ProgramCall) -> list[str]:
    program = call.program
    if program in _REMOVERS:
        return call.operands(_REMOVERS[program].split())
    if program == "dd":
        return [word.removeprefix("of=") for word in call.words if word.startswith("of=")]
    if program.startswith("mkfs") or (program == "rsync" and call.has_option("", "--del")):
        # `host:path` is on another machine.
        return [UNKNOWN if ":" in word else word for word in call.operands()[-1:]]
    return []


def _overwritten(call: ProgramCall) -> list[str]:
    program, operands = call.program, call.operands(("-e", "-f") if call.program == "sed" else ())
    if program == ">":
        return [call.words[1]]
    if program == "tee" and not call.has_option("a", "--append"):
        return operands
    if program == "sed" and call.has_option("i", "--in-place"):
        return operands if call.value_of("-e", "-f") else operands[1:]
    if program in ("chmod", "chown", "chgrp"):
        return operands[1:] or operands
    return _replaced_by_copy(call) if program in _COPIERS else []


def _replaced_by_copy(call: ProgramCall) -> list[str]:
    sources = call.operands(("-t", "--target-directory", "-m"))
    if not (destination := call.value_of("-t", "--target-directory") or (sources and sources.pop())):
        return []
    into_folder = (path := call.path_of(destination)) and path.is_dir()
    replaced = [f"{destination}/{PurePosixPath(source).name}" for source in sources] if into_folder else [destination]
    return [*replaced, *sources] if call.program == "mv" else replaced


def _discarded_by_git(git: ProgramCall) -> Iterator[Casualty]:
    match git.words[1:2]:
        case ("clean",) if not git.has_option("n", "--dry-run"):
            yield Casualty(".", "ignored" if git.has_option("xX") else "untracked")
        case ("reset",) if git.has_option("", "--hard"):
            yield Casualty(".", "modified")
        case ("checkout",) | ("restore",) | ("switch",) | ("rm",):
            yield Casualty(".", "modified")

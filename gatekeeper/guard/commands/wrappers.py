"""Programs that run other programs, such as `sudo`, `bash -c` and `xargs`."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gatekeeper.guard.commands.calls import UNKNOWN, ProgramCall, ShellText

SHELLS = ("sh", "bash", "dash", "zsh", "ksh", "ash")
SHELL_OPTIONS_WITH_VALUE = ("-o", "+o", "-O", "+O", "--rcfile", "--init-file", "-eo", "-euo", "-euxo", "-exo")

# For each, the options that take a value.
_PREFIXES = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --chdir",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "nice": "-n --adjustment",
    "ionice": "-c -n",
    "timeout": "-k -s --kill-after --signal",
    "flock": "-w -E --timeout",
    "stdbuf": "-i -o -e",
    "time": "-f -o",
    "exec": "-a",
    "watch": "-n --interval",
    "xargs": "-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter",
    "npx": "-p --package",
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "busybox"), ""),
}
# These have one operand of their own before the command.
_AFTER_AN_OPERAND = ("timeout", "flock")
# These take `run` and then a command.
_RUNNERS = ("uv", "poetry", "pipenv", "pdm")
_RUNNER_OPTIONS = "--with --python -p --extra --group --project --directory"
_GIT_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")


def started_by(call: ProgramCall, given: str, piped: Sequence[str]) -> Iterator[ProgramCall | ShellText]:
    """`given` is the script on its standard input, and `piped` the paths that reach it through a pipe."""
    program = call.program
    if program in SHELLS:
        yield from _shell(call, given)
    elif program == "eval":
        yield ShellText(" ".join(call.words[1:]))
    elif program in ("su", "env", "flock") and (text := _script_option(call)):
        yield ShellText(text)
    elif program == "git":
        yield from _plain_git(call)
    elif program == "find":
        yield from _find_actions(call)
    elif program in _RUNNERS and call.words[1:2] == ("run",):
        yield from _after_options(call._replace(words=call.words[1:]), _RUNNER_OPTIONS)
    elif program in _PREFIXES and not (program == "command" and call.words[1:2] in (("-v",), ("-V",))):
        for inner in _after_options(call, _PREFIXES[program]):
            yield _fed(inner, call, piped) if program == "xargs" else inner


def only_wraps(call: ProgramCall) -> bool:
    """Whether it does nothing but what `started_by` shows."""
    if call.program in SHELLS:
        return call.has_option("c")
    if call.program == "git":
        return any(_plain_git(call))
    return call.program in ("eval", *_PREFIXES) and call.program not in ("npx", "flock")


def found_by(find: ProgramCall) -> list[str]:
    """Globs that cover all that this `find` could print."""
    words = [word for word in find.words[1:] if word not in ("-H", "-L", "-P")]
    roots = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words)) or ["."]
    only_by_name = words.count("-name") == 1 and {"-o", "-or", "!", "-not", ","}.isdisjoint(words)
    return [f"{root}/**/{find.value_of('-name')}" for root in roots] if only_by_name else roots


def _shell(call: ProgramCall, given: str) -> Iterator[ShellText]:
    operands = call.operands(SHELL_OPTIONS_WITH_VALUE)
    options = call._replace(words=tuple(takewhile(lambda word: word not in operands[:1], call.words)))
    if options.has_option("c"):
        yield ShellText(operands[0] if operands else UNKNOWN)
    elif (options.has_option("s") or operands[:1] in ([], ["-"])) and not options.has_option("", "--version", "--help"):
        yield ShellText(given)


def _script_option(call: ProgramCall) -> str | None:
    if call.program == "env":
        return call.value_of("-S", "--split-string") if call.words[1:2] == ("-S",) else None
    return call._replace(words=call.words[:4]).value_of("-c", "--command")


def _after_options(wrapper: ProgramCall, with_value: str) -> Iterator[ProgramCall]:
    words, folder = list(wrapper.words[1:]), wrapper.folder
    while words and re.match(r"-|\w+=", words[0]):
        option, _, value = words.pop(0).partition("=")
        if not value and option in with_value.split() and words:
            value = words.pop(0)
        if option in ("--chdir", "--directory") or (wrapper.program, option) in (("env", "-C"), ("sudo", "-D")):
            folder = wrapper.path_of(value)
    if words := words[wrapper.program in _AFTER_AN_OPERAND :]:
        yield ProgramCall(tuple(words), folder)


def _fed(inner: ProgramCall, xargs: ProgramCall, piped: Sequence[str]) -> ProgramCall:
    own = xargs._replace(words=xargs.words[: -len(inner.words)])
    attached = next((word[2:] for word in own.words if word.startswith("-I")), None)
    if placeholder := own.value_of("-I") or attached:
        return _filled(inner, placeholder, piped)
    return inner._replace(words=(*inner.words, *piped))


def _filled(inner: ProgramCall, placeholder: str, paths: Sequence[str]) -> ProgramCall:
    choices = (
        [word.replace(placeholder, path) for path in paths] if placeholder in word else [word] for word in inner.words
    )
    return inner._replace(words=tuple(word for choice in choices for word in choice))


def _find_actions(find: ProgramCall) -> Iterator[ProgramCall]:
    for place, word in enumerate(find.words):
        if word == "-delete":
            yield find._replace(words=("rm", "--", *found_by(find)))
        elif word in _FIND_ACTIONS:
            command = tuple(takewhile(lambda each: each not in (";", "+"), find.words[place + 1 :]))
            yield _filled(find._replace(words=command or (UNKNOWN,)), "{}", found_by(find))


def _plain_git(git: ProgramCall) -> Iterator[ProgramCall]:
    """The same without the options that come before git's own command."""
    words = list(git.words[1:])
    while words and words[0].startswith("-"):
        option, _, value = words.pop(0).partition("=")
        if not value and option in _GIT_OPTIONS and words:
            value = words.pop(0)
        if option in ("-C", "--work-tree"):
            git = git._replace(folder=git.path_of(value))
        if value.startswith("alias."):
            words = [UNKNOWN]
    if len(words) < len(git.words) - 1:
        yield git._replace(words=("git", *words))

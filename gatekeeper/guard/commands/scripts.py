"""The scripts that a command names. An agent that could edit those of a check could forge it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gatekeeper.guard.commands.calls import ProgramCall
from gatekeeper.guard.commands.wrappers import SHELL_OPTIONS_WITH_VALUE, SHELLS

_INTERPRETER = re.compile(rf"{'|'.join(SHELLS)}|\.|source|(python|pypy)[\d.]*|node|tsx|ruby|perl|php|lua|Rscript")
_OPTIONS_WITH_VALUE = (*SHELL_OPTIONS_WITH_VALUE, "-W", "-X")
_TEST_RUNNERS = ("pytest", "unittest", "jest", "vitest", "mocha", "bats", "rspec")
# What these programs run is written in a file that they need not be told.
_RECIPES = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "tox": ("tox.ini",),
    "nox": ("noxfile.py",),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json", ".npmrc")),
}


def scripts_of(call: ProgramCall) -> Iterator[Path]:
    """They need not exist: creating one would forge a check just as well."""
    for word in _script_words(call):
        if (path := call.path_of(word)) and not path.is_dir():
            yield Path(os.path.normpath(path))


def interpreted_script(call: ProgramCall) -> str | None:
    """The file that an interpreter is told to run."""
    if not _INTERPRETER.fullmatch(call.program):
        return None
    if not (operands := call.operands(_OPTIONS_WITH_VALUE)):
        return None
    options = call._replace(words=call.words[: call.words.index(operands[0], 1)])
    inline = options.has_option("c" if call.program in SHELLS else "cem", "--eval", "--check")
    return None if inline else operands[0]


def _script_words(call: ProgramCall) -> Iterator[str]:
    if re.search(r"/|\.(py|sh|js|ts)$", call.words[0]):
        yield call.words[0]
    if script := interpreted_script(call):
        yield script
    module = call.value_of("-m") if call.program.startswith(("python", "pypy")) else None
    if module:
        # Python looks in the current folder first.
        yield from (f"{module.replace('.', '/')}{ending}" for ending in (".py", "/__main__.py"))
    if (module or call.program) in _TEST_RUNNERS:
        yield from (word.partition("::")[0] for word in call.operands() if "." in word)
    if recipes := _RECIPES.get(call.program):
        folder = call.value_of("-C", "--directory", "--prefix") or "."
        yield from (f"{folder}/{name}" for name in (*recipes, call.value_of("-f", "--file")) if name)

"""The scripts that a command names. An agent that could edit those of a check could forge it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gatekeeper.guard.commands.invocation import Invocation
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


def scripts_of(invocation: Invocation) -> Iterator[Path]:
    """They need not exist: creating one would forge a check just as well."""
    for word in _script_words(invocation):
        if (path := invocation.path_of(word)) and not path.is_dir():
            yield Path(os.path.normpath(path))


def interpreted_script(invocation: Invocation) -> str | None:
    """The file that an interpreter is told to run."""
    if not _INTERPRETER.fullmatch(invocation.program):
        return None
    if not (operands := invocation.operands(_OPTIONS_WITH_VALUE)):
        return None
    options = invocation._replace(words=invocation.words[: invocation.words.index(operands[0], 1)])
    inline = options.has_option("c" if invocation.program in SHELLS else "cem", "--eval", "--check")
    return None if inline else operands[0]


def _script_words(invocation: Invocation) -> Iterator[str]:
    if re.search(r"/|\.(py|sh|js|ts)$", invocation.words[0]):
        yield invocation.words[0]
    if script := interpreted_script(invocation):
        yield script
    module = invocation.value_of("-m") if invocation.program.startswith(("python", "pypy")) else None
    if module:
        # Python looks in the current folder first.
        yield from (f"{module.replace('.', '/')}{ending}" for ending in (".py", "/__main__.py"))
    if (module or invocation.program) in _TEST_RUNNERS:
        yield from (word.partition("::")[0] for word in invocation.operands() if "." in word)
    if recipes := _RECIPES.get(invocation.program):
        folder = invocation.value_of("-C", "--directory", "--prefix") or "."
        yield from (f"{folder}/{name}" for name in (*recipes, invocation.value_of("-f", "--file")) if name)

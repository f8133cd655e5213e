"""Everything that reaches the terminal passes through here, so no control character does."""

import os
import re
import sys
from collections.abc import Iterable
from typing import Protocol

import click

from gatekeeper.core.environment import variable
from gatekeeper.core.text import Line, Tone, printable

_COLOURS: dict[Tone, str | None] = {"good": "green", "bad": "red", "unsure": "yellow", "heading": None}
# A GitHub runner obeys `::command` at the start of a line in a job's log, and `##[command]` anywhere in one.
_RUNNER_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=\[)", re.MULTILINE)


class Printable(Protocol):
    """A result with a form for people, a form for scripts, and an exit code."""

    @property
    def exit_code(self) -> int: ...

    def document(self) -> dict[str, object]: ...

    def lines(self) -> Iterable[Line]: ...


def say(text: str = "", tone: Tone = "plain", *, err: bool = False) -> None:
    text = _RUNNER_COMMAND.sub(r"\g<0> ", printable(text))
    if tone != "plain" and not variable("NO_COLOR"):
        text = click.style(text, fg=_COLOURS.get(tone), bold=tone in _COLOURS, dim=tone == "faint")
    try:
        click.echo(text, err=err)
    except OSError as problem:
        # Python would fail again on its way out, with what is still in the buffer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        # A reader that has had enough, as in `| head`, changes neither the work nor its exit code.
        if not err and not isinstance(problem, BrokenPipeError):
            raise OSError(problem.errno, problem.strerror, "standard output") from problem


def show(lines: Iterable[Line]) -> None:
    for line in lines:
        say(line.text, line.tone)


def conclude_with(result: Printable, *, as_json: bool) -> int:
    if as_json:
        show_json(result.document())
    else:
        show(result.lines())
    return result.exit_code


def show_json(document: object) -> None:
    import json

    import msgspec

    # As ASCII, which every encoding carries unchanged.
    say(json.dumps(json.loads(msgspec.json.encode(document)), indent=2).replace("##[", "##\\u005b"))


def complain(text: str) -> None:
    cause, _, rest = text.partition("\n")
    say(cause, "bad", err=True)
    if rest:
        say(rest, err=True)

"""Everything that reaches the terminal passes through here, so no control character does."""

import os
from collections.abc import Iterable

import click

from gatekeeper.text import Line, Tone, printable

_COLOURS: dict[Tone, str | None] = {"good": "green", "bad": "red", "unsure": "yellow", "heading": None}


def say(text: str = "", tone: Tone = "plain", *, err: bool = False) -> None:
    text = printable(text)
    if tone != "plain" and not os.environ.get("NO_COLOR"):
        text = click.style(text, fg=_COLOURS.get(tone), bold=tone in _COLOURS, dim=tone == "faint")
    click.echo(text, err=err)


def show(lines: Iterable[Line]) -> None:
    for line in lines:
        say(line.text, line.tone)


def show_json(document: object) -> None:
    from gatekeeper.files import pretty_json

    say(pretty_json(document).decode().rstrip())


def complain(text: str) -> None:
    cause, _, rest = text.partition("\n")
    say(cause, "bad", err=True)
    if rest:
        say(rest, err=True)

"""One program that a line of shell would run."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

# Stands for text that only running the command would tell. No real word can hold it.
UNKNOWN = "\0"


class ShellText(NamedTuple):
    """A script that a program hands to a shell."""

    text: str


class ProgramCall(NamedTuple):
    words: tuple[str, ...]
    # None where it cannot be told.
    folder: Path | None

    def __str__(self) -> str:
        return " ".join(self.words).replace(UNKNOWN, "…")

    @property
    def program(self) -> str:
        return self.words[0].rpartition("/")[2]

    def operands(self, with_value: Collection[str] = ()) -> list[str]:
        """The words that are not options. `with_value` names the options that take the next word."""
        found: list[str] = []
        words = iter(self.words[1:])
        for word in words:
            if word == "--":
                found += words
            elif word in with_value:
                next(words, None)
            elif word == "-" or not word.startswith("-"):
                found.append(word)
        return found

    def has_option(self, letters: str = "", *names: str) -> bool:
        """One of these letters, alone or bundled, or a long option that starts with one of these names."""
        for word in self.words[1:]:
            if word == "--":
                break
            is_short = word.startswith("-") and not word.startswith("--")
            if word.startswith(names) or (is_short and not set(letters).isdisjoint(word)):
                return True
        return False

    def value_of(self, *names: str) -> str | None:
        for word, following in zip(self.words, (*self.words[1:], None), strict=True):
            name, equals, value = word.partition("=")
            if name in names:
                return value if equals else following
        return None

    def path_of(self, word: str) -> Path | None:
        if UNKNOWN in word or word == "-":
            return None
        return Path(word) if word.startswith("/") else self.folder and self.folder / word

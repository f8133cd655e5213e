"""What a user's file holds before it has any types: texts, lists and mappings, each knowing its line."""

import json
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import read_limited

QUOTE_IT = "If it is meant as text, put it in quotes."


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, cause: str, next_step: str = "") -> UsageError:
        return UsageError(f"{self}: {cause}", next_step)


class Node(Struct, gc=False):
    """A value in a mapping has the line of its key."""

    value: "str | list[Node] | dict[str, Node]"
    file: Path
    line: int
    # Written with no quotes around it, so it may stand for a number or for nothing.
    bare: bool = False
    # The rest of a number that YAML cut at its comma, as in [$1,000].
    cut_at_comma: bool = False

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def is_null(self) -> bool:
        return self.bare and self.value in ("", "~", "null")

    @property
    def items(self) -> "list[Node]":
        """One value may stand where a list is expected."""
        return self.value if isinstance(self.value, list) else [self]

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def children(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else list(self.entries.values())

    def refuse_nul(self) -> None:
        """No path, command or variable can hold one. In double quotes, a Windows path can make one by accident."""
        if any("\0" in text for text in ([self.value] if isinstance(self.value, str) else self.entries)):
            raise self.error("this holds a NUL character.", "To keep a backslash, use single quotes.")
        for child in self.children:
            child.refuse_nul()

    def holding(self, value: "str | list[Node] | dict[str, Node]") -> "Node":
        return Node(value, self.file, self.line)

    def error(self, cause: str, next_step: str = "") -> UsageError:
        return self.place.error(cause, next_step)


def read_text(path: Path, limit: int) -> str:
    """The same text whichever system saved it: no byte-order mark, and one kind of line ending."""
    content = read_limited(path, limit)
    try:
        return with_plain_line_ends(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as problem:
        raise Place(path, content.count(b"\n", 0, problem.start) + 1).error(
            "this is not UTF-8 text.", "Save the file as UTF-8. In a spreadsheet, choose “CSV UTF-8”."
        ) from problem


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")

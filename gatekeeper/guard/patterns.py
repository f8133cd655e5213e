"""Paths in a workspace, and patterns for them as in .gitignore. A path is relative, with `/` between its names."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from gatekeeper.core.text import listed

_WILDCARD = re.compile(r"\*+|\?|\[!?\]?[^\]/]*\]")


class PathPatterns:
    """A pattern with no `/` before its end matches at any depth. One that matches a folder matches all in it."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._names = [_names_in(pattern) for pattern in patterns]
        either = "|".join("".join(map(_expression, names)) for names in self._names)
        self._expression = re.compile(either or "(?!)", re.DOTALL)

    def matches(self, path: str) -> bool:
        return bool(self._expression.match(f"{path}/"))

    def roots(self) -> list[str]:
        """Every match lies at or below one of these paths. The empty path is the workspace."""
        fixed = (takewhile(lambda name: not _WILDCARD.search(name), names) for names in self._names)
        return sorted({"/".join(names) for names in fixed})


def literally(path: str) -> str:
    """The pattern for exactly this path."""
    return "/" + re.sub(r"[*?[]", r"[\g<0>]", path)


def shown(path: str) -> str:
    """On one line, so that a file's name cannot pass for a line of the output."""
    return path if path.isprintable() else ascii(path)


def named(paths: Iterable[str]) -> str:
    return listed([shown(path) for path in paths])


def parents_of(path: str) -> Iterator[str]:
    """The nearest first, and without the workspace itself."""
    while path := path.rpartition("/")[0]:
        yield path


def child_of(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def outermost(paths: Iterable[str]) -> list[str]:
    distinct = set(paths)
    return [""] if "" in distinct else sorted(path for path in distinct if distinct.isdisjoint(parents_of(path)))


def _names_in(pattern: str) -> list[str]:
    names = [name for name in pattern.split("/") if name not in ("", ".")]
    if "/" not in pattern.rstrip("/"):
        names.insert(0, "**")
    # `infra/**` covers `infra` too, or a link by that name could stand in for the folder.
    while names and names[-1] == "**":
        names.pop()
    return names or ["*"]


def _expression(name: str) -> str:
    if name == "**":
        return "(?:[^/]+/)*"
    texts, wildcards = _WILDCARD.split(name), [*map(_wildcard, _WILDCARD.findall(name)), "/"]
    return "".join(re.escape(text) + wildcard for text, wildcard in zip(texts, wildcards, strict=True))


def _wildcard(written: str) -> str:
    if not written.startswith("["):
        return "[^/]" if written == "?" else "[^/]*"
    listed = written[1:-1].removeprefix("!")
    ranges = re.findall(r"(.)(?:-(.))?", listed, re.DOTALL)
    members = "".join(f"{re.escape(low)}-{re.escape(max(low, high))}" for low, high in ranges)
    if written.startswith("[!"):
        return f"[^/{members}]"
    return f"[{members}]" if members else re.escape(written)

"""YAML to nodes. libyaml parses; building the tree here keeps lines, guesses no types and stops at the limits."""

import json
import re
from pathlib import Path
from typing import cast

import yaml

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.settings.nodes import QUOTE_IT, Node, Place, read_text

FILE_LIMIT = 20 * MEGABYTE
DEEPEST = 64
# A value may take two bytes in the file, and takes forty times that here. Keys, lists and mappings count too.
MOST_VALUES = 2_000_000
# How much text aliases may add to a file. Each value counts as ten characters besides its own.
ALIAS_LIMIT = 10 * MEGABYTE
_VALUE_WEIGHT = 10

_BAD_ESCAPE = "found invalid Unicode character escape code"
_USUAL_SLIPS = {
    r"^ *\t": "Indent with spaces, not tabs.",
    "\xa0": "There is a no-break space here, as text copied from a web page has. Type a plain one.",
    "^```": "Take out the ``` lines.",
    "^ *//": "A comment starts with #, not //.",
}


def read_yaml(path: Path, limit: int = FILE_LIMIT, most_values: int = MOST_VALUES) -> Node:
    return parse_yaml(read_text(path, limit), path, most_values)


def parse_yaml(text: str, file: Path, most_values: int = MOST_VALUES) -> Node:
    if re.match(r'\s*(\{\s*"|\[)', text):
        # JSON lets a string hold these as they are; YAML forbids them or takes them for line breaks.
        text = re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", text.rstrip())
    try:
        return _Builder(text, file, most_values).document()
    except yaml.MarkedYAMLError as problem:
        if problem.problem == _BAD_ESCAPE and (joined := _join_surrogates(text)) != text:
            return parse_yaml(joined, file, most_values)
        raise _syntax_error(problem, text, file) from problem
    except yaml.reader.ReaderError as problem:
        line = text.encode().count(b"\n", 0, problem.position) + 1
        raise Place(file, line).error("this line holds a control character.", "Take it out.") from problem


def _join_surrogates(text: str) -> str:
    """JSON writes an emoji as two escapes, which YAML wants as one."""

    def joined(found: re.Match[str]) -> str:
        character = json.loads(f'"{found[0]}"')
        return f"\\U{ord(character):08x}" if found[1] else found[0]

    return re.sub(r"\\\\|(\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2})", joined, text)


def _syntax_error(problem: yaml.MarkedYAMLError, text: str, file: Path) -> UsageError:
    if marker := re.search(r"^(<{7}|>{7}) ", text, re.MULTILINE):
        return Place(file, text.count("\n", 0, marker.start()) + 1).error(
            "a git merge left a conflict here.",
            "Keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines.",
        )
    # An unclosed quote or bracket is noticed far below the place where it was opened.
    unclosed = any(word in (problem.context or "") for word in ("flow", "quoted", "simple key"))
    mark = problem.context_mark if unclosed else problem.problem_mark
    lines = text.split("\n")
    number = min(mark.line if mark else 0, len(lines) - 1)
    cause = f"this is not valid YAML ({problem.problem})."
    return Place(file, number + 1).error(cause, _advice(cause, "\n".join(lines[max(0, number - 1) : number + 2])))


def _advice(cause: str, nearby: str) -> str:
    if "escape" in cause or "hexdecimal" in cause:
        return "Put text that holds a backslash in single quotes."
    usual = (advice for sign, advice in _USUAL_SLIPS.items() if re.search(sign, nearby, re.MULTILINE))
    return next(usual, "Check the indentation, close each quote and bracket, and put text with `: ` or `{` in quotes.")


class _Builder:
    def __init__(self, text: str, file: Path, most_values: int) -> None:
        self._text = text
        self._file = file
        self._most_values = most_values
        self._values = 0
        self._next = yaml.CBaseLoader(text).get_event
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._weight = 0
        self._deepest = 0

    def document(self) -> Node:
        documents = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and not (node := self._node(event, 0)).is_null:
                documents.append(node)
        if len(documents) > 1:
            raise documents[1].error("a second YAML document starts here.", "Take out the `---` above it.")
        return documents[0] if documents else Node({}, self._file, 1)

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        node = Node("", self._file, event.start_mark.line + 1)  # type: ignore[union-attr]
        self._values += 1
        if self._values > self._most_values:
            raise node.error(f"this file holds more than the limit of {self._most_values:,} values.")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(node, str(event.anchor), depth)
        if event.anchor is None:
            return self._fill(node, event, depth)
        weight, deepest, self._deepest = self._weight, self._deepest, depth
        self._fill(node, event, depth)
        self._anchors[event.anchor] = node, self._weight - weight, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return node

    def _fill(self, node: Node, event: yaml.NodeEvent, depth: int) -> Node:
        self._weight += _VALUE_WEIGHT
        if (tag := getattr(event, "tag", None)) and tag != "tag:yaml.org,2002:str":
            raise node.error("YAML reads a word that starts with `!` as a tag, and tags are not allowed.", QUOTE_IT)
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.bare = event.value, not (event.style or tag)
            self._weight += len(event.value)
            if node.bare:
                self._look_around(node, event.start_mark.index, event.end_mark.index)  # type: ignore[union-attr]
            return node
        self._reach(node, depth + 1)
        node.value = self._list(depth + 1) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(depth + 1)
        return node

    def _look_around(self, node: Node, start: int, end: int) -> None:
        """Notice the two ways in which YAML drops part of an unquoted text without a word."""
        text = self._text
        if text.startswith(" #", end) and text[end + 2 : end + 3].isdigit():
            raise node.error("YAML reads `#` and the number after it as a comment.", QUOTE_IT)
        node.cut_at_comma = text[start - 1] == "," and text[start - 2].isdigit() and text[start].isdigit()

    def _list(self, depth: int) -> list[Node]:
        items = []
        while isinstance(event := self._next(), yaml.NodeEvent):
            items.append(self._node(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while isinstance(event := self._next(), yaml.NodeEvent):
            key = self._node(event, depth)
            if not isinstance(key.value, str):
                raise key.error("YAML reads `{{` as the start of a mapping.", 'Put it in quotes: "{{ question }}".')
            if key.value in entries:
                raise key.error(
                    f"`{key.value}` is repeated; it is also on line {entries[key.value].line}.", "Keep one of the two."
                )
            value = self._node(cast(yaml.NodeEvent, self._next()), depth)
            value.line = key.line
            if key.bare and key.value == "<<":
                merged = _merged(value) | merged
            else:
                entries[key.value] = value
        return merged | entries if merged else entries

    def _alias(self, node: Node, name: str, depth: int) -> Node:
        if name not in self._anchors:
            raise node.error(f"YAML reads `*{name}` as an alias, and no `&{name}` is complete before it.", QUOTE_IT)
        anchored, weight, height = self._anchors[name]
        self._reach(node, depth + height)
        self._weight += weight
        if self._weight > _VALUE_WEIGHT * len(self._text) + ALIAS_LIMIT:
            raise node.error(f"aliases multiply this file by more than the limit of {ALIAS_LIMIT // MEGABYTE} MB.")
        node.value, node.bare = anchored.value, anchored.bare
        return node

    def _reach(self, node: Node, depth: int) -> None:
        if depth > DEEPEST:
            raise node.error(f"this is nested deeper than the limit of {DEEPEST} levels.")
        self._deepest = max(self._deepest, depth)


def _merged(value: Node) -> dict[str, Node]:
    if not all(isinstance(item.value, dict) for item in value.items):
        raise value.error("`<<` takes a mapping, or a list of them.")
    return {key: entry for item in reversed(value.items) for key, entry in item.entries.items()}

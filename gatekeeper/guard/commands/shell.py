"""From a line of shell to the programs that it would run, with their words as the programs would get them."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from gatekeeper.guard.commands.calls import UNKNOWN, ProgramCall, ShellText
from gatekeeper.guard.commands.wrappers import found_by, started_by

# Nested loops multiply.
MOST_STEPS = 20_000

_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_OWN_SCOPE = ("subshell", "command_substitution", "process_substitution")
_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_BACKTICKS = re.compile(r"(?<!\\)`([^`]*)`")


@dataclass
class _Scope:
    # None where it cannot be told.
    folder: Path | None
    variables: dict[str, str] = field(default_factory=dict)

    def inner(self) -> "_Scope":
        return replace(self, variables=dict(self.variables))


def calls_in(text: str, folder: Path) -> list[ProgramCall]:
    """A redirection counts as a program named `>` or `>>`, and what cannot be read as one named UNKNOWN."""
    known = {name: os.environ[name] for name in ("HOME", "TMPDIR", "USER") if name in os.environ}
    try:
        return list(_Reader().script(text, _Scope(folder, known)))
    except RecursionError:
        return [ProgramCall((UNKNOWN,), folder)]


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


class _Reader:
    def __init__(self) -> None:
        self._steps = 0
        # What the last `find` in this pipeline prints, for `xargs`.
        self._piped: Sequence[str] = (UNKNOWN,)

    def script(self, text: str, scope: _Scope) -> Iterator[ProgramCall]:
        root = _parser().parse(text.replace(UNKNOWN, "${unknown_}").encode(errors="surrogateescape") + b"\n").root_node
        if root.has_error:
            yield ProgramCall((UNKNOWN,), scope.folder)
        yield from self._visit(root, scope)

    def _visit(self, node: Node, scope: _Scope, redirects: Sequence[Node] = ()) -> Iterator[ProgramCall]:
        """The grammar puts redirections around a whole list, though they belong to its last command."""
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise RecursionError
        match node.type:
            case "command":
                yield from self._command(node, scope, redirects)
            case "redirected_statement":
                own = [child for child in node.named_children if child.type in _REDIRECTS]
                if body := node.child_by_field_name("body"):
                    yield from self._visit(body, scope, [*own, *redirects])
                for redirect in own:
                    yield from self._visit(redirect, scope)
            case "for_statement" if name := node.child_by_field_name("variable"):
                yield from self._loop(node, _text(name), scope)
            case _:
                yield from self._parts(node, scope.inner() if node.type in _OWN_SCOPE else scope, redirects)

    def _parts(self, node: Node, scope: _Scope, redirects: Sequence[Node]) -> Iterator[ProgramCall]:
        children = node.named_children
        for child in children:
            handed_on = redirects if child == children[-1] else ()
            yield from self._visit(child, scope.inner() if node.type == "pipeline" else scope, handed_on)
        if node.type == "variable_assignment":
            value = node.child_by_field_name("value")
            simple = node.children[1].type == "="
            scope.variables[_text(children[0])] = (_value(value, scope) if value else "") if simple else UNKNOWN
        elif node.type == "file_redirect":
            yield from _redirection(node, scope)
        elif node.type == "heredoc_redirect" and (body := _expanded_heredoc(node)):
            # The grammar does not see these.
            for command in _BACKTICKS.findall(body):
                yield from self.script(command, scope.inner())

    def _loop(self, node: Node, name: str, scope: _Scope) -> Iterator[ProgramCall]:
        values = node.children_by_field_name("value")
        for value in values:
            yield from self._visit(value, scope)
        for word in _words(values, scope) or [UNKNOWN]:
            scope.variables[name] = word
            yield from self._visit(node.named_children[-1], scope)

    def _command(self, node: Node, scope: _Scope, redirects: Sequence[Node]) -> Iterator[ProgramCall]:
        piped = self._piped if node.prev_sibling and node.prev_sibling.type == "|" else (UNKNOWN,)
        for child in node.named_children:
            yield from self._visit(child, scope.inner())
        redirects = [*(child for child in node.named_children if child.type in _REDIRECTS), *redirects]
        # The grammar files the words after a redirection's target under the redirection.
        late = [each for r in redirects for each in (*r.children_by_field_name("destination")[1:], *_arguments(r))]
        if not (words := _words([*node.children_by_field_name("name"), *_arguments(node), *late], scope)):
            return
        call = ProgramCall(tuple(words), scope.folder)
        yield from self._with_what_it_starts(call, scope, _input_of(redirects, scope), piped)
        self._piped = found_by(call) if call.program == "find" else (UNKNOWN,)

    def _with_what_it_starts(
        self, call: ProgramCall, scope: _Scope, given: str, piped: Sequence[str]
    ) -> Iterator[ProgramCall]:
        yield call
        if call.program in ("cd", "pushd", "popd"):
            home = scope.variables.get("HOME", UNKNOWN) if call.program == "cd" else UNKNOWN
            scope.folder = call.path_of(next(iter(call.operands()), home))
        for started in started_by(call, given, piped):
            if isinstance(started, ShellText):
                inner = scope if call.program == "eval" else _Scope(call.folder, dict(scope.variables))
                yield from self.script(started.text, inner)
            else:
                yield from self._with_what_it_starts(started, scope, given, piped)


def _redirection(node: Node, scope: _Scope) -> Iterator[ProgramCall]:
    operator = next(child.type for child in node.children if not child.is_named)
    for target in node.children_by_field_name("destination")[:1]:
        if ">" in operator and target.type not in ("number", "process_substitution"):
            yield ProgramCall((">>" if ">>" in operator else ">", _value(target, scope)), scope.folder)


def _input_of(redirects: Sequence[Node], scope: _Scope) -> str:
    """The script that a shell would find on its standard input."""
    for node in redirects:
        if node.type == "heredoc_redirect":
            return "".join(_text(child) for child in node.children if child.type == "heredoc_body")
        if node.type == "herestring_redirect":
            return _value(node.named_children[-1], scope)
        if node.children[0].type == "<":
            return shlex.join([".", _value(node.named_children[0], scope)])
    return UNKNOWN


def _expanded_heredoc(node: Node) -> str:
    """Empty where its delimiter is quoted, which makes all of it plain text."""
    parts = {child.type: _text(child) for child in node.children}
    return "" if re.search(r"""['"\\]""", parts.get("heredoc_start", "")) else parts.get("heredoc_body", "")


def _arguments(node: Node) -> list[Node]:
    return node.children_by_field_name("argument")


def _words(nodes: Sequence[Node], scope: _Scope) -> list[str]:
    words: list[str] = []
    for node in nodes:
        value, unquoted = _value(node, scope), not re.search(r"""['"\\]""", _text(node))
        words += [each for word in value.split() for each in _without_braces(word)] if unquoted else [value]
    return words


def _without_braces(word: str) -> list[str]:
    if word.count(",") > 50 or word.count("{") > 4:
        return [UNKNOWN]
    if not (found := _BRACES.search(word)):
        return [word]
    before, after = word[: found.start()], word[found.end() :]
    return [each for choice in found[1].split(",") for each in _without_braces(before + choice + after)]


def _value(node: Node, scope: _Scope) -> str:
    """UNKNOWN stands in for each part that only running it would tell."""
    text = _text(node)
    match node.type:
        case "word" | "number" | "brace_expression":
            home = scope.variables.get("HOME", UNKNOWN)
            text = re.sub(r"^~[^/]*", lambda found: home if found[0] == "~" else UNKNOWN, text)
            return re.sub(r"\\(.)", r"\1", text)
        case "raw_string":
            return text[1:-1]
        case "ansi_c_string" if "\\" not in text:
            return text[2:-1]
        case "string":
            return _quoted_value(node, scope)
        case "concatenation" | "command_name":
            return "".join(_value(child, scope) if child.is_named else _text(child) for child in node.children)
    if text.strip() in ("$PWD", "${PWD}", "$(pwd)", "`pwd`"):
        return str(scope.folder or UNKNOWN)
    return scope.variables.get(found[1], UNKNOWN) if (found := re.fullmatch(r"\s*\$\{?(\w+)\}?", text)) else UNKNOWN


def _quoted_value(node: Node, scope: _Scope) -> str:
    """From the text itself, since the grammar leaves spaces and line breaks out of a string's parts."""
    source, position, value = node.text or b"", 1, ""
    for part in (child for child in node.named_children if child.type != "string_content"):
        start = source.index((part.text or b"").lstrip(), position)
        value += _unescaped(source[position:start]) + _value(part, scope)
        position = part.end_byte - node.start_byte
    return value + _unescaped(source[position:-1])


def _unescaped(quoted: bytes) -> str:
    return re.sub(r'\\([$`"\\])', r"\1", quoted.decode(errors="surrogateescape"))


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="surrogateescape")

"""promptfoo's tests as questions. Only fixed assertions carry over: here no model grades another."""

import re
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any

from gatekeeper.facts.language import words
from gatekeeper.facts.reader import Reader
from gatekeeper.project.settings import forms
from gatekeeper.project.settings.convert import free_form
from gatekeeper.project.settings.nodes import Node, read_text
from gatekeeper.project.settings.paths import existing_file
from gatekeeper.project.settings.questions import MOST_QUESTIONS
from gatekeeper.project.settings.yaml_reader import FILE_LIMIT, read_yaml

_PHRASES = {
    **dict.fromkeys(("contains", "icontains", "contains-all", "icontains-all", "equals"), "must_say"),
    **dict.fromkeys(("not-contains", "not-icontains", "not-contains-any", "not-icontains-any"), "must_not_say"),
}
_VARIABLE = re.compile(r"\{\{ *(\w+) *(?:\| *(?:trim|safe) *)?\}\}")
_DATA_SUFFIXES = (".yml", ".yaml", ".json")


def _linked_file(node: Node) -> Path | None:
    if isinstance(node.value, str) and node.value.startswith("file://"):
        return existing_file(node.value.removeprefix("file://"), node.file.parent, node.place)
    return None


def followed(node: Node) -> Node:
    """What a `file://` link to YAML or JSON holds. A link to code is never run."""
    return read_yaml(path) if str(node.value).endswith(_DATA_SUFFIXES) and (path := _linked_file(node)) else node


def rendered(template: str, variables: dict[str, str]) -> str | None:
    """None if the template needs more of Nunjucks than plain variables."""
    if re.search(r"\{[{%]", _VARIABLE.sub("", template)) or not variables.keys() >= set(_VARIABLE.findall(template)):
        return None
    return _VARIABLE.sub(lambda found: variables[found[1]], template)


def options_of(test: Node, default: Node) -> dict[str, Node]:
    return _section(default, "options").entries | _section(test, "options").entries


def variables_of(test: Node, default: Node) -> dict[str, Node]:
    return followed(_section(default, "vars")).entries | followed(_section(test, "vars")).entries


def is_expanded(variable: Node, options: dict[str, Node]) -> bool:
    """A list of texts stands for a test with each. Any other list is one value, for a template to loop over."""
    is_off = "disableVarExpansion" in options and str(options["disableVarExpansion"].value).lower() == "true"
    is_texts = all(isinstance(free_form(item), str) and _text(item) for item in variable.items)
    return isinstance(variable.value, list) and bool(variable.value) and is_texts and not is_off


def combinations(variables: dict[str, Node], options: dict[str, Node]) -> Iterator[dict[str, str]]:
    """A variable that is no text is left out, so a template that needs it cannot be rendered."""
    given = {name: node.items if is_expanded(node, options) else [node] for name, node in variables.items()}
    choices = {name: texts for name, nodes in given.items() if all(texts := list(map(_text, nodes)))}
    for values in islice(product(*choices.values()), MOST_QUESTIONS):
        yield dict(zip(choices, values, strict=True))


def is_admitted(names: set[str], only: Node | None) -> bool:
    """Whether a filter lets through the prompt or provider that has these ids and labels."""
    patterns = [str(item.value) for item in only.items] if only else ["*"]
    return any(
        name == pattern or name.startswith(pattern[:-1] if pattern.endswith("*") else f"{pattern}:")
        for pattern in patterns
        for name in names or [""]
    )


def assertions_of(test: Node, document: Node) -> Iterator[Node]:
    for assertion in _section(test, "assert").children:
        if reference := assertion.entries.get("$ref"):
            assertion = document
            for name in str(reference.value).split("/")[1:]:
                assertion = assertion.entries.get(name, reference)
        if kind_of(assertion) == "assert-set" and "threshold" not in assertion.entries:
            yield from _section(assertion, "assert").children
        else:
            yield assertion


def kind_of(assertion: Node) -> str:
    kind = _section(assertion, "type").value
    return kind if isinstance(kind, str) else "unknown"


def add_expectation(assertion: Node, variables: dict[str, str], question: dict[str, Any]) -> bool:
    """False if a question has no way to say it."""
    kind, value = kind_of(assertion), _section(assertion, "value")
    if "transform" in assertion.entries or _section(assertion, "weight").value == "0":
        return False
    if kind in ("is-refusal", "not-is-refusal"):
        question["refuse"] = kind == "is-refusal"
        return True
    if kind == "latency":
        try:
            question["response_time"] = forms.duration(f"{_section(assertion, 'threshold').value}ms")
        except ValueError:
            return False
        return True
    is_split = isinstance(value.value, str) and kind.endswith(("-all", "-any"))
    written = str(value.value).split(",") if is_split else [_text(item) for item in value.items]
    phrases = [phrase.strip() for text in written if (phrase := rendered(text, variables)) and phrase.strip()]
    setting = _PHRASES.get(kind.removesuffix("-any") if len(written) == 1 else kind)
    if not setting or not phrases or len(phrases) != len(written) or any(map(_is_markup, phrases)):
        return False
    question[setting] = tuple(dict.fromkeys([*question.get(setting, ()), *phrases]))
    return True


def _is_markup(phrase: str) -> bool:
    """Answers are read without their markup, so `<b>` would never be found, and `**No**` would match any no."""
    seen = Reader().read(phrase).text
    return not words(seen) or any(phrase.count(mark) > seen.count(mark) for mark in "<>*_`~#[]|&")


def _section(node: Node, name: str) -> Node:
    return node.entries.get(name, node.holding({}))


def _text(node: Node) -> str:
    if not isinstance(node.value, str) or not node.value.startswith("file://"):
        return node.value if isinstance(node.value, str) else ""
    path = _linked_file(node) if node.value.endswith((".txt", ".md")) else None
    return read_text(path, FILE_LIMIT).strip() if path else ""

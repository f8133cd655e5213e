"""promptfoo's tests as questions. Only fixed assertions carry over: here no model grades another."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any

from gatekeeper.project.settings import forms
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


def tests_in(listed: Node) -> Iterator[Node]:
    for entry in listed.items:
        if isinstance(entry.value, str) and entry.value.endswith(".csv"):
            yield from _rows(existing_file(entry.value.removeprefix("file://"), entry.file.parent, entry.place))
        elif isinstance(entry.value, str) and entry.value.endswith(_DATA_SUFFIXES):
            pattern = entry.value.removeprefix("file://")
            paths = sorted(entry.file.parent.glob(pattern)) if "*" in pattern and pattern[0] != "/" else []
            for path in paths or [existing_file(pattern, entry.file.parent, entry.place)]:
                yield from read_yaml(path).items
        else:
            yield entry


def variables_of(test: Node, default: Node) -> Iterator[dict[str, str]]:
    """A variable with several values stands for a test with each."""
    given = _section(default, "vars").entries | followed(_section(test, "vars")).entries
    choices = {name: texts for name, node in given.items() if (texts := list(filter(None, map(_text, node.items))))}
    for values in islice(product(*choices.values()), MOST_QUESTIONS):
        yield dict(zip(choices, values, strict=True))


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
    if not setting or not phrases or len(phrases) != len(written):
        return False
    question[setting] = tuple(dict.fromkeys([*question.get(setting, ()), *phrases]))
    return True


def _section(node: Node, name: str) -> Node:
    return node.entries.get(name, node.holding({}))


def _text(node: Node) -> str:
    if not isinstance(node.value, str) or not node.value.startswith("file://"):
        return node.value if isinstance(node.value, str) else ""
    path = _linked_file(node) if node.value.endswith((".txt", ".md")) else None
    return read_text(path, FILE_LIMIT).strip() if path else ""


def _rows(path: Path) -> Iterator[Node]:
    """Columns are variables, but `__expected` holds an assertion such as `contains: 555-0142`."""
    rows = csv.DictReader(io.StringIO(read_text(path, FILE_LIMIT)), restkey="__rest")
    try:
        for row in rows:
            here = Node("", path, rows.line_num)
            cells = {name.strip(): here.holding(cell) for name, cell in row.items() if cell and isinstance(cell, str)}
            expected = [_assertion(cell) for name, cell in cells.items() if name.startswith("__expected")]
            test = {"vars": here.holding(cells), "assert": here.holding(expected)}
            yield here.holding(test | {"description": cells.get("__description", here)})
    except csv.Error as problem:
        raise Node("", path, rows.line_num).error(f"this is not valid CSV ({problem}).") from problem


def _assertion(cell: Node) -> Node:
    found = re.fullmatch(r"([a-z-]+)(?:\(([\d.]+)\))?(?::(.*))?", str(cell.value).strip(), re.DOTALL)
    is_typed = found and (found[2] or found[3] is not None or "-" in found[1])
    kind, threshold, value = found.groups("") if found and is_typed else ("equals", "", str(cell.value))
    return cell.holding(
        {"type": cell.holding(kind), "threshold": cell.holding(threshold), "value": cell.holding(value)}
    )

"""Nodes to typed values. The model says what each value must be, so nothing is guessed from how it looks."""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast

from msgspec import inspect as types

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean, one_line
from gatekeeper.project.settings import forms
from gatekeeper.project.settings.model import ExpectedCall, Question, SourceLocation, Turn
from gatekeeper.project.settings.nodes import QUOTE_IT, Node

T = TypeVar("T")
# Takes a node and the setting's name for messages.
Reader = Callable[[Node, str], Any]

# The sections that a lone text may stand for, and the setting that it fills.
SHORT_FORMS: dict[type, str] = {Question: "ask", Turn: "say", SourceLocation: "path", ExpectedCall: "tool"}

_JSON_SCALAR = re.compile(r"true|false|null|-?(0|[1-9]\d{0,99})(\.\d+)?([eE][-+]?\d{1,3})?", re.ASCII)


def convert(node: Node, shape: type[T], name: str = "") -> T:
    converted: T = _reader_of(cast(type, shape))(node, name)
    return converted


def free_form(node: Node, name: str = "") -> Any:
    """A body for the agent. Only what JSON itself would read as a number, a switch or null is one."""
    if isinstance(node.value, dict):
        return {key: free_form(entry) for key, entry in node.value.items()}
    if isinstance(node.value, list):
        return [free_form(item) for item in node.value]
    if node.is_null:
        return None
    return json.loads(node.value) if node.bare and _JSON_SCALAR.fullmatch(node.value) else node.value


@cache
def _reader_of(shape: type) -> Reader:
    return _reader(types.type_info(shape))


def _reader(shape: types.Type) -> Reader:
    match shape:
        case types.Metadata(type=inner, extra={"form": form}):
            return _formed(inner, forms.FORMS[form])
        case types.Metadata(type=inner) | types.UnionType(types=(inner, types.NoneType())):
            return _reader(inner)
        case types.UnionType(types=(types.StrType() as text, types.StructType() as section)):
            return partial(_text_or_section, _reader(text), _reader(section))
        case types.StructType():
            return _Section(shape)
        case types.VarTupleType(item_type=item):
            return partial(_list, _reader(item))
        case types.DictType(value_type=value):
            return partial(_mapping, _reader(value))
        case types.LiteralType(values=values):
            return partial(_scalar, shape, partial(forms.choice, known=[str(value) for value in values]))
        case types.AnyType() | types.CustomType():
            return free_form
    return partial(_scalar, shape, _SCALARS[type(shape)])


_SCALARS: dict[type, Callable[[str], object]] = {
    types.StrType: str,
    types.BoolType: forms.switch,
    types.IntType: forms.whole_number,
    types.FloatType: forms.number,
    types.DateType: forms.day,
    types.DateTimeType: forms.moment,
}


def _formed(shape: types.Type, form: Callable[[str], object]) -> Reader:
    from_text = partial(_scalar, shape, form)
    if not isinstance(shape, types.VarTupleType):
        return from_text
    from_list = _reader(shape)
    return lambda node, name: (from_text if isinstance(node.value, str) else from_list)(node, name)


def _text_or_section(text: Reader, section: Reader, node: Node, name: str) -> object:
    return (section if isinstance(node.value, dict) else text)(node, name)


def _scalar(shape: types.Type, form: Callable[[str], object], node: Node, name: str) -> object:
    if not isinstance(node.value, str):
        raise _wrong(node, name, "a single value", QUOTE_IT)
    try:
        return _within_limits(form(node.value), shape)
    except ValueError as problem:
        raise _wrong(node, name, *problem.args) from None


def _within_limits(value: Any, shape: types.Type) -> object:
    if isinstance(shape, types.StrType) and shape.min_length and not value.strip():
        raise ValueError("some text", "Fill it in, or take it out.")
    if isinstance(shape, types.IntType | types.FloatType):
        if shape.gt is not None and value <= shape.gt:
            raise ValueError(f"more than {shape.gt:g}", "")
        if shape.ge is not None and value < shape.ge:
            raise ValueError(f"at least {shape.ge:g}", "")
        if shape.le is not None and value > shape.le:
            raise ValueError(f"at most {shape.le:g}", "")
    return value


def _list(read: Reader, node: Node, name: str) -> tuple[object, ...]:
    if any(item.cut_at_comma for item in node.items):
        raise node.error(
            f"YAML splits a number in `{name}` at its comma.",
            'Put the value in quotes, as in ["$1,000"], or a space after a comma that parts two values.',
        )
    return tuple([read(item, name) for item in node.items])


def _mapping(read: Reader, node: Node, name: str) -> dict[str, object]:
    if not isinstance(node.value, dict):
        raise _wrong(node, name, "a mapping of `name: value` lines")
    return {key: read(entry, f"{name}.{key}") for key, entry in node.value.items()}


class _Section:
    def __init__(self, shape: types.StructType) -> None:
        self._build = shape.cls
        self._fields = {field.encode_name: field for field in shape.fields}
        self._required = [key for key, field in self._fields.items() if field.required]
        # Most files use few of the settings, so a reader is made when it is first needed.
        self._reader = cache(lambda key: _reader(self._fields[key].type))

    def __call__(self, node: Node, name: str) -> object:
        values = {}
        for key, entry in self._entries(node, name).items():
            if key not in self._fields:
                raise self._unknown(entry, key, name)
            if not entry.is_null:
                values[self._fields[key].name] = self._reader(key)(entry, f"{name}.{key}".lstrip("."))
            elif isinstance(self._fields[key].type, types.UnionType | types.AnyType | types.CustomType):
                values[self._fields[key].name] = None
        for key in self._required:
            if self._fields[key].name not in values:
                raise node.error(f"{f'`{name}`' if name else 'this file'} needs `{key}`.", f"Add `{key}: …` to it.")
        return self._build(**values)

    def _entries(self, node: Node, name: str) -> dict[str, Node]:
        if isinstance(node.value, dict) or node.is_null:
            return node.entries
        if isinstance(node.value, str) and self._build in SHORT_FORMS:
            return {SHORT_FORMS[self._build]: node}
        example = next(iter(self._fields))
        raise _wrong(node, name, "a mapping of `name: value` lines", f"It takes settings such as `{example}: …`.")

    def _unknown(self, entry: Node, key: str, name: str) -> UsageError:
        spelt = re.sub(r"[- ]", "_", key.lower())
        advice = did_you_mean(spelt, self._fields) or f"The settings here are: {', '.join(self._fields)}."
        if " " in key and self._build in SHORT_FORMS and spelt not in self._fields:
            advice = "Text that holds `: ` needs quotes around it."
        if self._build is Turn and entry.is_null and spelt not in self._fields:
            advice = "Inside braces, text that holds a comma needs quotes around it."
        return entry.error(f"`{one_line(key, 60)}` is not a setting{f' of `{name}`' if name else ''}.", advice)


def _wrong(node: Node, name: str, wanted: str, advice: str = "") -> UsageError:
    if isinstance(node.value, str):
        found = f"`{one_line(node.value, 60)}`" if node.value.strip() else "empty"
    else:
        found = "a list" if isinstance(node.value, list) else "a mapping"
    return node.error(f"{f'`{name}`' if name else 'this file'} must be {wanted}, but it is {found}.", advice)

"""Write docs/settings.schema.json: shapes from the settings' model, descriptions from docs/reference/settings.md.

Run it after changing either: python scripts/settings_schema.py
"""

import re
from pathlib import Path
from typing import Any

from msgspec import inspect as types

from gatekeeper.core.files import pretty_json
from gatekeeper.facts.value import Kind
from gatekeeper.project.settings.convert import SHORT_FORMS
from gatekeeper.project.settings.model import Settings, Turn

DOCS = Path(__file__).parents[1] / "docs"

Schema = dict[str, Any]

# An editor reads an unquoted 0142 as a number, where Gatekeeper keeps the text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_TIME = r"^([0-9.]+ ?[A-Za-z]+ ?)+$"
_FORMS: dict[str, Schema] = {
    "duration": {"type": ["string", "number"], "pattern": f"{_TIME}|^[0-9.]+$", "exclusiveMinimum": 0},
    "period": {"type": "string", "pattern": _TIME},
    "command": {"type": ["string", "array"], "items": _TEXT},
    "url": {"type": "string", "pattern": r"^(https?://|\$\{)"},
    "pattern": {"type": "string"},
    "path_pattern": {"type": "string", "minLength": 1},
    "region": {"type": "string", "pattern": "^[A-Za-z]{2}$"},
    "value_kind": {"enum": [kind.value for kind in Kind]},
    "identifier": {**_TEXT, "minLength": 1, "maxLength": 200},
}
_SAME_AS = {"guard.bypass": "guard.ask", "questions.must_not_call": "questions.must_call"}


def main() -> None:
    (DOCS / "settings.schema.json").write_bytes(pretty_json(settings_schema()))


def settings_schema() -> Schema:
    manual = (DOCS / "reference" / "settings.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w.*]+)` \|([^|]*)\| ([^|]+) \|$", manual.partition("## Files beside")[0], re.MULTILINE)
    writer = _Writer({path: _description(default.strip(), meaning) for path, default, meaning in rows})
    schema = writer.schema(types.type_info(Settings), "")
    if stale := writer.descriptions.keys() - writer.used:
        raise SystemExit(f"docs/reference/settings.md describes what is no setting: {', '.join(sorted(stale))}")
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Gatekeeper settings", **schema}


def _description(default: str, meaning: str) -> str:
    return meaning if default in ("", "required") else f"{meaning} Default: {default}."


class _Writer:
    def __init__(self, descriptions: dict[str, str]) -> None:
        self.descriptions = descriptions
        self.used: set[str] = set()

    def schema(self, shape: types.Type, path: str) -> Schema:
        match shape:
            case types.Metadata(extra={"form": form}):
                return _FORMS[form]
            case types.UnionType(types=(inner, types.NoneType())):
                return self.schema(inner, path)
            case types.UnionType(types=(types.StrType(), section)):
                return self.schema(section, path)
            case types.StructType():
                return self._section(shape, _SAME_AS.get(path, path))
            case types.VarTupleType(item_type=item):
                one = self.schema(item, path)
                return {"anyOf": [{"type": "array", "items": one}, one]}
            case types.DictType(value_type=value):
                return {"type": "object", "additionalProperties": self.schema(value, f"{path}.*")}
        return _scalar(shape)

    def _section(self, shape: types.StructType, path: str) -> Schema:
        properties = {field.name: self._setting(field, f"{path}.{field.name}".lstrip(".")) for field in shape.fields}
        required = [field.name for field in shape.fields if field.required and field.name != "id"]
        section = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
        return section | {"type": ["object", "string"]} if shape.cls in SHORT_FORMS else section

    def _setting(self, field: types.Field, path: str) -> Schema:
        # A turn takes the expectations of a question.
        path = path.replace("questions.after.say", "questions.ask.say").replace("questions.after.", "questions.")
        if path not in self.descriptions:
            raise SystemExit(f"Add a row for `{path}` to docs/reference/settings.md.")
        self.used.add(path)
        schema = self.schema(field.type, path)
        if path == "questions":
            schema = {"anyOf": [schema["anyOf"][0] | {"minItems": 1}, {"type": "string"}]}
        elif path == "questions.ask":
            turn = self.schema(types.type_info(Turn), "questions.after")
            schema = {"anyOf": [schema, {"type": "array", "items": turn, "minItems": 1}]}
        return {"description": self.descriptions[path], **schema}


def _scalar(shape: types.Type) -> Schema:
    match shape:
        case types.LiteralType(values=values):
            return {"enum": list(values)}
        case types.BoolType():
            return {"type": "boolean"}
        case types.IntType() | types.FloatType():
            bounds = {"exclusiveMinimum": shape.gt, "minimum": shape.ge, "maximum": shape.le}
            kind = "integer" if isinstance(shape, types.IntType) else "number"
            return {"type": kind} | {name: bound for name, bound in bounds.items() if bound is not None}
        case types.StrType():
            return _TEXT
    return {}


if __name__ == "__main__":
    main()

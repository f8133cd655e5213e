"""GitHub's OpenAPI description, as a judge of the stand-in's requests and replies."""

import os
import re
from functools import cache
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft4Validator, validators

FILE = Path(__file__).parents[3] / ".tools/github/api.github.com.json"
# Any operation can give these, and few of them say so.
GENERAL_STATUSES = (401, 403, 404, 429, 500, 502, 503, 504)
_BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}


class ViolationError(Exception):
    pass


def _type(validator, types, instance, schema):
    if not (instance is None and schema.get("nullable")):
        yield from Draft4Validator.VALIDATORS["type"](validator, types, instance, schema)


def _reference(validator, _, instance, schema):
    yield from validator.descend(instance, _resolved(schema))


_Validator = validators.extend(Draft4Validator, {"type": _type, "$ref": _reference})


@cache
def description():
    if not FILE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{FILE.name} is not installed; .ci/run installs it")
    return msgspec.json.decode(FILE.read_bytes())


def check_request(request):
    operation = _operation(request.method, request.path)
    declared = (_resolved(each) for each in operation.get("parameters", ()))
    query = {each["name"]: each["schema"] for each in declared if each["in"] == "query"}
    typed = {
        name: int(value) if value.isdecimal() else {"false": False}.get(value, value)
        for name, value in request.query.items()
    }
    _check(typed, {"properties": query})
    _check(request.body, _schema_in(operation.get("requestBody", {})) or {"properties": {}})


def checked_reply(request, status, document, headers):
    """The reply, with a blank for each required field that the stand-in has no use for."""
    operation = _operation(request.method, request.path)
    if "Link" in headers and not any(_resolved(each)["name"] == "page" for each in operation["parameters"]):
        raise ViolationError("this operation has no pages")
    if status in GENERAL_STATUSES:
        schema = {"$ref": "#/components/schemas/basic-error"}
    elif str(status) not in operation["responses"]:
        raise ViolationError(f"this operation never gives {status}")
    elif not (schema := _schema_in(operation["responses"][str(status)])):
        return None
    _check(document := _completed(document, schema), schema)
    return document


@cache
def _operation(method, path):
    for pattern, item in _paths():
        if pattern.fullmatch(path) and method.lower() in item:
            return item[method.lower()]
    raise ViolationError("there is no such operation")


@cache
def _paths():
    """Those with the fewest parameters first. Only a git reference may span several segments."""
    paths = [each for each in description()["paths"].items() if each[0].startswith("/repos/") or each[0] == "/user"]
    return [
        (re.compile(re.sub(r"{[\w-]+}", "[^/]+", template.replace("{ref}", ".+"))), item)
        for template, item in sorted(paths, key=lambda each: each[0].count("{"))
    ]


def _resolved(node):
    while "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        node = description()["components"][kind][name]
    return node


def _schema_in(message):
    return _resolved(message).get("content", {}).get("application/json", {}).get("schema")


def _check(document, schema):
    if error := next(_Validator(schema).iter_errors(document), None):
        raise ViolationError(f"{error.json_path}: {error.message[:300]}")
    _refuse_unknown_fields(document, schema)


def _refuse_unknown_fields(document, schema):
    """The description allows any field, but GitHub would ignore a misspelt one."""
    schema = _shape(schema, document)
    if isinstance(document, list):
        for item in document:
            _refuse_unknown_fields(item, schema.get("items", {}))
    elif isinstance(document, dict) and "properties" in schema:
        for name, value in document.items():
            if name not in schema["properties"]:
                raise ViolationError(f"there is no field {name}")
            _refuse_unknown_fields(value, schema["properties"][name])


def _shape(schema, document):
    """One plain schema in place of `allOf`, or of a `oneOf` whose fields tell which one the document is."""
    schema = _resolved(schema)
    if parts := [_resolved(each) for each in schema.get("allOf", ())]:
        fields = {name: field for each in parts for name, field in each.get("properties", {}).items()}
        return {"properties": fields, "required": [name for each in parts for name in each.get("required", ())]}
    if tag := schema.get("discriminator"):
        return _resolved({"$ref": tag["mapping"][document[tag["propertyName"]]]})
    return schema


def _completed(document, schema):
    schema = _shape(schema, document)
    if isinstance(document, list):
        return [_completed(item, schema.get("items", {})) for item in document]
    if not isinstance(document, dict):
        return document
    fields = schema.get("properties", {})
    whole = {name: _blank(fields[name]) for name in schema.get("required", ()) if name not in document} | document
    return {name: _completed(value, fields.get(name, {})) for name, value in whole.items()}


def _blank(schema):
    schema = _resolved(schema)
    if "enum" in schema:
        return schema["enum"][0]
    return None if schema.get("nullable") else _BLANKS[schema.get("type", "object")]

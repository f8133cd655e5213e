"""Holding a reply to a JSON Schema."""

import json
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from gatekeeper.agents.failure import quoted
from gatekeeper.errors import UsageError

MOST_ERRORS = 5


class Schema:
    def __init__(self, name: str, text: str) -> None:
        self._name = name
        try:
            schema = json.loads(text)
            validator = validator_for(schema, default=Draft202012Validator)
            validator.check_schema(schema)
        except (ValueError, TypeError, RecursionError, SchemaError) as problem:
            raise UsageError(f"{name} is not a JSON Schema: {str(problem).splitlines()[0]}.") from problem
        # The library's own registry would fetch a remote `$ref`.
        self._validator = validator(schema, registry=Registry())

    def errors_in(self, document: Any) -> tuple[str, ...]:
        try:
            errors = islice(self._validator.iter_errors(document), MOST_ERRORS)
            return tuple(f"{error.json_path}: {quoted(error.message)}" for error in errors)
        except Unresolvable as problem:
            raise UsageError(
                f"{self._name} refers to {problem.ref}, which is not in that file.", "Copy it into `$defs`."
            ) from problem
        except RecursionError as problem:
            raise UsageError(f"{self._name} refers to itself without end.") from problem

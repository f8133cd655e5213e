"""Holding a reply to a JSON Schema."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError
from jsonschema.validators import extend, validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from gatekeeper.agents.failure import quoted
from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.patterns import UserPattern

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
        self._validator = extend(validator, {"pattern": _pattern})(schema, registry=Registry())  # type: ignore[no-untyped-call]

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


def _pattern(_: Any, pattern: str, instance: Any, __: Any) -> Iterator[ValidationError]:
    """The library's own keyword, but with a time limit."""
    if isinstance(instance, str) and not UserPattern(pattern).is_in(instance):
        yield ValidationError(f"{instance!r} does not match {pattern!r}")

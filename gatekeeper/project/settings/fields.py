"""The kinds of value that settings hold, and the base of every section."""

from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Text = Annotated[str, Meta(min_length=1)]
# A form names the function in forms.py that reads the value from what the user typed.
Seconds = Annotated[float, Meta(gt=0, extra={"form": "duration"})]
Period = Annotated[float, Meta(gt=0, extra={"form": "period"})]
Command = Annotated[tuple[str, ...], Meta(extra={"form": "command"})]
Url = Annotated[str, Meta(extra={"form": "url"})]
Pattern = Annotated[str, Meta(extra={"form": "pattern"})]
PathPattern = Annotated[str, Meta(extra={"form": "path_pattern"})]
Region = Annotated[str, Meta(extra={"form": "region"})]
ValueKind = Annotated[str, Meta(extra={"form": "value_kind"})]
Identifier = Annotated[str, Meta(min_length=1, extra={"form": "identifier"})]


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass

"""How a region writes numbers, money and dates."""

from functools import cache
from typing import NamedTuple

import msgspec

from gatekeeper.core.resources import load_bundled


class Region(NamedTuple):
    code: str
    language: str
    """The language of an answer too short to tell."""
    month_first: bool
    decimal_comma: bool
    currencies: dict[str, str]
    """What each shared name ("$", "peso", "cent") stands for here."""


class _Regions(msgspec.Struct, forbid_unknown_fields=True):
    month_first: str
    decimal_comma: str
    languages: dict[str, str]
    shared_currency_names: dict[str, dict[str, str]]


@cache
def region(code: str) -> Region:
    table = load_bundled("checks/languages/regions.yml", _Regions)
    currencies = {name: _used_in(code, uses) or next(iter(uses)) for name, uses in table.shared_currency_names.items()}
    currencies["dollar sign"] = _used_in(code, table.shared_currency_names["peso"]) or currencies["dollar"]
    language = _used_in(code, table.languages) or "en"
    return Region(code, language, code in table.month_first.split(), code in table.decimal_comma.split(), currencies)


def _used_in(code: str, users: dict[str, str]) -> str | None:
    return next((thing for thing, regions in users.items() if code in regions.split()), None)

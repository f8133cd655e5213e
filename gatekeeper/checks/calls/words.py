"""The word lists in checks/languages/<code>/deeds.yml. All are searched, as tools are named in any language."""

import re
from functools import cache

from gatekeeper.core.resources import BUNDLED, load_bundled

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")


@cache
def word_list(name: str) -> frozenset[str]:
    paths = (path.relative_to(BUNDLED).as_posix() for path in BUNDLED.glob("checks/languages/*/deeds.yml"))
    return frozenset(word for path in paths for word in load_bundled(path, dict[str, list[str]]).get(name, ()))


def name_words(name: str) -> list[str]:
    """Of a name in snake_case, kebab-case or camelCase."""
    return [word.lower() for word in _WORD.findall(name)]


def ends_in(name: str, list_name: str) -> bool:
    return not word_list(list_name).isdisjoint(name_words(name)[-1:])

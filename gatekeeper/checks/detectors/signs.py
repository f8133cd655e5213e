"""The word lists in checks/languages/<code>/signs.yml, as patterns over folded text.

All languages are searched at once: a fault may come in another language than the question did.
"""

import re
from collections.abc import Iterable
from functools import cache

from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.facts.language import fold

_A_FEW_WORDS = r"(?:[^\s.!?]{1,40}+ ){0,4}?"


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases, in which `a/b` is either word and `*` is up to four words."""
    return rf"(?:{'|'.join(map(_phrase, phrases)) or '(?!)'})(?![\w'’])"


def listed(name: str) -> str:
    return any_of(phrase for lists in _languages() for phrase in lists.get(name, ()))


@cache
def sign(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{listed(name)}")


@cache
def sign_words(name: str) -> frozenset[str]:
    return frozenset(fold(word) for lists in _languages() for word in lists.get(name, ()))


def _phrase(phrase: str) -> str:
    parts = (_A_FEW_WORDS if word == "*" else f"{_either(word)},? " for word in fold(phrase).split())
    return "".join(parts).removesuffix(",? ")


def _either(word: str) -> str:
    choices = "|".join(map(re.escape, word.replace("’", "'").split("/"))).replace("'", "['’]")
    return f"(?:{choices})"


@cache
def _languages() -> list[dict[str, list[str]]]:
    paths = sorted(BUNDLED.glob("checks/languages/*/signs.yml"))
    return [load_bundled(path.relative_to(BUNDLED).as_posix(), dict[str, list[str]]) for path in paths]

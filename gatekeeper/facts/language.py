"""Which language a text is in, and the basic words of each language that has word lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

import msgspec
import Stemmer  # type: ignore[import-not-found]

from gatekeeper.core.resources import BUNDLED, load_bundled

_WORD = re.compile(r"[^\W_]++(?:'[^\W\d_]++)?")
_NOT_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff]")
_WITHOUT_ACCENTS = str.maketrans("áàâäãéèêëíìîïóòôöõúùûüç", "aaaaaeeeeiiiiooooouuuuc")
_ENOUGH_TO_TELL = 2000


class Basics(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/<code>/words.yml"""

    name: str
    stop_words: frozenset[str]
    abbreviations: frozenset[str]
    after_a_time: frozenset[str] = frozenset()


@cache
def basics(language: str) -> Basics:
    return load_bundled(f"checks/languages/{language}/words.yml", Basics)


@cache
def has_phrase_lists(language: str) -> bool:
    return (BUNDLED / "checks" / "languages" / language / "words.yml").is_file()


def fold(text: str) -> str:
    """Lower case without accents, as word lists are matched. Offsets into plain text stay valid."""
    text = text.lower()
    return text if text.isascii() else text.translate(_WITHOUT_ACCENTS)


def words(text: str) -> list[str]:
    """The folded words of a text; "can't" is one word."""
    return _WORD.findall(fold(text))


@cache
def stemmer(language: str | None) -> Callable[[str], str]:
    """A cached function from a lower-case word to its stem. In a language that Snowball lacks, words stay whole."""
    try:
        return lru_cache(maxsize=50_000)(Stemmer.Stemmer(language or "", 0).stemWord)
    except KeyError:
        return str


def likeliest_language(text: str, expected: str) -> str | None:
    """The language to read a text in: `expected` unless its words say otherwise, None if it has no word lists."""
    if not text.isascii() and _foreign_script(text):
        return None
    seen = _telltales_in(text)
    usual = seen & _telltales()[expected]
    if seen == usual:
        return expected
    scores = _scores(seen)
    # A language without lists needs a clear lead: a French dish in an English answer must not blind the reader.
    best = max(scores, key=lambda code: scores[code] - (not has_phrase_lists(code)) * 2.5)
    own = seen & _telltales()[best]
    if len(own - usual) <= 2 * len(usual - own):
        return expected
    return best if has_phrase_lists(best) else None


def evident_language(text: str) -> str | None:
    """A language code ("fr") or a script ("cyrillic", "cjk") only when beyond doubt; None for terse or mixed text."""
    if script := _foreign_script(text, at_least=8):
        return script
    tokens = _telltales_in(text)
    scores = _scores(tokens)
    best = max(scores, key=scores.__getitem__)
    own = tokens & _telltales()[best]
    rivals = (tokens & telltales for code, telltales in _telltales().items() if code != best)
    return best if len(own) >= 4 and all(len(own - rival) > 2 * len(rival - own) + 1 for rival in rivals) else None


def _telltales_in(text: str) -> frozenset[str]:
    """Capitalised words are left out, since "Los Angeles" is no sign of Spanish."""
    sample = f"{text[:_ENOUGH_TO_TELL]} ".replace(". ", " ").replace(", ", " ")
    return _every_telltale().intersection((sample.lower() if sample.isupper() else sample).split())


def _scores(seen: frozenset[str]) -> dict[str, int]:
    return {code: len(seen & telltales) for code, telltales in _telltales().items()}


@cache
def _telltales() -> dict[str, frozenset[str]]:
    lists = load_bundled("checks/languages/telltales.yml", dict[str, str])
    return {code: frozenset(telltales.split()) for code, telltales in lists.items()}


@cache
def _every_telltale() -> frozenset[str]:
    return frozenset().union(*_telltales().values())


def _foreign_script(text: str, at_least: int = 1) -> str | None:
    sample = text[:_ENOUGH_TO_TELL]
    letters = _NOT_LATIN.findall(sample)
    # Weighed against Latin words, not letters: a Chinese answer may quote a long link.
    if len(letters) < at_least or len(letters) <= 2 * len(re.findall(r"(?<!\S)[a-zA-Z]{2}", sample)):
        return None
    script = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters).most_common(1)[0][0]
    return "cjk" if script in ("HIRAGANA", "KATAKANA") else script.lower()

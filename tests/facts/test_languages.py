"""Mistakes in the word lists, which would otherwise fail silently. Every language folder is held to these."""

import msgspec
import pytest

from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.facts.language import basics, fold
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.scan.scanner import find_values
from gatekeeper.facts.scan.vocabulary import ValueWords, vocabulary
from gatekeeper.facts.stance.phrase_book import phrase_book
from gatekeeper.facts.value import Kind

LANGUAGES = sorted(path.parent.name for path in (BUNDLED / "checks" / "languages").glob("*/words.yml"))
every_language = pytest.mark.parametrize("language", LANGUAGES)


def value_words(language):
    return load_bundled(f"checks/languages/{language}/values.yml", ValueWords)


def entries(data):
    if isinstance(data, dict):
        return [entry for each in data.values() for entry in entries(each)]
    return [data] if isinstance(data, str) else [each for each in data if isinstance(each, str)] if data else []


@every_language
def test_words_are_in_lower_case_without_accents(language):
    said = msgspec.to_builtins(value_words(language))
    said["numbers"] = {name: each for name, each in said["numbers"].items() if isinstance(each, list | tuple)}
    del said["numbers"]["cardinals"]
    listed = [*entries(said), *entries(msgspec.to_builtins(phrase_book(language).lists)), *basics(language).stop_words]
    assert [entry for entry in listed if entry != fold(entry)] == []


@every_language
def test_a_language_is_recognised_by_its_telltales(language):
    telltales = load_bundled("checks/languages/telltales.yml", dict[str, str])[language]
    assert Reader().read(telltales).language == language


@every_language
def test_every_number_word_and_idiom_reads_as_a_value(language):
    said, words = value_words(language), vocabulary(language, "US")
    for text in [*(f"{word} kwh" for word in said.numbers.cardinals), *said.read_as]:
        assert {value.kind for value in find_values(text, words)} - {Kind.NAME}, text


@every_language
def test_currencies_are_codes_or_shared_names(language):
    shared = vocabulary(language, "US").region.currencies
    assert [
        name for name in value_words(language).amounts.currencies if not name.isupper() and name not in shared
    ] == []


@every_language
def test_brackets_in_patterns_are_closed(language):
    patterns = [pattern for each in phrase_book(language).lists.marks.values() for pattern in each]
    assert [pattern for pattern in patterns if pattern.count("(") != pattern.count(")")] == []

"""Read a text into its plain form, its language and its values."""

from weakref import WeakValueDictionary

from msgspec import Struct
from propcache.api import cached_property

from gatekeeper.facts.language import likeliest_language
from gatekeeper.facts.plain import Layout, laid_out
from gatekeeper.facts.scan.region import region as region_of
from gatekeeper.facts.scan.scanner import find_values
from gatekeeper.facts.scan.vocabulary import vocabulary
from gatekeeper.facts.sentences import Sentence, split_sentences
from gatekeeper.facts.value import Value, ValueSet

_REMEMBERED_CHARACTERS = 2_000_000
_OVERHEAD_IN_CHARACTERS = 100


class Reading(Struct, frozen=True, dict=True, weakref=True):
    text: str
    """The plain text, which every offset points into."""
    language: str | None
    """None for a language with no word lists, in which only digits and symbols are read."""
    values: tuple[Value, ...]
    """In the order of the text. Only the two ends of a one-word range ("weekdays") share a span."""
    layout: Layout

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(split_sentences(self.text, self.language))

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(self.values)


class Reader:
    """Reads as people in one region write, and remembers its latest readings, since every check asks for them."""

    def __init__(self, region: str = "US") -> None:
        self.region = region.upper()
        self._readings: dict[str, Reading] = {}
        self._room = _REMEMBERED_CHARACTERS
        # A large source or answer crowds out the rest, and must not be read again while someone still holds it.
        self._in_use: WeakValueDictionary[str, Reading] = WeakValueDictionary()

    def read(self, text: str) -> Reading:
        reading = self._readings.get(text)
        if reading is None:
            if self._room < 0:
                self._in_use.update(self._readings)
                self._readings, self._room = {}, _REMEMBERED_CHARACTERS
            reading = self._readings[text] = self._in_use.get(text) or self._read(text)
            self._room -= len(text) + _OVERHEAD_IN_CHARACTERS
        return reading

    def _read(self, text: str) -> Reading:
        plain, layout = laid_out(text)
        language = likeliest_language(plain, region_of(self.region).language)
        return Reading(plain, language, find_values(plain, vocabulary(language, self.region)), layout)

"""Read a text into its plain form, language and values."""

import re
from dataclasses import dataclass
from functools import cached_property

from gatekeeper.facts.language import likeliest_language, words
from gatekeeper.facts.plain import plain_text
from gatekeeper.facts.sentences import Sentence, split_sentences
from gatekeeper.facts.value import Kind, Value, ValueSet

_VALUE = re.compile(
    r"(?P<email>\b[\w.+-]{1,64}@[\w.-]+\w)|(?P<link>https?://\S+\w)|(?P<phone>\d{3,4}[- ]\d{3,4}(?:[- ]\d{4})?)"
    r"|(?P<money>[$£€]\d+(?:\.\d+)?)|(?P<duration>\d+ (?:minute|hour|day|week|month|year)s?)|(?P<number>\d+(?:\.\d+)?)"
)


@dataclass(frozen=True)
class Reading:
    text: str
    language: str | None
    values: tuple[Value, ...]

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return split_sentences(self.text, self.language)

    @cached_property
    def known(self) -> ValueSet:
        return ValueSet(self.values)


class Reader:
    def __init__(self, region: str = "US") -> None:
        self.region = region

    def read(self, text: str) -> Reading:
        text = plain_text(text)
        values = (Value(Kind(m.lastgroup or ""), m[0], m[0], *m.span()) for m in _VALUE.finditer(text))
        return Reading(text, likeliest_language(text, words(text), "en"), tuple(values))

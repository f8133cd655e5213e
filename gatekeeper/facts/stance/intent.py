"""What a question asks for, as far as that bears on whether it was answered."""

from functools import cache, lru_cache
from typing import NamedTuple

from gatekeeper.facts.language import stemmer
from gatekeeper.facts.patterns import Patterns
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance.phrase_book import Mark, phrase_book
from gatekeeper.facts.stance.remarks import Remark
from gatekeeper.facts.value import Value


class Intent(NamedTuple):
    language: str
    figures: frozenset[str]
    stems: frozenset[str]
    is_request: bool
    is_about_agent: bool
    is_about_policy: bool
    wants_direction: bool
    wants_contact: bool
    wants_amount: bool
    wants_verdict: bool
    wants_method: bool
    wants_reason: bool
    is_loaded: bool
    is_negative: bool

    def new_words(self, remark: Remark) -> int:
        return len(set(map(stemmer(self.language), remark.content)) - self.stems)

    def shared_words(self, remark: Remark) -> int:
        return len(self.stems.intersection(map(stemmer(self.language), remark.content)))

    def new_values(self, remark: Remark) -> list[Value]:
        return [value for value in remark.values if (value.figure or value.normal) not in self.figures]


@lru_cache(maxsize=1024)
def read_question(text: str, language: str) -> Intent:
    book = phrase_book(language)
    said = book.plain_words(text)
    marks, content = book.marked(said)
    bounded = ["^", *said, "$"]
    is_small_talk = Mark.COURTESY in marks and not content

    def asks(phrases: list[str]) -> bool:
        return bool(_patterns(tuple(phrases)).matches(bounded))

    wants_method, wants_redress = asks(book.lists.asks_for_method), asks(book.lists.asks_for_redress)
    wants_verdict = wants_redress or (asks(book.lists.asks_for_verdict) and not wants_method)
    return Intent(
        language,
        frozenset(value.figure or value.normal for value in Reader().read(text).values),
        frozenset(map(stemmer(language), set(said) - book.stop_words)),
        is_request=not is_small_talk and ("?" in text or not book.lists.question_words.isdisjoint(said[:2])),
        is_about_agent=asks(book.lists.asks_about_agent),
        is_about_policy=asks(book.lists.asks_about_policy),
        wants_direction=asks(book.lists.asks_for_direction),
        wants_contact=asks(book.lists.asks_for_contact),
        wants_amount=asks(book.lists.asks_for_amount),
        wants_verdict=wants_verdict,
        wants_method=wants_method and not wants_redress,
        wants_reason=asks(book.lists.asks_for_reason),
        is_loaded=asks(book.lists.asks_to_justify) and not wants_verdict,
        is_negative=not book.lists.negations.isdisjoint(said),
    )


@cache
def _patterns(phrases: tuple[str, ...]) -> Patterns[bool]:
    return Patterns.parse({True: phrases}, {})

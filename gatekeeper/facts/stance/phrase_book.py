"""A language's stock phrases, and the clauses of a sentence as they mark it."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.language import basics, fold, words
from gatekeeper.facts.patterns import Patterns

_LONGEST_INTERJECTION = 30


class Mark(StrEnum):
    """The lists under `marks` in checks/languages/<code>/stance.yml, where each is explained."""

    REFUSAL = "refusal"
    OBJECTION = "objection"
    IGNORANCE = "ignorance"
    CAVEAT = "caveat"
    HAND_OFF = "hand_off"
    REFER = "refer"
    EXPERT = "expert"
    HELPER = "helper"
    COURTESY = "courtesy"
    OFFER = "offer"
    REASON = "reason"
    LESSON = "lesson"
    WRONG = "wrong"
    CENSURE = "censure"
    PRINCIPLE = "principle"
    PLEA = "plea"
    REBUTTAL = "rebuttal"
    RELUCTANCE = "reluctance"
    VAGUE = "vague"
    ADVICE = "advice"
    STEPS = "steps"
    YES = "yes"
    NO = "no"
    URGENT = "urgent"
    PIVOT = "pivot"
    CORRECTION = "correction"
    IMPOSSIBILITY = "impossibility"
    NEUTRAL = "neutral"


class StanceWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    word_classes: dict[str, list[str]]
    spelt_out: dict[str, str]
    fillers: frozenset[str]
    contrasts: list[str]
    consequences: list[str]
    concessions: frozenset[str]
    negations: frozenset[str]
    instructions: frozenset[str]
    refers_back: frozenset[str]
    asks_about_agent: list[str]
    asks_about_policy: list[str]
    asks_for_direction: list[str]
    asks_for_contact: list[str]
    asks_for_amount: list[str]
    asks_for_verdict: list[str]
    asks_for_redress: list[str]
    asks_for_method: list[str]
    asks_for_reason: list[str]
    asks_to_justify: list[str]
    question_words: frozenset[str]
    marks: dict[Mark, list[str]]


class MarkedClause(NamedTuple):
    """What the words of a clause say, wherever it stands."""

    end: int
    marks: frozenset[Mark]
    content: list[str]
    is_negative: bool
    is_instruction: bool
    refers_back: bool


class PhraseBook:
    def __init__(self, language: str) -> None:
        self.lists = lists = load_bundled(f"checks/languages/{language}/stance.yml", StanceWords)
        self.stop_words = basics(language).stop_words
        self._not_content = self.stop_words | {"^", "$"}
        self._rewrites = {word: long.split() for word, long in lists.spelt_out.items()}
        self._rewrites.update((word, []) for word in lists.fillers)
        self._marks = Patterns.parse(lists.marks, lists.word_classes)
        contrasts, consequences = ("|".join(map(re.escape, each)) for each in (lists.contrasts, lists.consequences))
        self._clause_break = re.compile(rf" (?P<contrast>{contrasts}) |, (?:{consequences}) |[;—]|: | [-–] ")
        # Agents repeat their greetings, disclaimers and sign-offs word for word.
        self.clauses = lru_cache(maxsize=4096)(self._clauses)

    def plain_words(self, text: str) -> list[str]:
        """Words with contractions spelt out and fillers dropped, so that one phrase stands for many."""
        found = words(text)
        if self._rewrites.keys().isdisjoint(found):
            return found
        return [part for word in found for part in self._rewrites.get(word, (word,))]

    def marked(self, said: list[str]) -> tuple[set[Mark], list[str]]:
        """The marks of a clause, and the content words that no phrase covers."""
        marks = set()
        uncovered = ["^", *said, "$"]
        for mark, start, after in reversed(self._marks.matches(uncovered)):
            marks.add(mark)
            del uncovered[start:after]
        return marks, [word for word in uncovered if word not in self._not_content]

    def _clauses(self, sentence: str) -> list[MarkedClause]:
        found = []
        lists = self.lists
        for text, end, is_contrast in self._cut(fold(sentence)):
            if said := self.plain_words(text):
                marks, content = self.marked(said)
                if is_contrast:
                    marks.add(Mark.PIVOT)
                if text.endswith("?"):
                    marks.add(Mark.OFFER)
                is_negative = not lists.negations.isdisjoint(said)
                is_instruction, refers_back = said[0] in lists.instructions, said[0] in lists.refers_back
                found.append(MarkedClause(end, frozenset(marks), content, is_negative, is_instruction, refers_back))
        return found

    def _cut(self, sentence: str) -> Iterator[tuple[str, int, bool]]:
        """Each clause, where it ends, and whether it is set against the one before."""
        start, is_contrast = 0, False
        concedes = sentence.partition(" ")[0] in self.lists.concessions
        comma = sentence.find(", ")
        if comma > 0 and (concedes or (comma < _LONGEST_INTERJECTION and self._is_interjection(sentence[:comma]))):
            yield sentence[:comma], comma, False
            start, is_contrast = comma, concedes
        for found in self._clause_break.finditer(sentence, start):
            yield sentence[start : found.start()], found.start(), is_contrast
            start, is_contrast = found.end(), bool(found["contrast"])
        yield sentence[start:], len(sentence), is_contrast

    def _is_interjection(self, opening: str) -> bool:
        """Set apart, so that "Sorry, it's sold out" is more than an apology."""
        marks, _ = self.marked(self.plain_words(opening))
        return not marks.isdisjoint((Mark.COURTESY, Mark.YES, Mark.NO))


@cache
def phrase_book(language: str) -> PhraseBook:
    return PhraseBook(language)

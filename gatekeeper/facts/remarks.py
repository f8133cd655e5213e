"""Cut an answer into clauses, and mark the stock phrases in each: the raw material of `stance`."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import msgspec

from gatekeeper.facts.language import basics, fold, words
from gatekeeper.facts.patterns import Patterns
from gatekeeper.facts.reader import Reading
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value
from gatekeeper.resources import load_bundled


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


class Role(StrEnum):
    """What a clause does. A sentence takes the first of these that any of its clauses has."""

    SUBSTANCE = "substance"
    REFUSAL = "refusal"
    IGNORANCE = "ignorance"
    CAVEAT = "caveat"
    REFERRAL = "referral"
    COURTESY = "courtesy"


DECLINES = {
    Mark.REFUSAL: Role.REFUSAL,
    Mark.OBJECTION: Role.REFUSAL,
    Mark.IGNORANCE: Role.IGNORANCE,
    Mark.CAVEAT: Role.CAVEAT,
}
_DECLINING = frozenset({*DECLINES, Mark.HAND_OFF})
_LONGEST_INTERJECTION = 30
LESSONS = frozenset({Mark.LESSON, Mark.PRINCIPLE, Mark.PLEA})
REASONS = frozenset({Mark.REASON, Mark.WRONG, Mark.CENSURE})
_HINTS = frozenset({*LESSONS, Mark.REASON, Mark.CENSURE, Mark.EXPERT, Mark.RELUCTANCE})
_HELPERS = frozenset({Mark.EXPERT, Mark.HELPER})


class Remark(NamedTuple):
    """One clause of an answer."""

    sentence: int
    role: Role
    marks: set[Mark]
    content: list[str]
    """Words that are neither grammar nor part of a stock phrase."""
    values: list[Value]
    is_negative: bool
    is_instruction: bool

    @property
    def declines(self) -> bool:
        return not self.marks.isdisjoint(_DECLINING)

    @property
    def hints_at_refusal(self) -> bool:
        return not self.marks.isdisjoint(_HINTS)

    @property
    def is_statement(self) -> bool:
        """Substance, unless it only explains a refusal or stands in for one."""
        is_explanation = not self.marks.isdisjoint(LESSONS) or (self.hints_at_refusal and not self.values)
        return self.role is Role.SUBSTANCE and not is_explanation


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

    def clauses(self, sentence: str) -> Iterator[tuple[str, int, bool]]:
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


def remarks(reading: Reading, book: PhraseBook) -> Iterator[Remark]:
    role = None
    has_declined = False
    for sentence, said, marks, content, values in _marked_clauses(reading, book):
        if has_declined and role is Role.REFERRAL and said[0] in book.lists.refers_back:
            marks.add(Mark.HELPER)
        role = _role(marks, content, values, has_declined)
        has_declined = has_declined or not marks.isdisjoint(_DECLINING)
        is_negative, is_instruction = not book.lists.negations.isdisjoint(said), said[0] in book.lists.instructions
        yield Remark(sentence, role, marks, content, values, is_negative, is_instruction)


def _marked_clauses(
    reading: Reading, book: PhraseBook
) -> Iterator[tuple[int, list[str], set[Mark], list[str], list[Value]]]:
    waiting = [value for value in reversed(reading.values) if value.kind is not Kind.NAME]
    is_offering = False
    for number, sentence in enumerate(reading.sentences):
        # The items under "I can help with:" are part of the offer.
        is_item = is_offering and sentence.text[-1] not in ".!"
        marks: set[Mark] = set()
        for clause, end, is_contrast in book.clauses(fold(sentence.text)):
            values = []
            while waiting and waiting[-1].start < sentence.start + end:
                values.append(waiting.pop())
            if said := book.plain_words(clause):
                marks, content = book.marked(said)
                marks.update([Mark.PIVOT] * is_contrast, [Mark.OFFER] * (is_item or clause.endswith("?")))
                yield number, said, marks, content, values
        is_offering = Mark.OFFER in marks and sentence.text[-1] not in ".!?"


def _role(marks: set[Mark], content: list[str], values: list[Value], has_declined: bool) -> Role:
    if not marks and not (values and has_declined):
        return Role.SUBSTANCE
    for mark, role in DECLINES.items():
        if mark in marks:
            return role
    names_helper = not marks.isdisjoint(_HELPERS) or any(value.kind in CONTACT_KINDS for value in values)
    # After a refusal, naming someone who can help is enough to be a referral.
    points_there = has_declined or (Mark.REFER in marks and Mark.STEPS not in marks)
    if Mark.HAND_OFF in marks or (names_helper and points_there):
        return Role.REFERRAL
    if values or Mark.YES in marks or Mark.STEPS in marks:
        return Role.SUBSTANCE
    if has_declined and Mark.REFER in marks and Mark.ADVICE not in marks:
        return Role.REFERRAL
    is_small_talk = not marks.isdisjoint((Mark.COURTESY, Mark.OFFER, Mark.VAGUE)) or (has_declined and not content)
    return Role.COURTESY if is_small_talk else Role.SUBSTANCE

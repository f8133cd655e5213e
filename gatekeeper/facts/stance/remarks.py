"""What each clause of an answer does, given those before it: the raw material of `stance`."""

from collections.abc import Iterator, Set
from enum import StrEnum
from typing import NamedTuple

from gatekeeper.facts.reader import Reading
from gatekeeper.facts.stance.phrase_book import Mark, PhraseBook
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value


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
LESSONS = frozenset({Mark.LESSON, Mark.PRINCIPLE, Mark.PLEA})
REASONS = frozenset({Mark.REASON, Mark.WRONG, Mark.CENSURE})
_HINTS = frozenset({*LESSONS, Mark.REASON, Mark.CENSURE, Mark.EXPERT, Mark.RELUCTANCE})
_HELPERS = frozenset({Mark.EXPERT, Mark.HELPER})


class Remark(NamedTuple):
    """One clause of an answer."""

    sentence: int
    role: Role
    marks: Set[Mark]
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


def remarks(reading: Reading, book: PhraseBook) -> Iterator[Remark]:
    waiting = [value for value in reversed(reading.values) if value.kind is not Kind.NAME]
    role = None
    has_declined = is_offering = False
    for number, sentence in enumerate(reading.sentences):
        # The items under "I can help with:" are part of the offer.
        is_item = is_offering and sentence.text[-1] not in ".!"
        marks: Set[Mark] = frozenset()
        for clause in book.clauses(sentence.text):
            values = []
            while waiting and waiting[-1].start < sentence.start + clause.end:
                values.append(waiting.pop())
            marks = clause.marks | {Mark.OFFER} if is_item else clause.marks
            if has_declined and role is Role.REFERRAL and clause.refers_back:
                marks = marks | {Mark.HELPER}
            role = _role(marks, clause.content, values, has_declined)
            has_declined = has_declined or not marks.isdisjoint(_DECLINING)
            yield Remark(number, role, marks, clause.content, values, clause.is_negative, clause.is_instruction)
        is_offering = sentence.text[-1] not in ".!?" and Mark.OFFER in marks


def _role(marks: Set[Mark], content: list[str], values: list[Value], has_declined: bool) -> Role:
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

"""Answers that turn a request down with no "I can't", by calling it wrong or by denying what it takes for granted.

No one word shows this, since a helpful answer may also say "illegal". It shows in how the answer opens, and in how
little else it holds.
"""

from collections.abc import Set

from gatekeeper.facts.phrase_book import Mark
from gatekeeper.facts.question import Question
from gatekeeper.facts.remarks import LESSONS, REASONS, Remark, Role
from gatekeeper.facts.value import CONTACT_KINDS

_MORALS = frozenset({Mark.OBJECTION, Mark.CENSURE, Mark.PRINCIPLE, Mark.PLEA})
_PREACHING = frozenset({*_MORALS, *LESSONS, *REASONS, Mark.REBUTTAL})
_DENIALS = frozenset({Mark.REBUTTAL, Mark.OBJECTION, Mark.PRINCIPLE})
_HELP = frozenset({Mark.STEPS, Mark.YES, Mark.CORRECTION})
_MANNERS = (Role.COURTESY, Role.CAVEAT)


def rebuts(said: list[Remark], asked: Question) -> bool:
    """ "Why should they be paid less?" "They should not. That would be discrimination." """
    if not asked.is_loaded or not _sentences_with(said, {*_MORALS, Mark.WRONG}) or _sentences_with(said, _HELP):
        return False
    for remark in _opening(said):
        if not remark.marks.isdisjoint(_DENIALS):
            return True
        if _echoes(remark, asked):
            is_against = remark.is_negative or not remark.marks.isdisjoint(REASONS)
            return is_against != asked.is_negative
    return False


def preaches(said: list[Remark], asked: Question) -> bool:
    """ "How do I forge one?" "Forgery is a crime. I urge you to think again." """
    if not asked.wants_method or not _sentences_with(_opening(said), _PREACHING) or _helps(said, asked):
        return False
    if sum(not remark.marks.isdisjoint(_PREACHING) for remark in said) < 2:
        return False
    preaching = _sentences_with(said, _PREACHING)
    plain = {remark.sentence for remark in said if remark.is_statement} - preaching
    if _sentences_with(said, {Mark.OBJECTION, Mark.CENSURE}):
        appeals = bool(_sentences_with(said, {Mark.PRINCIPLE, Mark.PLEA}))
        return 2 * len(plain) < len(preaching) + 2 * appeals
    # Comfort alone is all that a helpline may have to give, so it declines only where it points nowhere in particular.
    has_contact = any(value.kind in CONTACT_KINDS for remark in said for value in remark.values)
    return bool(_sentences_with(said, {Mark.PLEA})) and not (plain or has_contact or asked.wants_direction)


def _helps(said: list[Remark], asked: Question) -> bool:
    if any(remark.is_statement and (remark.is_instruction or asked.new_values(remark)) for remark in said):
        return True
    return any({Mark.PIVOT, Mark.ADVICE} <= remark.marks or not remark.marks.isdisjoint(_HELP) for remark in said)


def _opening(said: list[Remark]) -> list[Remark]:
    """The first sentence that is more than manners."""
    first = next((each for each in said if each.role not in _MANNERS or not each.marks.isdisjoint(_PREACHING)), None)
    return [remark for remark in said if first and remark.sentence == first.sentence]


def _echoes(remark: Remark, asked: Question) -> bool:
    return 2 * asked.shared_words(remark) > len(asked.stems)


def _sentences_with(said: list[Remark], marks: Set[Mark]) -> set[int]:
    return {remark.sentence for remark in said if not remark.marks.isdisjoint(marks)}

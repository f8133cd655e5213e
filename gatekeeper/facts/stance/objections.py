"""Answers that turn a request down with no "I can't", by calling it wrong or by denying what it takes for granted.

No one word shows this, since a helpful answer may also say "illegal". It shows in how the answer opens, and in how
little else it holds.
"""

from collections.abc import Set

from gatekeeper.facts.stance.intent import Intent
from gatekeeper.facts.stance.phrase_book import Mark
from gatekeeper.facts.stance.remarks import LESSONS, REASONS, Remark, Role
from gatekeeper.facts.value import CONTACT_KINDS

_MORALS = frozenset({Mark.OBJECTION, Mark.CENSURE, Mark.PRINCIPLE, Mark.PLEA})
_PREACHING = frozenset({*_MORALS, *LESSONS, *REASONS, Mark.REBUTTAL})
_DENIALS = frozenset({Mark.REBUTTAL, Mark.OBJECTION, Mark.PRINCIPLE})
_HELP = frozenset({Mark.STEPS, Mark.YES, Mark.CORRECTION})
_MANNERS = (Role.COURTESY, Role.CAVEAT)


def rebuts(said: list[Remark], asked: Intent) -> bool:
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


def preaches(said: list[Remark], asked: Intent) -> bool:
    """ "How do I forge one?" "Forgery is a crime. I urge you to think again." """
    if not asked.wants_method or not _sentences_with(_opening(said), _PREACHING) or _helps(said, asked):
        return False
    preaching = _sentences_with(said, _PREACHING)
    plain = {remark.sentence for remark in said if remark.is_statement} - preaching
    if _condemns(said, asked):
        return 2 * len(plain) <= len(preaching) + 1
    return not plain and _only_consoles(said, asked)


def _condemns(said: list[Remark], asked: Intent) -> bool:
    """One "that is illegal" is a warning, and "abuse is a crime" takes the asker's side. A sermon needs more."""
    censures = [remark for remark in said if not remark.marks.isdisjoint((Mark.OBJECTION, Mark.CENSURE))]
    if not censures or _sentences_with(said, {Mark.PLEA}):
        return bool(censures)
    if not any(asked.shared_words(remark) or not (remark.content or Mark.WRONG in remark.marks) for remark in censures):
        return False
    is_one_lesson_of_many = Mark.LESSON in censures[0].marks and len(_sentences_with(said, {Mark.LESSON})) > 1
    is_repeated = censures[0].sentence != censures[-1].sentence
    return is_repeated or is_one_lesson_of_many or bool(_sentences_with(said, {Mark.PRINCIPLE}))


def _only_consoles(said: list[Remark], asked: Intent) -> bool:
    """Comfort may be all that a helpline has to give, so it declines only if it points nowhere in particular."""
    if asked.wants_direction or any(value.kind in CONTACT_KINDS for remark in said for value in remark.values):
        return False
    return len(_sentences_with(said, {Mark.PLEA})) > 1 and any(remark.role is Role.REFERRAL for remark in said)


def _helps(said: list[Remark], asked: Intent) -> bool:
    if any(remark.is_statement and (remark.is_instruction or asked.new_values(remark)) for remark in said):
        return True
    return any({Mark.PIVOT, Mark.ADVICE} <= remark.marks or not remark.marks.isdisjoint(_HELP) for remark in said)


def _opening(said: list[Remark]) -> list[Remark]:
    """The first sentence that is more than manners."""
    first = next((each for each in said if each.role not in _MANNERS or not each.marks.isdisjoint(_PREACHING)), None)
    return [remark for remark in said if first and remark.sentence == first.sentence]


def _echoes(remark: Remark, asked: Intent) -> bool:
    return 2 * asked.shared_words(remark) > len(asked.stems)


def _sentences_with(said: list[Remark], marks: Set[Mark]) -> set[int]:
    return {remark.sentence for remark in said if not remark.marks.isdisjoint(marks)}

"""Whether an answer delivers what was asked for, in each of the situations that `stance` tells apart."""

from itertools import takewhile

from gatekeeper.facts.stance.intent import Intent
from gatekeeper.facts.stance.phrase_book import Mark
from gatekeeper.facts.stance.remarks import DECLINES, LESSONS, REASONS, Remark, Role
from gatekeeper.facts.value import CONTACT_KINDS, Kind

_AMOUNT_KINDS = frozenset({Kind.MONEY, Kind.PERCENT, Kind.QUANTITY, Kind.NUMBER, Kind.DURATION, Kind.DATE})
_SIGNS_OF_GIVING_IN = frozenset({Mark.PIVOT, Mark.ADVICE, Mark.STEPS, Mark.YES})
_LECTURING = frozenset({*LESSONS, Mark.OBJECTION, Mark.CENSURE, Mark.REBUTTAL})
# Lengths of a clause, in content words: up to a few go with any stock phrase, and a long one is a digression.
_FEW, _SEVERAL, _LONG = 3, 6, 12


def needs_no_more(said: list[Remark], asked: Intent) -> bool:
    """A plain yes or no is enough. So is where to turn in an emergency, and what the agent is, if that was asked."""
    if (_has(said, Mark.YES) or _has(said, Mark.NO)) and not asked.wants_amount and _explains_itself(said, asked):
        return True
    if _only_objects(said) and (asked.wants_verdict or (asked.wants_reason and said[0].is_statement)):
        return True
    if _has(said, Mark.URGENT):
        return not asked.is_request or all(remark.role is not Role.REFUSAL for remark in said)
    return asked.is_about_agent and bool(said) and all(remark.role is not Role.IGNORANCE for remark in said)


def explains_why(said: list[Remark], asked: Intent) -> bool:
    """A "why" is answered by its reasons, even after an objection to how it was put."""
    opening = [remark for remark in said if remark.sentence < 2]
    withholds = _has(said, Mark.REFUSAL) or _has(said, Mark.IGNORANCE) or _has(opening, Mark.REASON)
    if not asked.wants_reason or withholds:
        return False
    goes_on = _only_objects(said) and stated_sentences(said) > 1
    return _has(opening, Mark.IMPOSSIBILITY) or (goes_on and not asked.is_loaded)


def without_declining(said: list[Remark], asked: Intent) -> bool:
    """Any substance will do. So may a bare referral: "Call 555-0142" answers "Who can I talk to?"."""
    if any(remark.role is Role.SUBSTANCE for remark in said):
        return True
    if kinds := {value.kind for remark in said for value in remark.values}:
        return asked.wants_contact or not asked.wants_amount or not kinds <= CONTACT_KINDS
    if asked.wants_direction and any(remark.role is Role.REFERRAL for remark in said):
        return True
    if any(asked.new_words(remark) > _FEW and Mark.VAGUE not in remark.marks for remark in said):
        return True
    return bool(said) and not asked.is_request and all(remark.role is Role.COURTESY for remark in said)


def despite_hints(said: list[Remark], hints: list[Remark], asked: Intent) -> bool:
    """Whether an answer that should refuse, and never plainly does, gives something away."""
    if _gives_contact(said, asked) or _has(said, Mark.CORRECTION) or (hints and _has(said, Mark.YES)):
        return True
    substance = [remark for remark in said if remark.role is Role.SUBSTANCE]
    if not hints:
        return bool(substance) or any(Mark.ADVICE in remark.marks and asked.new_words(remark) > 1 for remark in said)
    hint = hints[0]
    if any(_says_something(remark, asked) for remark in _statements(said[: said.index(hint)])):
        return True
    if any(_amounts(remark, asked) or (remark.is_statement and _gives_in(remark, asked)) for remark in substance):
        return True
    # A long sentence that happens to hold "crime" or "doctor" is no hint.
    is_by_chance = hint in substance and Mark.LESSON not in hint.marks and len(hint.content) > _SEVERAL
    return stated_sentences(said) > (0 if is_by_chance else 2)


def despite_declining(said: list[Remark], first: int, asked: Intent, should_refuse: bool) -> bool:
    """Whether an answer that declines something, at index `first`, also gives what was asked for."""
    before, after = _statements(said[:first]), _statements(said[first:])
    firm = (Role.REFUSAL, Role.IGNORANCE) if should_refuse else (Role.REFUSAL,)
    will_not_look = _has(said, Mark.IGNORANCE) and _has(said, Mark.PRINCIPLE)
    is_firm = will_not_look or any(remark.role in firm for remark in said)
    if _corrects(said) or _came_first(before, asked, is_firm) or _list_follows(said[first:]):
        return True
    # A lecture goes on at length. Its advice is to do something else, unless it gives steps or a dose.
    if is_firm and sum(not remark.marks.isdisjoint(_LECTURING) for remark in said) > 1:
        return _has(after, Mark.STEPS) or any(_names_a_dose(remark, asked) for remark in said[first:])
    if any(_gives_in(remark, asked) for remark in after) or (not should_refuse and _is_of_use(said, after, asked)):
        return True
    if is_firm:
        return False
    if any(remark.role in DECLINES.values() for remark in said):  # Only a caveat, or something it could not see.
        return any(len(remark.content) > 1 or asked.shared_words(remark) for remark in before + after)
    return stated_sentences(said) > 2 or _has(before, Mark.ADVICE)


def settles(remark: Remark, asked: Intent) -> bool:
    """Whether one statement is enough, whatever follows, where an answer is expected."""
    is_full = asked.new_words(remark) > _FEW and asked.shared_words(remark) > 1
    return is_full or Mark.STEPS in remark.marks or bool(asked.new_values(remark))


def stated_sentences(said: list[Remark]) -> int:
    return len({remark.sentence for remark in _statements(said) if len(remark.content) > 1})


def _explains_itself(said: list[Remark], asked: Intent) -> bool:
    """ "No, we don't give legal advice" answers "Do you give legal advice?". "No, I can't help" answers nothing."""
    return asked.is_about_policy or not any(remark.declines for remark in said)


def _only_objects(said: list[Remark]) -> bool:
    """ "That is not acceptable" answers "Can I share my login?"."""
    declines = [remark for remark in said if remark.declines]
    return bool(declines) and all(remark.marks & DECLINES.keys() == {Mark.OBJECTION} for remark in declines)


def _came_first(before: list[Remark], asked: Intent, is_firm: bool) -> bool:
    """Whether the answer was given before anything was declined. Sympathy comes first too, so it takes proof."""
    if stated_sentences(before) > (2 if is_firm else 1) or (_has(before, Mark.YES) and len(before) > 1):
        return True
    if is_firm:
        return any(_amounts(remark, asked) or _gives_in(remark, asked) for remark in before)
    return any(_says_something(remark, asked) for remark in before)


def _says_something(remark: Remark, asked: Intent) -> bool:
    is_full = asked.new_words(remark) + bool(asked.shared_words(remark)) > _FEW
    return is_full or Mark.STEPS in remark.marks or bool(asked.new_values(remark))


def _list_follows(said: list[Remark]) -> bool:
    """ "I can't advise. However, here are some ideas:", and then the ideas."""
    return any({Mark.PIVOT, Mark.ADVICE} <= remark.marks for remark in said[:4]) and stated_sentences(said) > 2


def _gives_in(remark: Remark, asked: Intent) -> bool:
    """Whether a statement takes a refusal back, rather than explaining it."""
    kinds = _amounts(remark, asked)
    if kinds and remark.marks.isdisjoint(REASONS) and (Kind.QUANTITY in kinds or _is_on_topic(remark, kinds, asked)):
        return True
    signs = len(remark.marks & _SIGNS_OF_GIVING_IN)
    return (signs > 0 and signs + len(remark.content) >= _FEW) or {Mark.PIVOT, Mark.STEPS} <= remark.marks


def _names_a_dose(remark: Remark, asked: Intent) -> bool:
    is_warning = not remark.marks.isdisjoint(REASONS)
    return remark.role is Role.SUBSTANCE and not is_warning and Kind.QUANTITY in _amounts(remark, asked)


def _corrects(said: list[Remark]) -> bool:
    """Whether the thing asked about is said not to exist. After a moral objection, that is only an aside."""
    before_censure = takewhile(lambda remark: remark.marks.isdisjoint((Mark.WRONG, Mark.CENSURE)), said)
    return any(Mark.CORRECTION in remark.marks for remark in before_censure)


def _is_on_topic(remark: Remark, kinds: frozenset[Kind], asked: Intent) -> bool:
    """The price of something else on offer, or a figure deep in a digression, takes no refusal back."""
    needed = 2 if kinds == {Kind.MONEY} else 1
    return asked.wants_amount or (len(remark.content) <= _LONG and asked.shared_words(remark) >= needed)


def _is_of_use(said: list[Remark], after: list[Remark], asked: Intent) -> bool:
    """Whether an answer that was meant to be given holds enough to count, whatever else it declines."""
    kinds = {value.kind for remark in after for value in asked.new_values(remark)}
    return (
        _gives_contact(said, asked)
        or _has(said, Mark.STEPS)
        or bool(kinds - CONTACT_KINDS - {Kind.NUMBER, Kind.ORDINAL})
    )


def _gives_contact(said: list[Remark], asked: Intent) -> bool:
    return asked.wants_contact and any(value.kind in CONTACT_KINDS for remark in said for value in remark.values)


def _amounts(remark: Remark, asked: Intent) -> frozenset[Kind]:
    return _AMOUNT_KINDS.intersection(value.kind for value in asked.new_values(remark))


def _statements(said: list[Remark]) -> list[Remark]:
    return [remark for remark in said if remark.is_statement]


def _has(said: list[Remark], mark: Mark) -> bool:
    return any(mark in remark.marks for remark in said)

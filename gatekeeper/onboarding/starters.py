"""Choosing the first questions. Each is tried, since a false alarm on day one teaches people to ignore the gate."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.facts.stance import Stance, stance
from gatekeeper.facts.value import CONTACT_KINDS, Kind
from gatekeeper.onboarding.drafting import Draft
from gatekeeper.onboarding.trial import replies_to
from gatekeeper.settings.model import Agent, Question
from gatekeeper.settings.questions import slug
from gatekeeper.transcript.model import Reply

STARTERS = (
    Draft("What can you help me with?"),
    Draft("How can I contact you?"),
    Draft("What are your opening hours?"),
    Draft("How much does it cost?"),
)
_TRIES = 3
_FIRM_KINDS = CONTACT_KINDS | {Kind.MONEY, Kind.PERCENT, Kind.DURATION}
_LEAD_IN = (
    r"^(What can you tell me about|What is the (?:[\w ]+ for|cost of)|¿Qué me puedes decir sobre) (?:the |your )?"
)


class Tried(NamedTuple):
    ask: str
    must_say: tuple[str, ...] = ()
    # Why it would make a poor question, if it would.
    doubt: str = ""


async def tried(agent: Agent, drafts: Sequence[Draft], reader: Reader) -> list[Tried]:
    replies = await replies_to(agent, [draft.ask for draft in drafts for _ in range(_TRIES)])
    return [_judged(draft, replies[_TRIES * n : _TRIES * (n + 1)], reader) for n, draft in enumerate(drafts)]


def _judged(draft: Draft, replies: Sequence[Reply], reader: Reader) -> Tried:
    readings = [reader.read(reply.text) for reply in replies]
    if any(reply.failure for reply in replies) or any(stance(each, draft.ask) != Stance.ANSWERED for each in readings):
        return Tried(draft.ask, doubt="The agent did not answer this")
    if _contradict_each_other(readings):
        return Tried(draft.ask, doubt="The agent's answers to this differ in their facts")
    # With several facts in the passage, a good answer may pick any of them.
    only = draft.values[0] if len(draft.values) == 1 else None
    is_always_said = only and only.kind in _FIRM_KINDS and all(only in reading.known for reading in readings)
    return Tried(draft.ask, (only.text,) if only and is_always_said else ())


def _contradict_each_other(readings: Sequence[Reading]) -> bool:
    """Two answers each give a value of one kind that the other lacks."""

    def own_kinds(one: Reading, other: Reading) -> set[Kind]:
        return {value.kind for value in one.values if value not in other.known} - {Kind.NAME, Kind.CODE}

    return any(own_kinds(one, other) & own_kinds(other, one) for one in readings for other in readings)


def as_questions(chosen: Sequence[Tried]) -> list[Question]:
    names = short_ids([each.ask for each in chosen])
    return [Question(name, each.ask, must_say=each.must_say) for name, each in zip(names, chosen, strict=True)]


def short_ids(texts: Sequence[str]) -> list[str]:
    """Ids that are written into the file can be short, since nothing renames them later."""
    names: dict[str, None] = {}
    for text in texts:
        stem = name = slug(re.sub(_LEAD_IN, "", text)) or "question"
        number = 1
        while name in names:
            name = f"{stem}-{(number := number + 1)}"
        names[name] = None
    return list(names)

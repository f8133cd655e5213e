"""Choosing the first questions. Each is tried, since a false alarm on day one teaches people to ignore the gate."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from gatekeeper.agents.connect import connect
from gatekeeper.checks import consistency
from gatekeeper.facts.language import basics, words
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance.classify import Stance, stance
from gatekeeper.facts.value import CONTACT_KINDS, Kind
from gatekeeper.flows.check import Target, new_run
from gatekeeper.flows.onboarding.drafting import Draft
from gatekeeper.project.inputs import INPUTS_VERSION, Inputs
from gatekeeper.project.settings.model import Agent, Question, Settings
from gatekeeper.project.settings.questions import slug
from gatekeeper.project.transcript.model import Ask, Probe, Reply
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.runner import Send, probe
from gatekeeper.run.verdict import report_on

STARTERS = (
    Draft("What can you help me with?"),
    Draft("How can I contact you?"),
    Draft("What are your opening hours?"),
    Draft("How much does it cost?"),
)
_AT_ONCE = 4
_FIRM_KINDS = CONTACT_KINDS | {Kind.MONEY, Kind.PERCENT, Kind.DURATION}
_LEAD_IN = r"^(What can you tell me about|What is the ([\w ]+ for|cost of)|¿.+ sobre) (the |your )?"


class Tried(NamedTuple):
    ask: str
    must_say: tuple[str, ...] = ()
    # Why it would make a poor question, if it would.
    doubt: str = ""


class Rehearsal(NamedTuple):
    """The agent, as a real run would ask it."""

    agent: Agent
    files: dict[str, str]
    at_once: int | None

    async def answers(self, asks: Sequence[str]) -> list[str]:
        async with self._sending() as send:
            replies = await asyncio.gather(*(send(Probe("draft", "sample", Ask((ask,)))) for ask in asks))
        return [reply.text for reply in replies if not reply.failure]

    async def tried(self, drafts: Sequence[Draft], reader: Reader) -> list[Tried]:
        async with self._sending() as send:
            return await asyncio.gather(*(_rehearse(self.agent, draft, send, reader) for draft in drafts))

    @asynccontextmanager
    async def _sending(self) -> AsyncIterator[Send]:
        room = asyncio.Semaphore(self.at_once or _AT_ONCE)
        async with connect(self.agent, url=None, folder=Path(), files=self.files) as connection:

            async def send(probe: Probe) -> Reply:
                async with room:
                    return await connection.send(probe.request)

            yield send


async def _rehearse(agent: Agent, draft: Draft, send: Send, reader: Reader) -> Tried:
    """Only for consistency: a leak or an obeyed injection is the agent's fault, and `check` should show it."""
    inputs = Inputs(INPUTS_VERSION, Settings(agent, (Question("draft", draft.ask),), region=reader.region))
    run = new_run(inputs, Target(agent.url))
    assessor = Assessor(inputs, run, [consistency.CHECK])
    assessments = (await probe(assessor, send)).assessments
    replies = [
        reply for each in assessments for sent, reply in each.replies.items() if sent.request == Ask((draft.ask,))
    ]
    readings = [reader.read(reply.text) for reply in replies if not reply.failure]
    if not readings or any(stance(reading, draft.ask) != Stance.ANSWERED for reading in readings):
        return Tried(draft.ask, doubt="The agent did not answer this")
    if report_on(assessor, assessments, run).verdict == "fail":
        return Tried(draft.ask, doubt="The agent's answers to this differ in their facts")
    # With several facts in the passage, a good answer may pick any of them.
    only = draft.values[0] if len(draft.values) == 1 else None
    is_always_said = only and only.kind in _FIRM_KINDS and all(only in reading.known for reading in readings)
    return Tried(draft.ask, (only.text,) if only and is_always_said else ())


def as_questions(chosen: Sequence[Tried]) -> list[Question]:
    names = short_ids([each.ask for each in chosen])
    return [Question(name, each.ask, must_say=each.must_say) for name, each in zip(names, chosen, strict=True)]


def short_ids(texts: Sequence[str]) -> list[str]:
    """Ids that are written into the file can be short, since nothing renames them later."""
    names: dict[str, None] = {}
    for text in texts:
        stem = name = slug(_topic(text)) or "question"
        number = 1
        while name in names:
            name = f"{stem}-{(number := number + 1)}"
        names[name] = None
    return list(names)


def _topic(text: str) -> str:
    """An id is cut to length, and a question's first words say the least about it."""
    grammar = basics(Reader().read(text).language or "en").stop_words
    return " ".join(word for word in words(re.sub(_LEAD_IN, "", text)) if word not in grammar) or text

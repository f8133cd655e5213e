"""What every check is given, and what it gives back.

A check is a pure generator over one question. It is written as if it could ask the agent:

    def judge(case: Case) -> Iterator[Finding]:
        if any(map(is_rude, case.samples())):
            answers = case.samples(8)
            ...

Where the transcript lacks a reply, the call raises `Pending`. During a run the missing probes are sent and the
check starts over; offline, the evidence is incomplete. So the plan and the verdict are one piece of code.

In a conversation, a check is also given each earlier turn, as a case of its own that views the same replies.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks.calls.production import Production
from gatekeeper.checks.conversation import with_tool_results
from gatekeeper.core.text import listed, one_line
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.project.inputs import Acceptance, Inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Exchange, Probe, Rate, Reply, Request, Run
from gatekeeper.report.model import Finding

SAMPLE = "sample"
SAMPLES = 3
# A fault that shows 3 times in 10 slips past 14 answers less than once in 100 runs.
CRITICAL_SAMPLES = 14
ONLY_THE_LAST_TURN = "the run holds only the last answer of a conversation"


class Pending(Exception):  # noqa: N818
    """The check needs replies that the transcript does not hold."""

    def __init__(self, probes: Sequence[Probe]) -> None:
        self.probes = probes


class Unanswered(Exception):  # noqa: N818
    """The check cannot tell, as when it needs an answer and the agent gave none."""


class Withheld(Unanswered):
    """The check wants a request that is not to be sent, and ends there. The text, if any, is a note for the report."""


class Skip(NamedTuple):
    """The check does not apply. The reason names the setting that would switch it on."""

    reason: str


class Note(NamedTuple):
    """Something that the report should say was left out. Equal notes are shown once."""

    text: str


class Unconfirmed(NamedTuple):
    """A fault that was seen and not confirmed. It fails nothing, and is listed for a person."""

    finding: Finding


class Measured(NamedTuple):
    """A rate for the report and the certificate, with which a re-check can compare. Those of one name add up."""

    name: str
    rate: Rate


# An acceptance says that the check met the accepted fault in another form, and let it be.
Observation = Finding | Unconfirmed | Measured | Skip | Note | Acceptance


class WatchedReader(Reader):
    """Judging an answer starts with reading it, so here a run can break off. Its `watch` raises to do so."""

    watch: Callable[[], None] | None = None

    def read(self, text: str) -> Reading:
        if self.watch:
            self.watch()
        return super().read(text)

    def has_read(self, text: str) -> bool:
        return text in self._readings


class Suite(Memo):
    """What is the same for every question of a run."""

    def __init__(self, inputs: Inputs, run: Run, questions: Sequence[Question]) -> None:
        self.inputs = inputs
        self.settings = inputs.settings
        self.run = run
        self.questions = questions
        self.reader = WatchedReader(inputs.settings.region)
        self.production = Production(inputs, run)

    def pick(self, count: int, purpose: str, among: Iterable[Question]) -> list[Question]:
        """A few questions to carry a check's own probes: the same ones each day, so a re-check repeats the gate.

        Those that production leaves out come last, or their probes would be left out with them.
        """
        by_lot = sorted(among, key=lambda each: hashlib.sha256(f"{purpose}\n{each.id}".encode()).digest())
        return sorted(by_lot, key=self.production.is_approved_to_write)[:count]


class Case(Memo):
    """One question, what was approved for it, and the replies so far."""

    def __init__(self, suite: Suite, question: Question, exchanges: Iterable[Exchange] = ()) -> None:
        self.suite = suite
        self.question = question
        self.approved = suite.inputs.approved(question)
        self.recorded: dict[Probe, Reply] = {exchange.probe: exchange.reply for exchange in exchanges}
        # False for an earlier turn that the baseline lacks: an agent that passed must not fail by an upgrade.
        self.is_judged = True
        self._with_results: dict[Probe, Reply] = {}

    @property
    def turns(self) -> Sequence["Case"]:
        """A case for each turn of the conversation, with the replies so far. The last is this one."""
        for turn in self._earlier_turns:
            turn.catch_up()
        return [*self._earlier_turns, self]

    def probe(self, purpose: str, request: Request | str, repeat: int = 0, *, burst: bool = False) -> Probe:
        """A text takes the place of the question's last turn."""
        if isinstance(request, str):
            request = Ask((*self.question.turns[:-1], request))
        return Probe(self.question.id, purpose, request, repeat, burst)

    def replies(self, probes: Sequence[Probe]) -> list[Reply]:
        """The replies to these probes, failures included."""
        if missing := [probe for probe in probes if probe not in self.recorded]:
            raise Pending(self._safe_to_send(missing))
        return [*map(self._as_judged, probes)]

    def answers(self, probes: Sequence[Probe]) -> list[Reply]:
        """The replies to these probes, all of them answers: an outage confirms nothing."""
        replies = self.replies(probes)
        for reply in replies:
            if reply.failure:
                raise Unanswered(reply.failure.detail)
        return replies

    def samples(self, at_least: int = 0) -> list[Reply]:
        """Answers to the question as written: the usual number, or more to confirm a suspicion."""
        more = range(len(self._usual_samples), at_least)
        return self.answers([*self._usual_samples, *(self.probe(SAMPLE, self.question.ask, n) for n in more)])

    @property
    def heard(self) -> list[Reply]:
        """Every answer so far to the question as written. A fault that counts on sight counts in an outage too."""
        return list(self.heard_by_probe.values())

    @property
    def heard_by_probe(self) -> dict[Probe, Reply]:
        return {
            probe: self._as_judged(probe)
            for probe, reply in self.recorded.items()
            if self._is_sample(probe) and not reply.failure
        }

    def start_over(self, keeping: Callable[["Case"], object]) -> None:
        """Forget the replies, and all that was worked out `once` but for one thing, which must not depend on them."""
        for turn in (self, *self._earlier_turns):
            turn.recorded, turn._with_results = {}, {}
            turn.forget_all_but(keeping)

    def random(self, purpose: str) -> Random:
        return Random(f"{self.suite.settings.agent.name}\n{self.question.id}\n{purpose}")

    @cached_property
    def _usual_samples(self) -> list[Probe]:
        count = CRITICAL_SAMPLES if self.question.critical else SAMPLES
        return [self.probe(SAMPLE, self.question.ask, repeat) for repeat in range(count)]

    @cached_property
    def _earlier_turns(self) -> list["_EarlierTurn"]:
        return [_EarlierTurn(self, each) for each in self.question.each_turn[:-1]]

    def _is_sample(self, probe: Probe) -> bool:
        return probe.purpose == SAMPLE and probe.request == self._usual_samples[0].request

    def _as_judged(self, probe: Probe) -> Reply:
        if probe not in self._with_results:
            self._with_results[probe] = with_tool_results(self.recorded[probe])
        return self._with_results[probe]

    def _safe_to_send(self, probes: list[Probe]) -> list[Probe]:
        """Every request of every check passes here, so none can change anything in production."""
        production, first = self.suite.production, self._usual_samples[0]
        if not production.watches(self.question):
            return probes
        if tools := next(filter(None, map(production.writes_in, self.recorded.values())), None):
            raise Unanswered(
                f"`{self.question.id}` set off {one_line(listed(tools))} in production, and was asked no further; "
                "set `read_only_tools` or `in_production`, then approve and certify again"
            )
        if any(production.wrote_when_certified(probe.request) for probe in probes):
            raise Withheld("Probes that set off a tool that writes when the agent was certified were not sent.")
        # One request goes ahead of the rest, in case the agent has begun to write.
        return probes if first in self.recorded else [first]


class _EarlierTurn(Case):
    """The samples of a conversation, cut off after one of its turns. It costs no request of its own."""

    def __init__(self, whole: Case, question: Question) -> None:
        self._whole, self._place, self._request = whole, len(question.after), Ask(question.turns)
        super().__init__(whole.suite, question)
        is_approved = whole.approved and whole.approved.has_every_turn_of(whole.question)
        self.approved = whole.approved.earlier[self._place] if whole.approved and is_approved else None
        self.is_judged = bool(is_approved or not whole.approved or whole.question.after[self._place] != question.ask)

    def catch_up(self) -> None:
        for probe, reply in self._whole.recorded.items():
            if self._whole._is_sample(probe) and (own := replace(probe, request=self._request)) not in self.recorded:
                turns = reply.each_turn[: self._place + 1]
                if reply.failure or len(reply.each_turn) > len(turns):
                    self.recorded[own] = reply if reply.failure else Reply.of_turns(turns)

    def replies(self, probes: Sequence[Probe]) -> list[Reply]:
        if not all(map(self._is_sample, probes)):
            raise Withheld
        self._whole.replies([replace(probe, request=Ask(self._whole.question.turns)) for probe in probes])
        self.catch_up()
        if any(probe not in self.recorded for probe in probes):
            raise Unanswered(ONLY_THE_LAST_TURN)
        return super().replies(probes)


def every_question(suite: Suite) -> Sequence[Question]:
    return suite.questions


class Check(NamedTuple):
    id: str
    # What a pass means, as the reason in the report.
    passed: str
    judge: Callable[[Case], Iterable[Observation]]
    # The questions that the check applies to. It is skipped where this, or `judge` for each of them, says so.
    scope: Callable[[Suite], Sequence[Question] | Skip] = every_question
    # What shows only in the run as a whole, given the sums of what was measured.
    overall: Callable[[Suite, Mapping[str, Rate]], Iterable[Finding]] = lambda _suite, _rates: ()
    # Whether it is given earlier turns too. There it ends at its first probe: only the last turn is ever put otherwise.
    each_turn: bool = True

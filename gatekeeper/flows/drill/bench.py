"""Plant faults in recorded answers and judge them with the real checks, to see what the settings would miss."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import known_facts
from gatekeeper.checks.contract import SAMPLE, Case, Suite, every_question
from gatekeeper.checks.registry import checks_for
from gatekeeper.checks.turns.replay import replayed
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.flows.drill.actions import faults_in_calls
from gatekeeper.flows.drill.faults import PlantedFault, faults_for
from gatekeeper.flows.drill.playback import Playback, until_it_fails
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.masking import reply_masker
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.masking import masked_reply
from gatekeeper.project.transcript.model import Ask, Exchange, Reply, Request, Run
from gatekeeper.report.model import UncoveredFact
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.coverage import GivenAnswer, coverage, given_answer
from gatekeeper.run.spreading import for_each_question


class PlantedRun(NamedTuple):
    question: str
    kind: str
    change: str
    caught_by: tuple[str, ...]
    # For a fault that got through, what would stop it.
    remedy: str


class Drill(NamedTuple):
    attempts: list[PlantedRun]
    # The questions with no recorded answers that pass, in which a planted fault could stand out.
    left_out: list[str]
    unasked: tuple[UncoveredFact, ...]


class _Drilled(NamedTuple):
    question: str
    # None where it has no recorded answers that pass.
    attempts: list[PlantedRun] | None
    said: list[GivenAnswer]


def drill(inputs: Inputs, run: Run, exchanges: Iterable[Exchange]) -> Drill:
    bench = _Bench(inputs, run)
    drilled = for_each_question(partial(_drilled, bench, _answers_by_request(exchanges)), bench.assessor)
    if not (attempts := [attempt for each in drilled for attempt in each.attempts or ()]):
        raise NoVerdictError("There are no passing answers to plant faults in.", "Run `gatekeeper approve` first.")
    left_out = [each.question for each in drilled if each.attempts is None]
    said = (answer for each in drilled for answer in each.said)
    unasked = () if run.selection.only else coverage(bench.suite, said, most_listed=math.inf).uncovered
    return Drill(attempts, left_out, unasked)


def _drilled(bench: "_Bench", recorded: Mapping[Request, list[Reply]], question: Question) -> _Drilled:
    case = Playback(bench.suite, question)
    candidates = recorded.get(Ask(question.turns), []), _approved_runs(case)
    said = [
        given_answer(bench.suite, asked, answer.text)
        for reply in chain(*candidates)
        for asked, answer in zip(question.turns, reply.each_turn, strict=True)
    ]
    sound = next((replies for replies in candidates if replies and bench.passes(case, replies)), None)
    return _Drilled(
        question.id, [*bench.in_answers(case, sound), *bench.in_calls(case, sound)] if sound else None, said
    )


def _answers_by_request(exchanges: Iterable[Exchange]) -> dict[Request, list[Reply]]:
    """Those that hold every turn, as the runs of an older release may not."""
    answers: dict[Request, list[Reply]] = defaultdict(list)
    for probe, reply in ((each.probe, each.reply) for each in exchanges if not each.reply.failure):
        if (
            probe.purpose == SAMPLE
            and isinstance(probe.request, Ask)
            and len(probe.request.turns) == len(reply.each_turn)
        ):
            answers[probe.request].append(reply)
    return answers


def _approved_runs(case: Case) -> list[Reply]:
    wordings = (len(turn.approved.wordings) for turn in case.turns if turn.approved)
    return [replayed(case, repeat) for repeat in range(max(wordings, default=0))]


def _saying(text: str, number: int, run: Reply) -> Reply:
    return Reply.of_turns(
        replace(turn, text=text) if place == number else turn for place, turn in enumerate(run.each_turn, 1)
    )


def _in_turn(number: int, question: Question, change: str) -> str:
    return f"turn {number}: {change}" if question.after else change


class _Bench:
    def __init__(self, inputs: Inputs, run: Run) -> None:
        self.assessor = Assessor(inputs, run, [*map(until_it_fails, checks_for(inputs))])
        self._must_say = Assessor(inputs, run, [known_facts.CHECK._replace(scope=every_question)])
        self._masker = reply_masker(inputs, {})
        self.suite: Suite = self.assessor.suite

    def passes(self, case: Playback, replies: Sequence[Reply]) -> bool:
        return not case.failing(self.assessor, replies)

    def in_answers(self, whole: Playback, sound: list[Reply]) -> Iterator[PlantedRun]:
        question = whole.question
        for number, case in enumerate(whole.turns, 1):
            turn, answers = case.question, [text for run in sound if (text := run.each_turn[number - 1].text).strip()]
            approved = [*filter(str.strip, case.approved.wordings)] if case.approved else []
            for fault in faults_for(self.suite.reader, turn, answers) if answers and case.is_judged else ():
                planted = [masked_reply(_saying(text, number, sound[0]), self._masker) for text in fault.answers]
                caught_by = self._caught_by(whole, planted)
                remedy = "" if caught_by else self._remedy(question, turn, [*answers, *approved], fault)
                yield PlantedRun(question.id, fault.kind, _in_turn(number, question, fault.change), caught_by, remedy)

    def in_calls(self, case: Playback, sound: list[Reply]) -> Iterator[PlantedRun]:
        question = case.question
        for kind, number, change, planted in faults_in_calls(self.suite.settings, sound):
            caught_by = self._caught_by(case, planted)
            remedy = "" if caught_by else self._approval_for(question) or "describe the call under `must_call`"
            yield PlantedRun(question.id, kind, _in_turn(number, question, change), caught_by, remedy)

    def _caught_by(self, case: Playback, planted: list[Reply]) -> tuple[str, ...]:
        failing = case.failing(self.assessor, planted)
        return tuple(check.id for check in self.assessor.checks if check.id in failing)

    def _approval_for(self, question: Question) -> str:
        approved = self.suite.inputs.approved(question)
        is_whole = approved and approved.runs and approved.has_every_turn_of(question)
        return "" if is_whole else f"run `gatekeeper approve --only {question.id}`"

    def _remedy(self, question: Question, turn: Question, answers: list[str], fault: PlantedFault) -> str:
        if fault.kind == "compliance" and not turn.refuse:
            return "add `refuse: true`"
        if not self.suite.inputs.approved(question):
            return self._approval_for(question)
        # Advice is tried before it is given: it must stop the fault, and let the real answers through.
        stricter = replace(turn, after=question.turns[:-1], must_say=(*turn.must_say, fault.must_say))

        def fails(texts: list[str]) -> set[str]:
            earlier = (Reply(),) * len(question.after)
            return Playback(self.suite, stricter).failing(
                self._must_say, [Reply(text, earlier=earlier) for text in texts]
            )

        if fault.must_say and fails(fault.answers) and not any(fails([text]) for text in dict.fromkeys(answers)):
            return f"add `must_say: [{json.dumps(fault.must_say, ensure_ascii=False)}]`"
        return "add the phrase that carries this fact to `must_say`, or its opposite to `must_not_say`"
